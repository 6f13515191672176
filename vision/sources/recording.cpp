#include "vision/sources/recording.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "rules/vocabulary/input_error.h"
#include "vision/sources/clip_reader.h"

namespace umpire::vision {

struct Recording::Impl {
  std::vector<RecordingPart> parts;
  std::vector<Clip> clips;
  std::size_t clip = 0;
  DecodeFor purpose = DecodeFor::kThroughput;
  std::optional<ClipReader> reader;
  std::optional<Frame> last;  // What Next() last gave, if `ahead` follows straight on from it.
  std::deque<Frame> ahead;
  std::set<std::string> warned;
  std::vector<std::string> warnings;

  void Add(const std::filesystem::path& file, std::optional<Seconds> start) {
    const Seconds follows = parts.empty() ? 0_s : parts.back().start + parts.back().duration;
    const std::vector<Clip> found = FindClips(file, start.value_or(follows));
    parts.push_back({file, found.front().start, found.back().End() - found.front().start});
    clips.insert(clips.end(), found.begin(), found.end());
  }

  void OpenClip(std::size_t index) {
    reader.reset();
    clip = index;
    reader.emplace(clips[clip], 0_s, purpose);
  }

  void Warn(const std::string& warning) {
    if (warned.insert(warning).second) warnings.push_back(warning);
  }

  // Returns false at the end of the last clip.
  bool ReadAhead() {
    if (!reader) OpenClip(clip);
    while (true) {
      std::optional<Frame> frame = reader->Next();
      for (const std::string& warning : reader->TakeWarnings()) Warn(warning);
      if (const auto why = frame ? std::nullopt : reader->WhyEndedEarly()) Warn(*why);
      const bool is_last = clip + 1 == clips.size();
      if (frame && (is_last || frame->Time() < clips[clip + 1].start)) {
        ahead.push_back(std::move(*frame));
        return true;
      }
      if (is_last) return false;
      OpenClip(clip + 1);
    }
  }

  void Jump(Seconds time) {
    std::size_t index = 0;
    while (index + 1 < clips.size() && clips[index + 1].start <= time) ++index;
    if (!reader || index != clip) OpenClip(index);
    ahead.clear();
    try {
      reader->SeekBefore(std::min(time, clips[index].End()));
    } catch (const InputError&) {
      reader.reset();  // Its file could not be opened again.
      throw;
    }
  }
};

Recording::Recording() : impl_(std::make_unique<Impl>()) {}

Recording::Recording(const std::vector<std::filesystem::path>& files) : Recording() {
  if (files.empty()) throw InputError("No video was given. Name at least one video file.");
  for (const std::filesystem::path& file : files) impl_->Add(file, std::nullopt);
}

Recording Recording::OfParts(const std::vector<RecordingPart>& parts) {
  if (parts.empty()) throw InputError("No video was given. Name at least one video file.");
  Recording recording;
  for (const RecordingPart& part : parts) recording.impl_->Add(part.file, part.start);
  std::ranges::stable_sort(recording.impl_->parts, {}, &RecordingPart::start);
  std::ranges::stable_sort(recording.impl_->clips, {}, &Clip::start);
  return recording;
}

Recording::Recording(Recording&&) noexcept = default;
Recording& Recording::operator=(Recording&&) noexcept = default;
Recording::~Recording() = default;

void Recording::ExpectLivePace() { impl_->purpose = DecodeFor::kLive; }

const std::vector<RecordingPart>& Recording::Parts() const { return impl_->parts; }
const std::vector<Clip>& Recording::Clips() const { return impl_->clips; }

Seconds Recording::Duration() const { return Parts().back().start + Parts().back().duration; }

std::optional<Frame> Recording::Next() {
  Impl& impl = *impl_;
  if (impl.ahead.empty() && !impl.ReadAhead()) return std::nullopt;
  impl.last = std::move(impl.ahead.front());
  impl.ahead.pop_front();
  return impl.last;
}

void Recording::Seek(Seconds time) {
  Impl& impl = *impl_;
  time += 1e-6_s;  // So that a frame's own time finds it, however it was rounded.
  if (impl.last) impl.ahead.push_front(*std::exchange(impl.last, std::nullopt));
  const bool is_near = !impl.ahead.empty() && time >= impl.ahead.front().Time() &&
                       time < impl.ahead.back().Time() + 1_s;
  if (!is_near) impl.Jump(time);
  while (impl.ahead.size() > 1 || impl.ReadAhead()) {
    if (impl.ahead.size() < 2) continue;
    if (impl.ahead[1].Time() > time) return;
    impl.ahead.pop_front();
  }
}

std::vector<std::string> Recording::TakeWarnings() { return std::exchange(impl_->warnings, {}); }

}  // namespace umpire::vision
