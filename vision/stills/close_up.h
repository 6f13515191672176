// One panel of the evidence picture: part of the photo, enlarged, with the measurement over it.
#pragma once

#include "calibration/canvas/canvas.h"
#include "vision/stills/evidence_picture.h"

namespace umpire::vision {

// These differ in lightness as well as hue.
constexpr calibration::Ink kFromInk{0.35, 0.8, 1};
constexpr calibration::Ink kToInk{1, 0.6, 0.15};
constexpr calibration::Ink kLimitInk{1, 0.95, 0.35};

// Holds references to all that it is given.
class CloseUp {
 public:
  // Fills `panel` with the least of the photo that shows every one of `spots`.
  CloseUp(const Evidence& evidence, const PixelFromTable& pixel_from_table, cv::Rect panel,
          const std::vector<TablePoint3d>& spots);

  // The spots that show the whole line, with what stands at its ends and any limit near it.
  [[nodiscard]] static std::vector<TablePoint3d> WholeLine(const Evidence& evidence);
  // The spots that show one end, large enough to judge an outline against the real edge.
  [[nodiscard]] static std::vector<TablePoint3d> Around(const Evidence& evidence, TablePoint3d end);

  // `page` is BGRA.
  void PastePhoto(const cv::Mat& photo, cv::Mat& page) const;
  void DrawOverview(calibration::Canvas& canvas) const;
  void DrawEnd(calibration::Canvas& canvas, ShapeRole end) const;

 private:
  [[nodiscard]] calibration::Path PathThrough(const std::vector<TablePoint3d>& spots) const;
  void DrawShapes(calibration::Canvas& canvas, double width) const;
  void DrawLine(calibration::Canvas& canvas, double width) const;
  void DrawLimit(calibration::Canvas& canvas, double width) const;
  void DrawBound(calibration::Canvas& canvas) const;
  void DrawLabel(calibration::Canvas& canvas, cv::Point2d centre, const std::string& text,
                 calibration::Ink ink, double size) const;

  const Evidence& evidence_;
  const PixelFromTable& pixel_from_table_;
  cv::Rect panel_;
  cv::Point2d centre_;  // The pixel of the photo that is at the middle of the panel.
  double zoom_ = 1;
};

}  // namespace umpire::vision
