#include "app/analysis.h"

#include <fmt/core.h>

#include "app/progress.h"
#include "app/subcommand.h"
#include "app/system/system.h"
#include "record/ruling_lines.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"
#include "session/referee.h"
#include "vision/tracking/follow_recording.h"

namespace umpire::app {
namespace {

// A match goes on only in the video that it was read from, to which more files may be added.
void NoteVideos(record::Match& file, const vision::Recording& recording) {
  const std::vector<record::VideoFile> known = file.Videos();
  const std::vector<vision::RecordingPart>& parts = recording.Parts();
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (i >= parts.size() || parts[i].file.filename() != known[i].file.filename()) {
      throw InputError(fmt::format(
          "{}: video file {} of this match is {}. Give the same files in the same order, and any "
          "new ones after them.",
          file.File().string(), i + 1, known[i].file.string()));
    }
  }
  for (const vision::RecordingPart& part : parts) file.AddVideo({part.file, part.start});
}

bool Follow(const vision::Recording& recording, vision::Tracker& tracker, session::Referee& referee,
            Progress& progress) {
  const vision::FollowCallbacks callbacks{.on_event =
                                              [&](const vision::TrackedEvent& tracked) {
                                                referee.Look(tracked.frame, tracker.PresentCamera(),
                                                             tracker.CameraSince());
                                                referee.Read(tracked);
                                              },
                                          .on_progress =
                                              [&](Seconds complete_until) {
                                                referee.AdvanceTo(complete_until);
                                                referee.Commit();
                                                progress.Reached(complete_until);
                                                return !Interrupted();
                                              },
                                          .on_warning =
                                              [&](const std::string& text) {
                                                progress.Clear();
                                                Warn(text);
                                              }};
  return !vision::FollowRecording(recording, tracker, referee.ReadUntil(), callbacks).stopped;
}

[[noreturn]] void ExplainStop(session::Referee& referee) {
  const std::string stopped = "Stopped at " + FormatClock(referee.ReadUntil());
  if (referee.File() == nullptr) throw std::runtime_error(stopped + ".");
  throw std::runtime_error(fmt::format(
      "{0}. {1} holds the rulings so far. To go on, name {1} in place of the game file.", stopped,
      referee.File()->File().string()));
}

}  // namespace

void Analyse(const session::MatchOptions& options, const std::vector<std::filesystem::path>& videos,
             bool json) {
  const vision::Recording recording(videos);
  CatchInterrupts();
  session::OpenedMatch opened = session::OpenMatch(options, session::IfKept::kRefuse);
  if (opened.file) NoteVideos(*opened.file, recording);
  Progress progress(opened.file ? opened.file->ReadUntil() : 0_s, recording.Duration());
  const auto print = [&](const std::string& line) {
    progress.Clear();
    record::PrintRuling(line, json);
  };
  if (!opened.resumed) print(record::LatestRulingJson(opened.history));
  vision::Tracker tracker = session::MakeTracker(opened);
  session::Referee referee(std::move(opened), {.on_ruling = print, .on_warning = Warn});

  const bool finished = Follow(recording, tracker, referee, progress);
  progress.Clear();
  if (finished && !referee.IsResumed() && !tracker.PresentCamera()) {
    // The match holds nothing, and would only stand in the way of the next try.
    if (referee.File() != nullptr) std::filesystem::remove(referee.File()->File());
    throw InputError(
        fmt::format("{}: nothing was judged. {}", videos.front().string(), tracker.WhyNoCamera()));
  }
  if (finished) referee.Reader().Finish();
  referee.Close(finished ? recording.Duration() : 0_s);
  referee.Commit();
  if (!finished) ExplainStop(referee);
  if (referee.Played().State().phase == Phase::kSetup) {
    Warn(
        "The game never started, so nothing was judged. It starts when the baton is put down at a "
        "player's seat. For video with no baton, add --sequence free, and --start SECONDS if the "
        "armies are still being set up at first.");
  }
}

}  // namespace umpire::app
