#include "vision/sources/live_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "rules/vocabulary/input_error.h"
#include "vision/sources/live_connection.h"
#include "vision/sources/recording.h"

namespace umpire::vision {
namespace {

std::chrono::steady_clock::duration AsDuration(Seconds time) {
  return std::chrono::duration_cast<std::chrono::steady_clock::duration>(
      std::chrono::duration<double>(std::clamp(time.value, 0.0, 1e8)));
}

}  // namespace

class LiveSource::Reader {
 public:
  explicit Reader(LiveOptions options)
      : options_(std::move(options)),
        address_(ParseLiveAddress(options_.address)),
        status_{LiveState::kConnecting, fmt::format("Connecting to {}.", address_.shown)},
        clock_at_epoch_(options_.clock_start) {
    if (!IsFile()) {
      thread_ = std::jthread([this](const std::stop_token& stop) { KeepConnected(stop); });
      return;
    }
    if (!(options_.speed > 0)) throw InputError("The speed must be more than 0. Try 1 or 2.");
    recording_.emplace(std::vector<std::filesystem::path>{address_.target});
    if (options_.speed <= 1) recording_->ExpectLivePace();
    clock_at_epoch_ += options_.file_start;
    thread_ = std::jthread([this](const std::stop_token& stop) { PlayFile(stop); });
  }

  bool IsFile() const { return address_.kind == LiveAddress::Kind::kFile; }

  std::optional<Frame> WaitForFrame(std::optional<Seconds> after, const std::stop_token& stop,
                                    Seconds longest) const {
    std::unique_lock lock(mutex_);
    const auto is_new = [&] { return newest_ && (!after || newest_->Time() > *after); };
    changed_.wait_for(lock, stop, AsDuration(longest),
                      [&] { return is_new() || status_.state == LiveState::kEnded; });
    return is_new() && !stop.stop_requested() ? newest_ : std::nullopt;
  }

  LiveStatus Status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
  }

  std::vector<std::string> TakeWarnings() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(warnings_, {});
  }

  Seconds Now() const {
    const std::scoped_lock lock(mutex_);
    return NowLocked();
  }

 private:
  Seconds NowLocked() const {
    if (!newest_) return clock_at_epoch_;
    // A file's clock is its frames', since decoding may not keep up with the wall's.
    if (IsFile()) return newest_->Time();
    const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - epoch_;
    return clock_at_epoch_ + Seconds{passed.count()};
  }

  void SetStatus(LiveState state, std::string text) {
    const std::scoped_lock lock(mutex_);
    status_ = {state, std::move(text)};
    changed_.notify_all();
  }

  void Warn(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    if (warned_.insert(text).second) warnings_.push_back(text);
  }

  void PublishLocked(Frame frame) {
    if (!newest_) epoch_ = std::chrono::steady_clock::now();
    newest_ = std::move(frame);
    if (status_.state != LiveState::kLive) {
      status_ = {
          LiveState::kLive,
          fmt::format(fmt::runtime(IsFile() ? "Playing {}." : "Live from {}."), address_.shown)};
    }
    changed_.notify_all();
  }

  // Returns false if `stop` is asked for first.
  bool SleepUntil(std::chrono::steady_clock::time_point when, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, stop, when, [] { return false; });
    return !stop.stop_requested();
  }

  // Maps the sender's timestamps onto our clock by the least delay seen, so that network jitter
  // does not change their spacing. The offset is taken afresh if it is 2 s out.
  void Receive(const Frame& frame, bool has_time, std::optional<Seconds>& sender_offset) {
    const std::scoped_lock lock(mutex_);
    const Seconds now = NowLocked();
    Seconds time = now;
    if (has_time) {
      const Seconds offset_now = now - frame.Time();
      if (!sender_offset || offset_now < *sender_offset || offset_now > *sender_offset + 2_s) {
        sender_offset = offset_now;
      }
      time = frame.Time() + *sender_offset;
    }
    if (newest_) time = std::max(time, newest_->Time() + 1e-4_s);
    PublishLocked(frame.At(time));
  }

  void KeepConnected(const std::stop_token& stop) {
    do {
      std::optional<Seconds> sender_offset;
      const std::string cause = RunLiveConnection(
          address_, options_, stop,
          {.on_frame = [&](const Frame& frame,
                           bool has_time) { Receive(frame, has_time, sender_offset); },
           .on_warning = [this](const std::string& text) { Warn(text); }});
      if (Status().state == LiveState::kConnecting) {
        SetStatus(LiveState::kConnecting,
                  fmt::format("No picture from {} yet. {} Still trying.", address_.shown, cause));
      } else {
        SetStatus(LiveState::kLost, fmt::format("Lost {}. {} Trying again; the game is safe.",
                                                address_.shown, cause));
      }
    } while (SleepUntil(std::chrono::steady_clock::now() + AsDuration(0.5_s), stop));
  }

  void PlayFrames(const std::stop_token& stop) {
    if (options_.file_start > 0_s) recording_->Seek(options_.file_start);
    auto due = std::chrono::steady_clock::now();
    std::optional<Seconds> previous;
    while (const std::optional<Frame> frame = recording_->Next()) {
      // After a stall it carries on at its pace, rather than rush frames past unseen.
      due = std::max(
          due + AsDuration((frame->Time() - previous.value_or(frame->Time())) / options_.speed),
          std::chrono::steady_clock::now() - AsDuration(0.1_s / options_.speed));
      previous = frame->Time();
      if (!SleepUntil(due, stop)) return;
      const std::scoped_lock lock(mutex_);
      PublishLocked(frame->At(frame->Time() + options_.clock_start));
    }
  }

  void PlayFile(const std::stop_token& stop) {
    std::string text = "The video has ended.";
    try {
      PlayFrames(stop);
      for (const std::string& warning : recording_->TakeWarnings()) text += " " + warning;
    } catch (const InputError& error) {
      text = error.what();
    }
    SetStatus(LiveState::kEnded, text);
  }

  const LiveOptions options_;
  const LiveAddress address_;
  std::optional<Recording> recording_;

  mutable std::mutex mutex_;
  mutable std::condition_variable_any changed_;
  LiveStatus status_;
  std::set<std::string> warned_;
  std::vector<std::string> warnings_;
  std::optional<Frame> newest_;
  std::chrono::steady_clock::time_point epoch_;  // When the first frame came.
  Seconds clock_at_epoch_;

  std::jthread thread_;  // Last, so that it ends before what it uses.
};

LiveSource::LiveSource(LiveOptions options)
    : reader_(std::make_unique<Reader>(std::move(options))) {}
LiveSource::~LiveSource() = default;

std::optional<Frame> LiveSource::WaitForFrame(std::optional<Seconds> after,
                                              const std::stop_token& stop, Seconds longest) const {
  return reader_->WaitForFrame(after, stop, longest);
}

LiveStatus LiveSource::Status() const { return reader_->Status(); }
std::vector<std::string> LiveSource::TakeWarnings() { return reader_->TakeWarnings(); }
Seconds LiveSource::Now() const { return reader_->Now(); }
bool LiveSource::IsFile() const { return reader_->IsFile(); }

}  // namespace umpire::vision
