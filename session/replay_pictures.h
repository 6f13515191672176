// The pictures of a kept match: from its video where that is at hand, else those of its rulings.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "record/match.h"
#include "session/picture.h"
#include "vision/sources/recording.h"

namespace umpire::session {

// One thread at a time.
class ReplayPictures {
 public:
  explicit ReplayPictures(const std::filesystem::path& match);

  // Until the end of the video, or of what was read of it.
  [[nodiscard]] Seconds Duration() const;

  // The same pointer as last time if it is the same picture, and null if there is none.
  [[nodiscard]] std::shared_ptr<const Picture> PictureAt(Seconds time, StepNumber step);

  // What was found missing or damaged since the last call.
  [[nodiscard]] std::vector<std::string> TakeWarnings();

 private:
  struct TimedCamera {
    Seconds since;
    std::shared_ptr<const calibration::Camera> camera;
  };

  [[nodiscard]] bool HasVideoAt(Seconds time) const;
  [[nodiscard]] std::shared_ptr<const calibration::Camera> CameraAt(Seconds time) const;
  void LoadFrame(Seconds time);
  void LoadRulingPicture(Seconds time, StepNumber step);

  record::Match match_;
  std::optional<vision::Recording> recording_;
  std::vector<TimedCamera> cameras_;
  std::vector<std::string> warnings_;
  std::shared_ptr<const Picture> picture_;
  std::optional<StepNumber> pictured_step_;  // Set while the picture is not from the video.
};

}  // namespace umpire::session
