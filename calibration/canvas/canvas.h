// Drawing with Cairo and Pango, on the pages of a PDF or over a picture.
#pragma once

#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "calibration/paper.h"

namespace umpire::calibration {

// Every number here is in the canvas's own unit: millimetres on a page, pixels on a picture.
// x runs right and y down, from the top-left corner.
using Path = std::vector<cv::Point2d>;

[[nodiscard]] Path PathOf(cv::Rect2d box);
[[nodiscard]] Path EllipsePath(cv::Point2d centre, cv::Size2d size);

struct Ink {
  double red = 0, green = 0, blue = 0, opacity = 1;
};

constexpr Ink kWhiteInk{1, 1, 1};

struct Pen {
  double width = 1;
  Ink ink;
  double dash = 0;  // The length of each dash and gap; 0 for a solid line.
};

enum class Align { kLeft, kCentre, kRight };

struct Lettering {
  double size = 10;  // The height of an em.
  bool bold = false;
  Ink ink;
  Align align = Align::kLeft;  // Which part of the text's top edge is at the place given.
  double wrap = 0;             // Lines break at this width; 0 for no limit.
  int most_lines = 0;          // With `wrap`: any more is cut short with an ellipsis.
};

class Canvas {
 public:
  Canvas(PaperSize page, const std::string& title);
  // Draws straight onto `picture`, which is 8-bit BGRA and must outlive this.
  explicit Canvas(cv::Mat& picture);
  ~Canvas();
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  // As one shape, so that no seam shows where the paths meet.
  void Fill(const std::vector<Path>& paths, Ink ink = {});
  void Line(const Path& path, const Pen& pen);
  void Loop(const Path& path, const Pen& pen);

  // Plain UTF-8 in any script, never markup. Returns the size that it took.
  cv::Size2d Text(cv::Point2d at, std::string_view text, const Lettering& lettering);
  [[nodiscard]] cv::Size2d SizeOfText(std::string_view text, const Lettering& lettering) const;
  // Whether the computer's fonts have every letter.
  [[nodiscard]] bool CanWrite(std::string_view text) const;

  // Calls `draw` with the origin moved, and turned clockwise.
  void From(cv::Point2d origin, Degrees turn, const std::function<void()>& draw);
  // Calls `draw`, and keeps only what falls inside `box`.
  void Inside(cv::Rect2d box, const std::function<void()>& draw);

  void EndPage();
  // The file's bytes. Nothing may be drawn afterwards.
  [[nodiscard]] std::string FinishPdf();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace umpire::calibration
