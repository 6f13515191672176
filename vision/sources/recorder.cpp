#include "vision/sources/recorder.h"

#include <fmt/core.h>

#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "platform/files.h"
#include "rules/vocabulary/input_error.h"
#include "vision/sources/video_writer.h"

namespace umpire::vision {
namespace {

constexpr Seconds kLeastRecordedSpacing = 0.095_s;

std::unique_ptr<platform::HeldFile> CreateNewFile(const std::filesystem::path& file) {
  auto held = std::make_unique<platform::HeldFile>(file, platform::HeldFile::Which::kNew);
  if (!held->Error()) return held;
  if (held->Error() == std::errc::file_exists) {
    throw InputError(
        fmt::format("{}: this file exists already. Record to a new name.", file.string()));
  }
  throw InputError(fmt::format("{}: the video cannot be recorded here ({}). Choose another folder.",
                               file.string(), held->Error().message()));
}

}  // namespace

class Recorder::Writer {
 public:
  Writer(const std::filesystem::path& file, std::string title)
      : file_(file),
        title_(std::move(title)),
        held_(CreateNewFile(file)),
        thread_([this](const std::stop_token& stop) { Run(stop); }) {}

  ~Writer() {
    thread_.request_stop();
    thread_.join();
    held_.reset();
    std::error_code ignored;
    if (!start_) std::filesystem::remove(file_, ignored);
  }

  void Add(const Frame& frame) {
    const std::scoped_lock lock(mutex_);
    if (failure_ || (start_ && frame.Time() < last_kept_ + kLeastRecordedSpacing)) return;
    // The first frame fixes the file's clock, so a later one never takes its place.
    if (waiting_ && waiting_->Time() == start_) return;
    if (!start_) start_ = frame.Time();
    last_kept_ = frame.Time();
    waiting_ = frame;
    changed_.notify_all();
  }

  void Drain() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return failure_ || (!waiting_ && !writing_); });
  }

  std::optional<Seconds> Start() const {
    const std::scoped_lock lock(mutex_);
    return start_;
  }

  std::optional<std::string> Failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
  }

 private:
  // Nullopt once `stop` is asked for and nothing waits.
  std::optional<Frame> TakeNext(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    writing_ = false;
    changed_.notify_all();
    writing_ = changed_.wait(lock, stop, [this] { return waiting_.has_value(); });
    return std::exchange(waiting_, std::nullopt);
  }

  void Run(const std::stop_token& stop) {
    try {
      std::optional<VideoWriter> writer;
      while (const std::optional<Frame> frame = TakeNext(stop)) {
        if (!writer) writer.emplace(file_, frame->Size(), title_);
        if (writer->Write(*frame, frame->Time() - *Start())) held_->Sync();
      }
      if (writer) writer->Finish();
    } catch (const std::exception& error) {
      const std::scoped_lock lock(mutex_);
      failure_ = fmt::format("Recording to {} has stopped ({}). What it holds so far is safe.",
                             file_.string(), error.what());
      waiting_.reset();
      changed_.notify_all();
    }
  }

  const std::filesystem::path file_;
  const std::string title_;
  std::unique_ptr<platform::HeldFile>
      held_;  // Only to claim the name, and to push the file to the disk.

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Frame> waiting_;
  bool writing_ = false;
  std::optional<Seconds> start_;
  Seconds last_kept_;
  std::optional<std::string> failure_;

  std::jthread thread_;
};

Recorder::Recorder(const std::filesystem::path& file, const std::string& title)
    : writer_(std::make_unique<Writer>(file, title)) {}
Recorder::~Recorder() = default;

void Recorder::Add(const Frame& frame) { writer_->Add(frame); }
void Recorder::Drain() { writer_->Drain(); }
std::optional<Seconds> Recorder::Start() const { return writer_->Start(); }
std::optional<std::string> Recorder::Failure() const { return writer_->Failure(); }

}  // namespace umpire::vision
