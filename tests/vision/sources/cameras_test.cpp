#include <gmock/gmock.h>
#include <linux/videodev2.h>

#include <cstring>
#include <map>

#include "vision/sources/camera_device.h"

namespace umpire::test {
namespace {

using vision::CameraMode;

// Answers as the driver of a common webcam would: quick in MJPEG, and slow uncompressed.
struct FakeWebcam {
  std::uint32_t abilities = V4L2_CAP_VIDEO_CAPTURE;
  std::map<std::uint32_t, std::int32_t> controls{
      {V4L2_CID_FOCUS_AUTO, 1},
      {V4L2_CID_FOCUS_ABSOLUTE, 35},
      {V4L2_CID_EXPOSURE_AUTO, V4L2_EXPOSURE_APERTURE_PRIORITY},
      {V4L2_CID_EXPOSURE_ABSOLUTE, 312}};

  bool Control(unsigned long request, v4l2_control& control) {
    if (!controls.contains(control.id)) return false;
    if (request == VIDIOC_G_CTRL) control.value = controls[control.id];
    if (request == VIDIOC_S_CTRL && control.id == V4L2_CID_FOCUS_AUTO)
      controls[V4L2_CID_FOCUS_ABSOLUTE] = 0;
    controls[control.id] = control.value;
    return true;
  }

  bool operator()(unsigned long request, void* argument) {
    if (request == VIDIOC_QUERYCAP) {
      auto& about = *static_cast<v4l2_capability*>(argument);
      about = {.card = "Table cam",
               .capabilities = V4L2_CAP_DEVICE_CAPS | V4L2_CAP_VIDEO_CAPTURE,
               .device_caps = abilities};
      return true;
    }
    if (request == VIDIOC_ENUM_FMT) {
      auto& format = *static_cast<v4l2_fmtdesc*>(argument);
      format.pixelformat = format.index == 0 ? V4L2_PIX_FMT_YUYV : V4L2_PIX_FMT_MJPEG;
      return format.index < 2;
    }
    if (request == VIDIOC_ENUM_FRAMESIZES) {
      auto& size = *static_cast<v4l2_frmsizeenum*>(argument);
      size.type = V4L2_FRMSIZE_TYPE_DISCRETE;
      size.discrete = {1920 * (size.index + 1), 1080 * (size.index + 1)};
      return size.index < 2;
    }
    if (request == VIDIOC_ENUM_FRAMEINTERVALS) {
      auto& interval = *static_cast<v4l2_frmivalenum*>(argument);
      interval.type = V4L2_FRMIVAL_TYPE_DISCRETE;
      interval.discrete = {interval.index + 1,
                           interval.pixel_format == V4L2_PIX_FMT_MJPEG ? 30U : 5U};
      return interval.index < 2;
    }
    return Control(request, *static_cast<v4l2_control*>(argument));
  }
};

TEST(Cameras, AWebcamIsAskedForMjpegAtItsLargestSize) {
  const vision::CameraInfo camera = vision::DescribeDevice("/dev/video0", FakeWebcam{}).value();
  EXPECT_EQ(camera.name, "Table cam");
  EXPECT_TRUE(camera.can_lock_focus && camera.can_lock_exposure);
  EXPECT_EQ(vision::BestMode(camera.modes), (CameraMode{3840, 2160, 30, true}));
}

TEST(Cameras, ADeviceThatGivesNoVideoIsNotListed) {
  EXPECT_FALSE(
      vision::DescribeDevice("/dev/video1", FakeWebcam{.abilities = V4L2_CAP_META_CAPTURE}));
}

TEST(Cameras, ASizeThatIsTooSlowOrTooLargeIsPassedOver) {
  const CameraMode fair{1920, 1080, 30, false};
  EXPECT_EQ(
      vision::BestMode({{3840, 2160, 5, true}, fair, {8000, 6000, 15, true}, {640, 480, 60, true}}),
      fair);
  EXPECT_FALSE(vision::BestMode({}));
}

TEST(Cameras, FocusAndExposureAreHeldWhereTheyAreAndThenSetFree) {
  FakeWebcam webcam;
  {
    const vision::CameraLock lock(std::ref(webcam));
    EXPECT_EQ(webcam.controls[V4L2_CID_FOCUS_AUTO], 0);
    EXPECT_EQ(webcam.controls[V4L2_CID_FOCUS_ABSOLUTE], 35);
    EXPECT_EQ(webcam.controls[V4L2_CID_EXPOSURE_AUTO], V4L2_EXPOSURE_MANUAL);
  }
  EXPECT_EQ(webcam.controls[V4L2_CID_FOCUS_AUTO], 1);
  EXPECT_EQ(webcam.controls[V4L2_CID_EXPOSURE_AUTO], V4L2_EXPOSURE_APERTURE_PRIORITY);
}

TEST(Cameras, OneWithFixedFocusStillHasItsExposureHeld) {
  FakeWebcam webcam;
  webcam.controls.erase(V4L2_CID_FOCUS_AUTO);
  EXPECT_FALSE(vision::DescribeDevice("/dev/video0", webcam).value().can_lock_focus);
  const vision::CameraLock lock(std::ref(webcam));
  EXPECT_EQ(webcam.controls[V4L2_CID_EXPOSURE_AUTO], V4L2_EXPOSURE_MANUAL);
}

}  // namespace
}  // namespace umpire::test
