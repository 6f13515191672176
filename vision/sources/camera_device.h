// What Umpire asks of a camera through Video4Linux, apart from its frames.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "vision/sources/cameras.h"

namespace umpire::vision {

// The one seam to the system: an ioctl on an open device. Returns whether it succeeded.
using DeviceIoctl = std::function<bool(unsigned long request, void* argument)>;

// Empty if it cannot be opened, with errno saying why.
[[nodiscard]] DeviceIoctl OpenDevice(const std::string& device);

// Nullopt for a device that gives no video, such as the second one that most webcams show.
[[nodiscard]] std::optional<CameraInfo> DescribeDevice(const std::string& device,
                                                       const DeviceIoctl& call);

enum class CameraControl { kFocus, kExposure };

// Switches one of a camera's automatic controls to manual, at the value that the camera reports.
// Cameras remember their settings, so it is switched back afterwards, or the next video call would
// be out of focus.
class ManualControl {
 public:
  // Null if the camera has no such control, or it is manual already.
  [[nodiscard]] static std::unique_ptr<ManualControl> Take(const DeviceIoctl& call,
                                                           CameraControl control);

  ManualControl(DeviceIoctl call, std::uint32_t mode_id, std::int32_t automatic_mode)
      : call_(std::move(call)), mode_id_(mode_id), automatic_mode_(automatic_mode) {}
  ~ManualControl();
  ManualControl(const ManualControl&) = delete;
  ManualControl& operator=(const ManualControl&) = delete;

 private:
  DeviceIoctl call_;
  std::uint32_t mode_id_;
  std::int32_t automatic_mode_;
};

}  // namespace umpire::vision
