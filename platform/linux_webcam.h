// Video4Linux, behind a seam for the tests.
#pragma once

#include <functional>

#include "platform/webcam.h"

namespace umpire::platform {

// An ioctl on an open device. Returns whether it succeeded.
using DeviceIoctl = std::function<bool(unsigned long request, void* argument)>;

[[nodiscard]] Webcam WebcamBehind(const std::string& device, const DeviceIoctl& call);

}  // namespace umpire::platform
