#include "vision/sources/focus_exposure_lock.h"

#include <algorithm>
#include <cstddef>
#include <opencv2/imgproc.hpp>
#include <utility>
#include <vector>

namespace umpire::vision {
namespace {

constexpr Seconds kTimeToAdjust{3};  // For the camera to find its own focus and exposure.
constexpr Seconds kLockTrial{0.8};   // For a new setting to reach the frames.
constexpr Seconds kBetweenLightChecks{5};
constexpr int kChecksBeforeRelocking = 3;

// Ratios to the picture as the camera had it. Brightness is as coded, so 1.15 is nearly half a
// stop.
constexpr float kLeastSharpnessKept = 0.8F;
constexpr float kMostBrightnessJump = 1.15F;
constexpr float kMostBrightnessDrift = 1.35F;

float QuantileOf(std::vector<float> values, double share) {
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, at);
  return *at;
}

// By what factor, up or down, the typical tile has changed.
float BrightnessChange(const cv::Mat1f& before, const cv::Mat1f& after) {
  const cv::Mat1f ratios(cv::Mat((after + 1) / (before + 1)));
  const float ratio = QuantileOf({ratios.begin(), ratios.end()}, 0.5);
  return std::max(ratio, 1 / ratio);
}

// A plain mat shows only noise, in focus or out, so the quarter with the most detail decides.
float SharpnessKept(const cv::Mat1f& before, const cv::Mat1f& after) {
  const float detailed = QuantileOf({before.begin(), before.end()}, 0.75);
  std::vector<float> ratios;
  for (int i = 0; i < before.rows * before.cols; ++i) {
    if (before(i) >= detailed) ratios.push_back((after(i) + 1e-4F) / (before(i) + 1e-4F));
  }
  return QuantileOf(ratios, 0.5);
}

}  // namespace

// Sharpness is the root mean square of the Laplacian, for the tile's brightness. Halving the
// picture first takes out most of the sensor's noise.
FocusExposureLock::Tiles::Tiles(const Frame& frame) {
  const cv::Size grid(12, 8);
  cv::Mat half, laplacian;
  cv::pyrDown(frame.FullRangeGrey(), half);
  half.convertTo(half, CV_32F);
  cv::resize(half, brightness, grid, 0, 0, cv::INTER_AREA);
  cv::Laplacian(half, laplacian, CV_32F);
  cv::resize(laplacian.mul(laplacian), sharpness, grid, 0, 0, cv::INTER_AREA);
  cv::sqrt(sharpness, sharpness);
  sharpness /= brightness + 1;
}

FocusExposureLock::FocusExposureLock(platform::TakeControl take_control,
                                     std::function<void(const std::string&)> warn)
    : take_control_(std::move(take_control)), warn_(std::move(warn)) {}

void FocusExposureLock::See(const Frame& frame) {
  if (!due_) due_ = frame.Time() + kTimeToAdjust;
  if (stage_ != Stage::kDone && frame.Time() >= *due_) due_ = frame.Time() + Advance(Tiles(frame));
}

Seconds FocusExposureLock::Advance(const Tiles& now) {
  switch (stage_) {
    case Stage::kLockFocus:
      before_ = now;
      focus_ = take_control_(platform::CameraControl::kFocus);
      stage_ = focus_ ? Stage::kCheckFocus : Stage::kLockExposure;
      return kLockTrial;
    case Stage::kCheckFocus:
      return CheckFocus(now);
    case Stage::kLockExposure:
      before_ = now;
      exposure_ = take_control_(platform::CameraControl::kExposure);
      stage_ = exposure_ ? Stage::kCheckExposure : Stage::kDone;
      return kLockTrial;
    case Stage::kCheckExposure:
      return CheckExposure(now);
    case Stage::kWatchLight:
      return WatchLight(now);
    case Stage::kDone:
      break;
  }
  return 0_s;
}

Seconds FocusExposureLock::CheckFocus(const Tiles& now) {
  stage_ = Stage::kLockExposure;
  if (SharpnessKept(before_->sharpness, now.sharpness) >= kLeastSharpnessKept) return 0_s;
  focus_.reset();
  warn_("Locking the camera's focus blurred the picture, so the focus is automatic again.");
  return kTimeToAdjust;
}

Seconds FocusExposureLock::CheckExposure(const Tiles& now) {
  const bool is_kept = BrightnessChange(before_->brightness, now.brightness) <= kMostBrightnessJump;
  stage_ = is_kept ? Stage::kWatchLight : Stage::kDone;
  if (!is_kept) {
    exposure_.reset();
    warn_(
        "Locking the camera's exposure made the picture too dark or too bright, so the exposure "
        "is automatic again.");
  }
  return kBetweenLightChecks;
}

Seconds FocusExposureLock::WatchLight(const Tiles& now) {
  const bool has_drifted =
      BrightnessChange(before_->brightness, now.brightness) > kMostBrightnessDrift;
  checks_in_other_light_ = has_drifted ? checks_in_other_light_ + 1 : 0;
  if (checks_in_other_light_ < kChecksBeforeRelocking) return kBetweenLightChecks;
  checks_in_other_light_ = 0;
  exposure_.reset();
  stage_ = Stage::kLockExposure;
  return kTimeToAdjust;
}

}  // namespace umpire::vision
