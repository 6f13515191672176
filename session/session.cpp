#include "session/session.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "record/ruling_lines.h"
#include "rules/vocabulary/input_error.h"
#include "session/live_table.h"
#include "session/playback_thread.h"
#include "session/running_session.h"
#include "session/timeline.h"
#include "session/unused_path.h"

namespace umpire::session {
namespace {

// On the match's clock, between the end of one sitting and the beginning of the next.
constexpr Seconds kBetweenSittings{2};

// Where the clock of this sitting begins.
Seconds ClockStart(const OpenedMatch& opened) {
  if (!opened.resumed) return 0_s;
  const std::vector<Moment> timeline = TimelineOf(opened.history);
  const Seconds last_step = timeline.empty() ? 0_s : timeline.back().time;
  return std::max(opened.file->ReadUntil(), last_step) + kBetweenSittings;
}

// A video file that the match already knows is taken up where it was left.
vision::LiveOptions SourceFor(const PlayOptions& options, std::size_t camera,
                              const OpenedMatch& opened) {
  vision::LiveOptions source{.address = options.cameras[camera],
                             .clock_start = ClockStart(opened),
                             .speed = options.speed,
                             .camera = options.camera_settings};
  if (!opened.resumed) return source;
  for (const record::VideoFile& video : opened.file->Videos(camera)) {
    std::error_code not_a_file;
    if (equivalent(video.file, source.address, not_a_file)) {
      source.clock_start = video.start;
      source.file_start = std::max(0_s, opened.file->ReadUntil() - video.start);
    }
  }
  return source;
}

std::function<void(const std::string&)> RulingPrinter(const PlayOptions& options) {
  return [print = options.print, json = options.json](const std::string& line) {
    if (print) record::PrintRuling(line, json);
  };
}

// With no camera, the match's time goes on from its last step, as real time passes.
class WallClock : public MatchClock {
 public:
  WallClock(Seconds start, bool has_videos) : start_(start), has_videos_(has_videos) {}

  [[nodiscard]] Seconds Now() const override {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
    return start_ + Seconds{spent.count()};
  }
  // A film must be taken up where it was left, however long this sitting ran.
  std::optional<Seconds> Stop() override { return has_videos_ ? 0_s : Now(); }

 private:
  Seconds start_;
  bool has_videos_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

std::vector<WatchedCamera> OpenCameras(const PlayOptions& options, OpenedMatch& opened) {
  std::vector<WatchedCamera> cameras;
  cameras.reserve(options.cameras.size());
  for (std::size_t camera = 0; camera < options.cameras.size(); ++camera) {
    cameras.push_back({std::make_unique<vision::LiveSource>(SourceFor(options, camera, opened)),
                       MakeTracker(opened, camera, options.cameras.size())});
  }
  if (!options.debug_film.empty())
    cameras.at(0).debug_film =
        std::make_unique<DebugFilm>(options.debug_film, options.match, options.cameras);
  for (std::size_t camera = 0; opened.file && camera < cameras.size(); ++camera) {
    if (cameras[camera].source->IsFile()) {
      opened.file->AddVideo(
          {options.cameras[camera], SourceFor(options, camera, opened).clock_start, "", camera});
    } else if (options.record) {
      const std::string kind =
          camera == 0 ? "-video-" : "-camera-" + std::to_string(camera + 1) + "-video-";
      cameras[camera].record_to = FirstUnusedPath(opened.file->File(), kind, ".mkv");
    }
  }
  return cameras;
}

std::unique_ptr<Session> Play(const PlayOptions& options, OpenedMatch opened, Wake wake) {
  std::vector<WatchedCamera> cameras = OpenCameras(options, opened);
  if (!opened.resumed) RulingPrinter(options)(record::LatestRulingJson(opened.history));
  const bool has_videos = opened.file && !opened.file->Videos().empty();
  const vision::BelievedTable believed = BelievedTableOf(opened);
  const Seconds start = ClockStart(opened);
  const auto make_clock = [&](RefereeThread& thread,
                              StateStore& store) -> std::unique_ptr<MatchClock> {
    if (!cameras.empty())
      return std::make_unique<LiveTable>(std::move(cameras), believed, start, thread, store);
    thread.Enqueue([](Referee& referee) { referee.GetInterpreter().Finish(); });
    return std::make_unique<WallClock>(start, has_videos);
  };
  const SessionKind kind = cameras.empty() ? SessionKind::kMap : SessionKind::kLive;
  return std::make_unique<RunningSession>(std::move(opened), kind, std::move(wake),
                                          RulingPrinter(options), make_clock);
}

std::unique_ptr<Session> Replay(OpenedMatch opened, Wake wake) {
  const auto make_clock = [match = opened.file->File()](RefereeThread&, StateStore& store) {
    return std::make_unique<PlaybackThread>(match, store);
  };
  return std::make_unique<RunningSession>(
      std::move(opened), SessionKind::kReplay, std::move(wake), [](const std::string&) {},
      make_clock);
}

std::unique_ptr<Session> ReplayReadOnly(const std::filesystem::path& match, Wake wake) {
  record::Match file = record::Match::OpenReadOnly(match);
  return Replay({.history = file.LoadHistory(), .file = std::move(file), .resumed = true},
                std::move(wake));
}

}  // namespace

std::unique_ptr<Session> StartPlay(const PlayOptions& options, Wake wake) {
  const MatchOptions& files = options.match;
  bool is_new_file = false;
  try {
    OpenedMatch opened = OpenMatch(files, IfMatchExists::kResume);
    is_new_file = opened.file && !opened.resumed;
    return Play(options, std::move(opened), wake);
  } catch (const record::MatchInUse&) {
    return ReplayReadOnly(record::Match::IsMatch(files.game) ? files.game : files.match, wake);
  } catch (const InputError&) {
    // The camera was refused, so the match holds nothing.
    if (is_new_file) std::filesystem::remove(files.match);
    throw;
  }
}

std::unique_ptr<Session> StartReplay(const std::filesystem::path& match, Wake wake) {
  try {
    return Replay(OpenForReplay(match), wake);
  } catch (const record::MatchInUse&) {
    return ReplayReadOnly(match, wake);
  }
}

std::filesystem::path NewMatchPath(const std::filesystem::path& game) {
  return FirstUnusedPath(game, "-", ".match");
}

}  // namespace umpire::session
