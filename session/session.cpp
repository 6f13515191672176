// Live play: a referee_thread, and a watcher unless the map is the table.
#include "session/session.h"

#include <algorithm>
#include <chrono>

#include "record/ruling_lines.h"
#include "rules/vocabulary/input_error.h"
#include "session/free_path.h"
#include "session/timeline.h"
#include "session/tracking_thread.h"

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
      : clock_start_(ClockStart(opened)), store_(std::move(wake)) {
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
    store_.Update(
        [&](SessionView& view) { view.kind = source ? SessionKind::kLive : SessionKind::kMap; });

    vision::Tracker tracker = MakeTracker(opened);
    referee_thread_.emplace(std::move(opened), store_, RulingPrinter(options));
    if (source) {
      tracking_.emplace(std::move(source), std::move(tracker), record_to, *referee_thread_, store_);
    } else {
      referee_thread_->Enqueue([](Referee& referee) { referee.Reader().Finish(); });
    }
  }

  ~PlaySession() override {
    // A file must be taken up where the tracker was, but a camera's recording has run on until now.
    const Seconds now = tracking_ && tracking_->IsFile() ? 0_s : Now();
    tracking_.reset();
    referee_thread_->Enqueue([now](Referee& referee) { referee.Close(now); });
  }

  [[nodiscard]] std::shared_ptr<const SessionView> View() const override { return store_.View(); }

  void Submit(Request request) override {
    if (const auto* freeze = std::get_if<request::Freeze>(&request)) {
      store_.Update([&](SessionView& view) { view.frozen = freeze->on; });
    } else {
      referee_thread_->Submit(std::move(request), Now());
    }
  }

 private:
  [[nodiscard]] Seconds Now() const {
    if (tracking_) return tracking_->Now();
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
    return clock_start_ + Seconds{spent.count()};
  }

  Seconds clock_start_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  StateStore store_;
  std::optional<RefereeThread> referee_thread_;
  std::optional<TrackingThread> tracking_;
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
