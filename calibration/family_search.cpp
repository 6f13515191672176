#include "calibration/family_search.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <string>
#include <vector>

namespace umpire::calibration {

std::optional<MarkerFamily> FindOtherFamily(const cv::Mat& picture, MarkerFamily stated,
                                            const std::set<MarkerId>& ids) {
  constexpr double kLongestSide = 1920;
  const double scale = kLongestSide / std::max(picture.cols, picture.rows);
  cv::Mat small = picture;
  if (std::min(picture.cols, picture.rows) * std::min(scale, 1.0) < 32) return std::nullopt;
  if (scale < 1) cv::resize(picture, small, {}, scale, scale, cv::INTER_AREA);
  const auto count_seen = [&](MarkerFamily family) {
    std::set<MarkerId> seen;
    for (const ArucoDetection& marker :
         DetectWithOpenCv(small, family, {.first_window = 23, .refine_corners = false})) {
      if (ids.contains(marker.id)) seen.insert(marker.id);
    }
    return seen.size();
  };
  std::size_t most = std::max<std::size_t>(2, 2 * count_seen(stated));
  std::optional<MarkerFamily> best;
  // ArUco families that differ only in their count begin with the same markers. Of those, only the
  // first that is as large as the stated one is tried.
  std::vector<MarkerCells> tried{stated.Cells({0})};
  for (const std::string& name : MarkerFamily::Names()) {
    const MarkerFamily family(name);
    if (name.starts_with("aruco") && family.Count() < std::min(stated.Count(), 1000)) continue;
    if (std::ranges::count(tried, family.Cells({0})) > 0) continue;
    tried.push_back(family.Cells({0}));
    if (const std::size_t count = count_seen(family); count > most) {
      most = count;
      best = family;
    }
  }
  return best;
}

}  // namespace umpire::calibration
