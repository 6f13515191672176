// Live play: a clerk, and a watcher unless the map is the table.
#include <algorithm>
#include <chrono>

#include "record/ruling_lines.h"
#include "rules/vocabulary/input_error.h"
#include "session/free_path.h"
#include "session/session.h"
#include "session/timeline.h"
#include "session/watcher.h"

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
vision::LiveOptions SourceFor(const PlayOptions& options, const OpenedMatch& opened) {
  vision::LiveOptions source{
      .address = options.camera, .clock_start = ClockStart(opened), .speed = options.speed};
  if (!opened.resumed) return source;
  for (const record::VideoFile& video : opened.file->Videos()) {
    std::error_code not_a_file;
    if (equivalent(video.file, options.camera, not_a_file)) {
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

class PlaySession : public Session {
 public:
  PlaySession(const PlayOptions& options, OpenedMatch opened, Wake wake)
      : clock_start_(ClockStart(opened)), board_(std::move(wake)) {
    const vision::LiveOptions live = SourceFor(options, opened);
    std::unique_ptr<vision::LiveSource> source;
    if (!options.camera.empty()) source = std::make_unique<vision::LiveSource>(live);
    std::filesystem::path record_to;
    if (opened.file && source && source->IsFile()) {
      opened.file->AddVideo({options.camera, live.clock_start});
    } else if (opened.file && source && options.record) {
      record_to = FirstFreePath(opened.file->File(), "-video-", ".mkv");
    }
    if (!opened.resumed) RulingPrinter(options)(record::LatestRulingJson(opened.history));
    board_.Post(
        [&](SessionView& view) { view.kind = source ? SessionKind::kLive : SessionKind::kMap; });

    vision::Tracker tracker = MakeTracker(opened);
    clerk_.emplace(std::move(opened), board_, RulingPrinter(options));
    if (source) {
      watcher_.emplace(std::move(source), std::move(tracker), record_to, *clerk_, board_);
    } else {
      clerk_->Give([](Referee& referee) { referee.Reader().Finish(); });
    }
  }

  ~PlaySession() override {
    // A file must be taken up where the tracker was, but a camera's recording has run on until now.
    const Seconds now = watcher_ && watcher_->IsFile() ? 0_s : Now();
    watcher_.reset();
    clerk_->Give([now](Referee& referee) { referee.Close(now); });
  }

  [[nodiscard]] std::shared_ptr<const SessionView> View() const override { return board_.View(); }

  void Submit(Request request) override {
    if (const auto* freeze = std::get_if<request::Freeze>(&request)) {
      board_.Post([&](SessionView& view) { view.frozen = freeze->on; });
    } else {
      clerk_->Submit(std::move(request), Now());
    }
  }

 private:
  [[nodiscard]] Seconds Now() const {
    if (watcher_) return watcher_->Now();
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
    return clock_start_ + Seconds{spent.count()};
  }

  Seconds clock_start_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  ViewBoard board_;
  std::optional<Clerk> clerk_;
  std::optional<Watcher> watcher_;
};

}  // namespace

std::unique_ptr<Session> StartPlay(const PlayOptions& options, Wake wake) {
  OpenedMatch opened = OpenMatch(options.match, IfKept::kResume);
  const bool is_new_file = opened.file && !opened.resumed;
  try {
    return std::make_unique<PlaySession>(options, std::move(opened), std::move(wake));
  } catch (const InputError&) {
    // The camera was refused, so the match holds nothing.
    if (is_new_file) std::filesystem::remove(options.match.match);
    throw;
  }
}

}  // namespace umpire::session
