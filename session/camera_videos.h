// The videos of one camera, and where it stood, on the clock of a match.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "vision/sources/recording.h"
#include "vision/survey/table_stitcher.h"

namespace umpire::session {

// One thread at a time.
struct CameraVideos {
  std::optional<vision::Recording> recording;
  std::map<Seconds, std::shared_ptr<const calibration::Camera>> poses;  // Each from then on.

  [[nodiscard]] bool HasVideoAt(Seconds time) const;
  // Before its first video and after its last, it is the nearest frame. Its camera may be null.
  [[nodiscard]] std::optional<vision::FrameOfCamera> FrameAt(Seconds time);
};

}  // namespace umpire::session
