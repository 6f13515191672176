#include "app/analysis.h"

#include <fmt/core.h>

#include <optional>
#include <stdexcept>
#include <string>

#include "app/further_views.h"
#include "app/match_videos.h"
#include "app/no_play_advice.h"
#include "app/progress.h"
#include "app/subcommand.h"
#include "platform/desktop.h"
#include "platform/process.h"
#include "record/ruling_lines.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"
#include "session/debug_film.h"
#include "session/neutral_die.h"
#include "session/referee.h"
#include "vision/tracking/follow_recording.h"

namespace umpire::app {
namespace {

vision::FollowReport Follow(const vision::Recording& recording, Seconds play_begins,
                            vision::Tracker& tracker, session::Referee& referee, Progress& progress,
                            NoPlayAdvice& advice, std::optional<session::DebugFilm>& film) {
  const auto on_event = [&](const vision::TrackedEvent& tracked) {
    advice.Note(tracked.event);
    referee.SetPose(0, tracker.PresentCamera(), tracker.CameraSince());
    referee.SetCurrentFrame(0, tracked.frame, tracker.PresentCamera());
    referee.SetRelief(tracker.Ground());
    referee.Read(tracked.event, tracked.frame.Time());
  };
  const auto on_progress = [&](Seconds complete_until) {
    referee.AdvanceTo(complete_until);
    referee.Commit();
    if (film) {
      film->WaitForEncoder();
      film->Add(tracker);
    }
    progress.Reached(complete_until);
    return !platform::Interrupted();
  };
  const auto on_warning = [&](const std::string& text) {
    progress.Clear();
    Warn(text);
  };
  return vision::FollowRecording(recording, tracker, referee.ReadUntil(),
                                 {on_event, on_progress, on_warning}, play_begins);
}

std::string WhyTableWasNotSeen(const vision::Tracker& tracker) {
  if (tracker.PresentCamera()) {
    return "The anchors were found, but the picture never held still for long enough to follow "
           "play. "
           "Fix the camera to a stand. `umpire locate` and `umpire measure` can use a single "
           "frame.";
  }
  if (!tracker.WhyNotTracking().empty()) return tracker.WhyNotTracking();
  return "No frame of it is large enough to show a table. Give the video as the camera made it.";
}

// A match that holds nothing would only stand in the way of the next try. This outlives its
// writer, since not every system removes a file that is open.
struct EmptyMatch {
  std::filesystem::path file;

  ~EmptyMatch() {
    if (std::error_code kept; !file.empty()) std::filesystem::remove(file, kept);
  }
};

void MentionOwnDie(const History& history) {
  const std::optional<StepNumber> roll = session::FindNeutralEntryRoll(history);
  if (!roll || !history.RulingAt(*roll).dice.front().die.by_program) return;
  fmt::print(
      stderr,
      "Umpire rolled the neutrals' die itself. If the players threw one, add --neutral-die N.\n");
}

[[noreturn]] void ExplainStop(session::Referee& referee) {
  const std::string stopped = "Stopped at " + FormatClock(referee.ReadUntil());
  if (referee.File() == nullptr) throw std::runtime_error(stopped + ".");
  throw std::runtime_error(fmt::format(
      "{0}. {1} holds the rulings so far. To go on, name {1} in place of the game file.", stopped,
      referee.File()->File().string()));
}

}  // namespace

void Analyse(const session::MatchOptions& options, const GameVideos& videos, bool json,
             const std::filesystem::path& debug_film) {
  vision::Recording recording = OpenVideos(videos.parts);
  std::vector<std::filesystem::path> all = videos.parts;
  all.insert(all.end(), videos.views.begin(), videos.views.end());
  if (!videos.views.empty()) static_cast<void>(OpenVideos(all));
  std::optional<session::DebugFilm> film;
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), [](const auto& file) { return file.string(); });
  if (!debug_film.empty()) film.emplace(debug_film, options, names);
  platform::CatchInterrupts();
  EmptyMatch to_remove;
  session::OpenedMatch opened = session::OpenMatch(options, session::IfMatchExists::kRefuse);
  if (opened.resumed) recording = ContinueVideos(*opened.file, recording);
  if (opened.file) KeepVideos(*opened.file, recording);
  const std::jthread awake = platform::StayAwake("Umpiring a recorded game");
  Progress progress(opened.file ? opened.file->ReadUntil() : 0_s, recording.Duration());
  const auto print = [&](const std::string& line) {
    progress.Clear();
    record::PrintRuling(line, json);
  };
  if (!opened.resumed) print(record::LatestRulingJson(opened.history));
  vision::Tracker tracker = session::MakeTracker(opened);
  FurtherViews further(recording, videos.views, opened);
  session::Referee referee(std::move(opened), {.on_ruling = print, .on_warning = Warn});

  NoPlayAdvice advice(referee.GetHistory().GetGame());
  const Seconds play_begins = options.start.value_or(0_s);
  vision::FollowReport report;
  try {
    report = further.HasAny()
                 ? further.Follow(play_begins, referee, progress, advice, film)
                 : Follow(recording, play_begins, tracker, referee, progress, advice, film);
    progress.Clear();
    if (!report.stopped && !referee.IsResumed() && !advice.HasSeenTable()) {
      throw InputError(fmt::format("{}: nothing was judged. {}", all.front().string(),
                                   report.unread_rest.value_or(WhyTableWasNotSeen(tracker))));
    }
  } catch (const InputError&) {
    if (referee.File() != nullptr && !referee.IsResumed() && !advice.HasSeenTable())
      to_remove.file = referee.File()->File();
    throw;
  }
  // Typed actions that are timed in a part that was not read wait until it is.
  const bool finished = !report.stopped && !report.unread_rest;
  if (finished) referee.GetInterpreter().Finish();
  referee.Close(finished ? recording.Duration() : 0_s);
  referee.Commit();
  if (report.stopped) ExplainStop(referee);
  if (report.unread_rest) throw InputError(*report.unread_rest);
  if (const auto why = advice.Explain(referee.GetHistory(), recording.Duration())) {
    Warn(*why);
  } else if (!options.seed) {
    MentionOwnDie(referee.GetHistory());
  }
  if (film) film->WaitForEncoder();
  if (const auto failure = film ? film->Failure() : std::nullopt)
    throw std::runtime_error(*failure);
}

}  // namespace umpire::app
