#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "calibration/pixel.h"
#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay::setup {

// A photo that can be zoomed, and on which points are placed exactly: by a click, a drag under a
// magnifier, or the arrow keys. It is a TableCanvas on which each pixel counts as a millimetre.
class PhotoCanvas {
 public:
  using Points = std::vector<calibration::PixelPoint>;

  // Draw on Canvas() between these two.
  void Begin(const session::Picture& photo);
  void End(const session::Picture& photo, const Points& points, bool wants_more);

  // Returns `points` as the mouse and keys have changed them. A click on nothing adds one, while
  // there are fewer than `most`.
  [[nodiscard]] Points Edit(Points points, std::size_t most);
  [[nodiscard]] bool IsHoldingPoint() const { return held_; }

  [[nodiscard]] const TableCanvas& Canvas() const { return canvas_; }
  void PanWithMouse() { canvas_.PanWithMouse(); }
  [[nodiscard]] TablePoint OnCanvas(calibration::PixelPoint pixel) const;
  [[nodiscard]] std::optional<calibration::PixelPoint> Mouse() const;

 private:
  // The nearest place in the photo.
  [[nodiscard]] calibration::PixelPoint InPhoto(TablePoint point) const;

  TableCanvas canvas_;
  Millimetres width_, depth_;
  std::optional<std::size_t> last_touched_;
  bool held_ = false, nudged_ = false;
};

}  // namespace umpire::overlay::setup
