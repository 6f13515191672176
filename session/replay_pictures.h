// The pictures of a kept match: from its video where that is at hand, else those of its rulings.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "record/match.h"
#include "session/camera_videos.h"
#include "session/picture.h"
#include "session/table_picture.h"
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
  [[nodiscard]] CameraVideos VideosOf(std::size_t camera);
  void LoadFrame(Seconds time);
  void LoadStitchedFrames(Seconds time);
  void LoadRulingPicture(Seconds time, StepNumber step);

  record::Match match_;
  std::vector<CameraVideos> cameras_;
  TablePicture stitched_{kShownPictureSide};
  std::vector<std::string> warnings_;
  std::shared_ptr<const Picture> picture_;
  std::optional<StepNumber> pictured_step_;  // Set while the picture is not from the video.
};

}  // namespace umpire::session
