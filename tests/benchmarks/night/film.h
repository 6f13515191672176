// Paints any moment of a script, in about a millisecond.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "tests/benchmarks/night/hardships.h"
#include "vision/sources/frame.h"

namespace umpire::night {

// The table and its pieces are painted exactly, and again only where they change. Arms, clutter,
// light, shake and noise are laid over that.
class Film {
 public:
  // Both must outlive it.
  Film(const Script& script, const Hardships& hardships);

  // The same for the same time, in whatever order they are asked for.
  [[nodiscard]] vision::Frame At(Seconds time);

 private:
  // Brightness, and then blue, green and red at half its size.
  using Planes = std::array<cv::Mat1b, 4>;

  struct Layer {
    test::Flats flats;
    cv::Rect area;
  };

  [[nodiscard]] Layer LayerOf(test::Flats flats) const;
  [[nodiscard]] test::Flats FlatsOf(const Piece& piece, const Held& held) const;
  [[nodiscard]] cv::Point2d PixelOf(TablePoint point, Millimetres height) const;
  void LayMat();
  void Repaint(cv::Rect area);
  void MovePieces(Seconds time);
  void Fill(Planes& planes, const test::Flats& flats) const;
  void DrawArm(const Gesture& gesture, Seconds time);

  const Script& script_;
  const Hardships& hardships_;
  TableModel model_;
  calibration::Camera camera_;  // Its picture has a margin all round, for the shake.
  test::Look look_;
  std::vector<Layer> ground_, pieces_;
  std::vector<std::optional<Held>> painted_;
  cv::Mat colour_;
  Planes still_, scene_, sun_;
  cv::Mat_<schar> noise_;
};

}  // namespace umpire::night
