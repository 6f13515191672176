// Holds a webcam's focus and exposure still, so that they do not chase every sleeve.
#pragma once

#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>

#include "platform/webcam.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

// While a control is automatic, many cameras report a default and not the value in use, so holding
// that value can ruin the picture. Each control is therefore locked on trial, one at a time, and is
// set free for good if the picture changes for the worse. An exposure that the light has left
// behind, as at dusk, is set free and locked afresh. Destroying the lock sets both free.
class FocusExposureLock {
 public:
  // `warn` is told, in words for a player, of a lock that had to be undone.
  FocusExposureLock(platform::TakeControl take_control,
                    std::function<void(const std::string&)> warn);

  // Every frame of the camera, in order. Nearly all calls cost nothing.
  void See(const Frame& frame);

 private:
  enum class Stage { kLockFocus, kCheckFocus, kLockExposure, kCheckExposure, kWatchLight, kDone };

  // The picture as a grid of tiles. Medians over them take no notice of an arm.
  struct Tiles {
    explicit Tiles(const Frame& frame);
    cv::Mat1f brightness, sharpness;
  };

  // Each returns how long to wait before the next stage.
  Seconds Advance(const Tiles& now);
  Seconds CheckFocus(const Tiles& now);
  Seconds CheckExposure(const Tiles& now);
  Seconds WatchLight(const Tiles& now);

  platform::TakeControl take_control_;
  std::function<void(const std::string&)> warn_;
  Stage stage_ = Stage::kLockFocus;
  std::optional<Seconds> due_;
  std::optional<Tiles> before_;
  int checks_in_other_light_ = 0;
  std::unique_ptr<platform::ManualControl> focus_, exposure_;
};

}  // namespace umpire::vision
