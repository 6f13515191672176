#include <gmock/gmock.h>
#include <linux/videodev2.h>

#include <cstring>
#include <map>
#include <opencv2/imgproc.hpp>

#include "platform/linux_webcam.h"
#include "vision/sources/focus_exposure_lock.h"
#include "vision/sources/webcam_start.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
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
  const vision::CameraInfo camera =
      platform::WebcamBehind("/dev/video0", FakeWebcam{}).info.value();
  EXPECT_EQ(camera.name, "Table cam");
  EXPECT_TRUE(camera.can_lock_focus && camera.can_lock_exposure);
  EXPECT_THAT(vision::RankModes(camera.modes),
              ElementsAre(CameraMode{3840, 2160, 30, true}, CameraMode{1920, 1080, 30, true}));
}

TEST(Cameras, ADeviceThatGivesNoVideoIsNotListedAndIsRefusedAsSuch) {
  const auto second =
      platform::WebcamBehind("/dev/video1", FakeWebcam{.abilities = V4L2_CAP_META_CAPTURE}).info;
  EXPECT_FALSE(second);
  EXPECT_THAT(vision::StartWebcam(second, {}, {}).refusal.value(), HasSubstr("gives no video"));
}

TEST(Cameras, ASizeThatIsTooSlowOrTooLargeIsPassedOver) {
  const CameraMode fair{1920, 1080, 30, false};
  EXPECT_EQ(
      vision::RankModes({{3840, 2160, 5, true}, fair, {8000, 6000, 15, true}, {640, 480, 60, true}})
          .front(),
      fair);
}

TEST(Cameras, ASmallerSizeIsTriedWhenTheBusIsFullOrOneIsChosen) {
  const auto camera = platform::WebcamBehind("/dev/video0", FakeWebcam{}).info;
  std::vector<int> widths;
  const auto on_a_hub = [&](const std::optional<CameraMode>& mode) {
    widths.push_back(mode.value().width);
    return mode->width <= 1920;
  };
  EXPECT_THAT(vision::StartWebcam(camera, {}, on_a_hub).warning.value(),
              HasSubstr("runs at 1920 x 1080"));
  EXPECT_THAT(std::exchange(widths, {}), ElementsAre(3840, 1920));

  EXPECT_FALSE(vision::StartWebcam(camera, cv::Size(1920, 1080), on_a_hub).warning);
  EXPECT_THAT(vision::StartWebcam(camera, cv::Size(800, 600), on_a_hub).refusal.value(),
              HasSubstr("one of 3840x2160, 1920x1080"));
  EXPECT_THAT(widths, ElementsAre(1920));
}

// A webcam whose pictures follow its controls. What it reports need not be what it uses.
class LockedWebcam : public testing::Test {
 protected:
  bool HoldsFocus() { return webcam.controls[V4L2_CID_FOCUS_AUTO] == 0; }
  bool HoldsExposure() { return webcam.controls[V4L2_CID_EXPOSURE_AUTO] == V4L2_EXPOSURE_MANUAL; }

  // With an arm that is somewhere else in each frame.
  void Film(Seconds length) {
    for (const Seconds end = now + length; now < end; now += 0.2_s) {
      cv::Mat picture(240, 320, CV_8U, cv::Scalar(90));
      for (int i = 0; i < 40; ++i) picture({i * 37 % 310, i * 53 % 230, 6, 6}) = i % 2 * 220;
      picture({random.uniform(0, 280), 100, 40, 140}) = 30;
      const bool is_soft = webcam.controls.contains(V4L2_CID_FOCUS_AUTO) && HoldsFocus() &&
                           webcam.controls[V4L2_CID_FOCUS_ABSOLUTE] != right_focus;
      cv::GaussianBlur(picture, picture, {}, is_soft ? 2 : 0.8);
      if (HoldsExposure())
        picture *= std::pow(webcam.controls[V4L2_CID_EXPOSURE_ABSOLUTE] / right_exposure, 1 / 2.2);
      cv::Mat noise(picture.size(), CV_8S);
      random.fill(noise, cv::RNG::NORMAL, 0, 3);
      cv::add(picture, noise, picture, {}, CV_8U);
      lock->See({now, picture});
    }
  }

  FakeWebcam webcam;
  int right_focus = 35;
  double right_exposure = 312;
  Seconds now;
  cv::RNG random{1};
  std::vector<std::string> warnings;
  std::optional<vision::FocusExposureLock> lock{
      std::in_place, platform::WebcamBehind("/dev/video0", std::ref(webcam)).take_control,
      [this](const std::string& text) { warnings.push_back(text); }};
};

TEST_F(LockedWebcam, HoldsFocusAndExposureOnceTheyHaveSettledAndThenSetsThemFree) {
  Film(2_s);
  EXPECT_FALSE(HoldsFocus() || HoldsExposure());
  Film(30_s);
  EXPECT_TRUE(HoldsFocus() && HoldsExposure());
  EXPECT_EQ(webcam.controls[V4L2_CID_FOCUS_ABSOLUTE], 35);
  EXPECT_THAT(warnings, IsEmpty());
  lock.reset();
  EXPECT_EQ(webcam.controls[V4L2_CID_FOCUS_AUTO], 1);
  EXPECT_EQ(webcam.controls[V4L2_CID_EXPOSURE_AUTO], V4L2_EXPOSURE_APERTURE_PRIORITY);
}

TEST_F(LockedWebcam, StillHoldsTheExposureOfOneWithFixedFocus) {
  webcam.controls.erase(V4L2_CID_FOCUS_AUTO);
  EXPECT_FALSE(platform::WebcamBehind("/dev/video0", webcam).info.value().can_lock_focus);
  Film(6_s);
  EXPECT_TRUE(HoldsExposure());
}

TEST_F(LockedWebcam, UndoesAnExposureThatDarkensThePicture) {
  right_exposure = 600;
  Film(6_s);
  EXPECT_TRUE(HoldsFocus() && !HoldsExposure());
  Film(30_s);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("exposure is automatic again")));
}

TEST_F(LockedWebcam, UndoesAnExposureThatBurnsItOut) {
  right_exposure = 156;
  Film(6_s);
  EXPECT_FALSE(HoldsExposure());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("exposure is automatic again")));
}

TEST_F(LockedWebcam, UndoesAFocusThatBlursThePicture) {
  right_focus = 10;
  Film(10_s);
  EXPECT_TRUE(!HoldsFocus() && HoldsExposure());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("focus is automatic again")));
}

TEST_F(LockedWebcam, TakesANewExposureWhenTheDaylightHasGone) {
  Film(6_s);
  right_exposure = 1200;
  while (HoldsExposure() && now < 40_s) Film(0.1_s);
  ASSERT_FALSE(HoldsExposure());
  webcam.controls[V4L2_CID_EXPOSURE_ABSOLUTE] = 1200;
  Film(30_s);
  EXPECT_TRUE(HoldsExposure());
  EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace
}  // namespace umpire::test
