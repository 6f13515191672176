#include "vision/sources/cameras.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <functional>
#include <set>
#include <tuple>

#include "vision/sources/camera_device.h"

namespace umpire::vision {

std::vector<CameraInfo> ListCameras() {
  std::vector<std::string> devices;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/dev", ignored)) {
    if (entry.path().filename().string().starts_with("video")) devices.push_back(entry.path());
  }
  std::ranges::sort(devices, {},
                    [](const std::string& name) { return std::pair(name.size(), name); });
  std::vector<CameraInfo> cameras;
  for (const std::string& device : devices) {
    if (const DeviceIoctl call = OpenDevice(device)) {
      if (auto camera = DescribeDevice(device, call)) cameras.push_back(std::move(*camera));
    } else if (errno == EACCES) {
      cameras.push_back(
          {.device = device,
           .name = "Camera",
           .trouble = "You may not use it. Join the group \"video\" and log in again."});
    }
  }
  return cameras;
}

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
