#include "vision/sources/cameras.h"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

namespace umpire::vision {

std::vector<CameraMode> RankModes(std::vector<CameraMode> modes) {
  static constexpr double kQuickEnough = 10;
  constexpr long kMostPixels = 4096L * 3072;
  const auto merit = [](const CameraMode& mode) {
    const long pixels = long{mode.width} * mode.height;
    const bool quick = mode.frames_per_second.value_or(kQuickEnough) >= kQuickEnough;
    return std::tuple(quick, pixels <= kMostPixels ? pixels : -pixels, mode.mjpeg,
                      mode.frames_per_second);
  };
  std::ranges::stable_sort(modes, std::greater(), merit);
  std::set<std::pair<int, int>> sizes;
  std::vector<CameraMode> ranked;
  for (const CameraMode& mode : modes) {
    if (sizes.emplace(mode.width, mode.height).second) ranked.push_back(mode);
  }
  return ranked;
}

}  // namespace umpire::vision
