#include "vision/sources/recording.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "rules/vocabulary/input_error.h"
#include "vision/sources/file_reader.h"

namespace umpire::vision {

struct Recording::State {
  std::vector<RecordingPart> parts;
  std::vector<Clip> clips;
  std::size_t clip = 0;
  std::optional<FileReader> reader;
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
    reader.emplace(clips[clip]);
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

Recording::Recording() : state_(std::make_unique<State>()) {}

Recording::Recording(const std::vector<std::filesystem::path>& files) : Recording() {
  if (files.empty()) throw InputError("No video was given. Name at least one video file.");
  for (const std::filesystem::path& file : files) state_->Add(file, std::nullopt);
}

Recording Recording::OfParts(const std::vector<RecordingPart>& parts) {
  if (parts.empty()) throw InputError("No video was given. Name at least one video file.");
  Recording recording;
  for (const RecordingPart& part : parts) recording.state_->Add(part.file, part.start);
  std::ranges::stable_sort(recording.state_->parts, {}, &RecordingPart::start);
  std::ranges::stable_sort(recording.state_->clips, {}, &Clip::start);
  return recording;
}

Recording::Recording(Recording&&) noexcept = default;
Recording& Recording::operator=(Recording&&) noexcept = default;
Recording::~Recording() = default;

const std::vector<RecordingPart>& Recording::Parts() const { return state_->parts; }
const std::vector<Clip>& Recording::Clips() const { return state_->clips; }

Seconds Recording::Duration() const { return Parts().back().start + Parts().back().duration; }

std::optional<Frame> Recording::Next() {
  State& state = *state_;
  if (state.ahead.empty() && !state.ReadAhead()) return std::nullopt;
  state.last = std::move(state.ahead.front());
  state.ahead.pop_front();
  return state.last;
}

void Recording::Seek(Seconds time) {
  State& state = *state_;
  time += 1e-6_s;  // So that a frame's own time finds it, however it was rounded.
  if (state.last) state.ahead.push_front(*std::exchange(state.last, std::nullopt));
  const bool is_near = !state.ahead.empty() && time >= state.ahead.front().Time() &&
                       time < state.ahead.back().Time() + 1_s;
  if (!is_near) state.Jump(time);
  while (state.ahead.size() > 1 || state.ReadAhead()) {
    if (state.ahead.size() < 2) continue;
    if (state.ahead[1].Time() > time) return;
    state.ahead.pop_front();
  }
}

std::vector<std::string> Recording::TakeWarnings() { return std::exchange(state_->warnings, {}); }

}  // namespace umpire::vision
