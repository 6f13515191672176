#include "session/camera_videos.h"

#include <algorithm>

namespace umpire::session {

bool CameraVideos::HasVideoAt(Seconds time) const {
  return recording && std::ranges::any_of(recording->Parts(), [&](const auto& part) {
           return part.start <= time && time <= part.start + part.duration;
         });
}

std::optional<vision::FrameOfCamera> CameraVideos::FrameAt(Seconds time) {
  if (!recording) return std::nullopt;
  recording->Seek(time);
  const std::optional<vision::Frame> frame = recording->Next();
  if (!frame) return std::nullopt;
  if (poses.empty()) return vision::FrameOfCamera{*frame, nullptr};
  const auto later = poses.upper_bound(frame->Time());
  return vision::FrameOfCamera{*frame, (later == poses.begin() ? later : std::prev(later))->second};
}

}  // namespace umpire::session
