#include "session/view/contours.h"

#include <opencv2/imgproc.hpp>

#include "calibration/bundle/relief.h"

namespace umpire::session {

std::vector<Contour> ContoursOf(const calibration::Relief& relief, const Table& table) {
  constexpr Millimetres kCell{45}, kInterval{10}, kHighest{300};
  constexpr int kFiner = 15;
  std::vector<Contour> contours;
  if (relief.IsFlat()) return contours;
  cv::Mat1f heights(cvCeil(table.depth / kCell), cvCeil(table.width / kCell), 0.F);
  const auto on_table = [&](int x, int y) {
    return TablePoint{table.width * ((x + 0.5) / heights.cols),
                      table.depth * ((y + 0.5) / heights.rows)};
  };
  for (int y = 0; y < heights.rows; ++y) {
    for (int x = 0; x < heights.cols; ++x) {
      if (relief.IsUnevenNear(on_table(x, y)))
        heights(y, x) = static_cast<float>(relief.At(on_table(x, y)).Height().value);
    }
  }
  cv::resize(heights, heights, heights.size() * kFiner, 0, 0, cv::INTER_CUBIC);
  for (Millimetres height = kInterval; height < kHighest; height += kInterval) {
    std::vector<std::vector<cv::Point>> rings;
    cv::findContours(heights > height.value, rings, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    if (rings.empty()) break;
    for (std::vector<cv::Point>& ring : rings) {
      cv::approxPolyDP(ring, ring, 0.9, true);
      if (ring.size() < 3) continue;
      Contour& contour = contours.emplace_back(Contour{height});
      for (const cv::Point at : ring) contour.outline.push_back(on_table(at.x, at.y));
    }
  }
  return contours;
}

}  // namespace umpire::session
