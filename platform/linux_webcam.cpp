#include "platform/linux_webcam.h"

#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <map>
#include <memory>

#include "platform/desktop.h"

namespace umpire::platform {
namespace {

std::optional<std::int32_t> GetControl(const DeviceIoctl& call, std::uint32_t id) {
  v4l2_control control{.id = id};
  if (!call(VIDIOC_G_CTRL, &control)) return std::nullopt;
  return control.value;
}

bool SetControl(const DeviceIoctl& call, std::uint32_t id, std::int32_t value) {
  v4l2_control control{.id = id, .value = value};
  return call(VIDIOC_S_CTRL, &control);
}

std::optional<double> FastestRate(const DeviceIoctl& call, std::uint32_t format,
                                  std::uint32_t width, std::uint32_t height) {
  std::optional<double> fastest;
  v4l2_frmivalenum interval{.pixel_format = format, .width = width, .height = height};
  for (; call(VIDIOC_ENUM_FRAMEINTERVALS, &interval); ++interval.index) {
    const v4l2_fract period =
        interval.type == V4L2_FRMIVAL_TYPE_DISCRETE ? interval.discrete : interval.stepwise.min;
    if (period.numerator > 0)
      fastest = std::max(fastest.value_or(0), 1.0 * period.denominator / period.numerator);
  }
  return fastest;
}

std::vector<CameraMode> ListModes(const DeviceIoctl& call) {
  std::vector<CameraMode> modes;
  v4l2_fmtdesc format{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
  for (; call(VIDIOC_ENUM_FMT, &format); ++format.index) {
    const bool mjpeg =
        format.pixelformat == V4L2_PIX_FMT_MJPEG || format.pixelformat == V4L2_PIX_FMT_JPEG;
    if (!mjpeg && (format.flags & V4L2_FMT_FLAG_COMPRESSED)) continue;
    v4l2_frmsizeenum size{.pixel_format = format.pixelformat};
    for (; call(VIDIOC_ENUM_FRAMESIZES, &size); ++size.index) {
      const bool discrete = size.type == V4L2_FRMSIZE_TYPE_DISCRETE;
      const std::uint32_t width = discrete ? size.discrete.width : size.stepwise.max_width;
      const std::uint32_t height = discrete ? size.discrete.height : size.stepwise.max_height;
      modes.push_back({static_cast<int>(width), static_cast<int>(height),
                       FastestRate(call, format.pixelformat, width, height), mjpeg});
    }
  }
  return modes;
}

// Empty if it cannot be opened, with errno saying why.
DeviceIoctl OpenDevice(const std::string& device) {
  const int opened = ::open(device.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  if (opened < 0) return {};
  const std::shared_ptr<const int> descriptor(new int(opened), [](const int* owned) {
    ::close(*owned);
    delete owned;
  });
  return [descriptor](unsigned long request, void* argument) {
    while (::ioctl(*descriptor, request, argument) < 0) {
      if (errno != EINTR) return false;
    }
    return true;
  };
}

std::optional<CameraInfo> DescribeDevice(const std::string& device, const DeviceIoctl& call) {
  v4l2_capability about{};
  if (!call(VIDIOC_QUERYCAP, &about)) return std::nullopt;
  const std::uint32_t abilities =
      about.capabilities & V4L2_CAP_DEVICE_CAPS ? about.device_caps : about.capabilities;
  if (!(abilities & V4L2_CAP_VIDEO_CAPTURE)) return std::nullopt;
  const auto* name = reinterpret_cast<const char*>(about.card);
  return CameraInfo{.device = device,
                    .name = std::string(name, ::strnlen(name, sizeof about.card)),
                    .modes = ListModes(call),
                    .can_lock_focus = GetControl(call, V4L2_CID_FOCUS_AUTO).has_value(),
                    .can_lock_exposure = GetControl(call, V4L2_CID_EXPOSURE_AUTO).has_value()};
}

std::unique_ptr<ManualControl> TakeManualControl(const DeviceIoctl& call, CameraControl control) {
  const bool is_focus = control == CameraControl::kFocus;
  const std::uint32_t mode_id = is_focus ? V4L2_CID_FOCUS_AUTO : V4L2_CID_EXPOSURE_AUTO;
  const std::int32_t manual = is_focus ? 0 : V4L2_EXPOSURE_MANUAL;
  std::map<std::uint32_t, std::optional<std::int32_t>> values{{V4L2_CID_FOCUS_ABSOLUTE, {}}};
  if (!is_focus) values = {{V4L2_CID_EXPOSURE_ABSOLUTE, {}}, {V4L2_CID_GAIN, {}}};
  for (auto& [id, value] : values) value = GetControl(call, id);

  const std::optional<std::int32_t> mode = GetControl(call, mode_id);
  if (!mode || *mode == manual || !SetControl(call, mode_id, manual)) return nullptr;
  // Some cameras jump to their last manual setting.
  for (const auto& [id, value] : values) {
    if (value) SetControl(call, id, *value);
  }
  return std::make_unique<ManualControl>([=] { SetControl(call, mode_id, *mode); });
}

}  // namespace

Webcam WebcamBehind(const std::string& device, const DeviceIoctl& call) {
  return {
      .info = DescribeDevice(device, call),
      .take_control = [call](CameraControl control) { return TakeManualControl(call, control); },
      .input_format = "video4linux2",
      .url = device};
}

Webcam OpenWebcam(const std::string& device) {
  const std::string file = device.starts_with('/') ? device : "/dev/video" + device;
  const DeviceIoctl call = OpenDevice(file);
  return call ? WebcamBehind(file, call) : Webcam{.error = {errno, std::generic_category()}};
}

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
           .trouble = "You may not use it. " + std::string(kHabits.to_be_allowed_a_camera)});
    }
  }
  return cameras;
}

}  // namespace umpire::platform
