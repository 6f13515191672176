// What `analyse` does with the recordings of more than one camera.
#pragma once

#include <deque>
#include <optional>

#include "app/analysis.h"
#include "app/no_play_advice.h"
#include "app/progress.h"
#include "session/camera_videos.h"
#include "session/debug_film.h"
#include "session/referee.h"
#include "vision/tracking/several/follow_views.h"

namespace umpire::app {

class FurtherViews {
 public:
  // `first` must outlive it. A match that is resumed goes on with the views that it has, unless
  // `files` names others. Throws InputError if one cannot be read.
  FurtherViews(const vision::Recording& first, const std::vector<std::filesystem::path>& files,
               const session::OpenedMatch& opened);

  [[nodiscard]] bool HasAny() const { return !recordings_.empty(); }

  [[nodiscard]] vision::FollowReport Follow(Seconds play_begins, session::Referee& referee,
                                            Progress& progress, NoPlayAdvice& advice,
                                            std::optional<session::DebugFilm>& film);

 private:
  void KeepView(std::size_t view, Seconds offset, session::Referee& referee);

  TableModel model_;
  vision::BelievedTable believed_;
  std::deque<vision::Recording> recordings_;
  std::vector<vision::RecordedView> views_;      // The first too.
  std::vector<session::CameraVideos> pictures_;  // Read again for the picture of each ruling.
};

}  // namespace umpire::app
