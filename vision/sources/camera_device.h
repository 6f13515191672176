// What Umpire asks of a camera through Video4Linux, apart from its frames.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vision/sources/cameras.h"

namespace umpire::vision {

// The one seam to the system: an ioctl on an open device. Returns whether it succeeded.
using DeviceCall = std::function<bool(unsigned long request, void* argument)>;

// Empty if it cannot be opened, with errno saying why.
[[nodiscard]] DeviceCall OpenDevice(const std::string& device);

// Nullopt for a device that gives no video, such as the second one that most webcams show.
[[nodiscard]] std::optional<CameraInfo> DescribeDevice(const std::string& device,
                                                       const DeviceCall& call);

// Holds focus and exposure where the camera has put them, as far as it allows. Cameras remember
// their settings, so they are put back afterwards, or the next video call would be out of focus.
class CameraLock {
 public:
  explicit CameraLock(DeviceCall call);
  ~CameraLock();
  CameraLock(const CameraLock&) = delete;
  CameraLock& operator=(const CameraLock&) = delete;

 private:
  void Hold(std::uint32_t automatic, std::int32_t manual, std::uint32_t setting);

  DeviceCall call_;
  std::vector<std::pair<std::uint32_t, std::int32_t>> to_restore_;
};

}  // namespace umpire::vision
