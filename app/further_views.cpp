#include "app/further_views.h"

#include <fmt/core.h>

#include "app/subcommand.h"
#include "platform/process.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {

FurtherViews::FurtherViews(const vision::Recording& first,
                           const std::vector<std::filesystem::path>& files,
                           const session::OpenedMatch& opened)
    : model_(ModelOf(opened.history.GetGame())), believed_(BelievedTableOf(opened)) {
  const std::size_t cameras = std::max(
      1 + files.size(), opened.resumed && files.empty() ? opened.file->CamerasWithVideo() : 1);
  if (cameras == 1) return;
  views_.push_back({&first, MakeTracker(opened, 0, cameras), 0_s});
  for (std::size_t camera = 1; camera < cameras; ++camera) {
    const std::vector<record::VideoFile> kept =
        opened.file ? opened.file->Videos(camera) : std::vector<record::VideoFile>();
    if (files.empty() && kept.empty()) continue;
    const std::filesystem::path& file = files.empty() ? kept.back().file : files[camera - 1];
    const auto known = std::ranges::find(
        kept, file.filename(), [](const record::VideoFile& one) { return one.file.filename(); });
    views_.push_back({&recordings_.emplace_back(std::vector{file}),
                      MakeTracker(opened, camera, cameras),
                      known != kept.end() ? std::optional(known->start) : std::nullopt});
  }
  pictures_.resize(views_.size());
}

void FurtherViews::KeepView(std::size_t view, Seconds offset, session::Referee& referee) {
  std::vector<vision::RecordingPart> parts = views_[view].recording->Parts();
  for (vision::RecordingPart& part : parts) part.start += offset;
  if (view > 0) {
    fmt::print(stderr, "{} begins {:.1f} s {} the first camera's film.\n",
               parts.front().file.string(), Abs(offset).value, offset < 0_s ? "before" : "after");
  }
  if (referee.File() == nullptr) return;
  if (view > 0) referee.File()->AddVideo({parts.front().file, offset, "", view});
  pictures_[view].recording = vision::Recording::OfParts(parts);
}

vision::FollowReport FurtherViews::Follow(Seconds play_begins, session::Referee& referee,
                                          Progress& progress, NoPlayAdvice& advice,
                                          std::optional<session::DebugFilm>& film) {
  vision::ViewJoiner joiner(model_, views_.size(), believed_, vision::EventOrder::kByTime);
  const vision::ViewCallbacks callbacks{
      .on_offset =
          [&](std::size_t view, Seconds offset) {
            progress.Clear();
            KeepView(view, offset, referee);
          },
      .on_camera =
          [&](std::size_t view, Seconds since,
              const std::shared_ptr<const calibration::Camera>& pose) {
            pictures_[view].poses[since] = pose;
            referee.SetPose(view, pose, since);
          },
      .on_event =
          [&](const vision::SeenEvent& seen) {
            advice.Note(seen.event);
            for (std::size_t view = 0; view < pictures_.size(); ++view) {
              if (const auto shown = pictures_[view].FrameAt(seen.seen_at))
                referee.SetCurrentFrame(view, shown->frame, shown->camera);
            }
            referee.Read(seen.event, seen.seen_at);
          },
      .on_frame =
          [&](std::size_t view) {
            if (!film || view > 0) return;
            film->WaitForEncoder();
            film->Add(views_.front().tracker);
          },
      .on_progress =
          [&](Seconds complete_until, Seconds read_until) {
            referee.SetRelief(joiner.Ground());
            referee.AdvanceTo(complete_until);
            referee.Commit();
            progress.Reached(read_until);
            return !platform::Interrupted();
          },
      .on_warning =
          [&](const std::string& text) {
            progress.Clear();
            Warn(text);
          }};
  return FollowViews(model_, views_, joiner, referee.ReadUntil(), callbacks, play_begins);
}

}  // namespace umpire::app
