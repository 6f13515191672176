#include "session/referee.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "record/actions_file.h"
#include "record/ruling_lines.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::session {
namespace {

// How much video may go by before the match is told, when there is no ruling to write.
constexpr Seconds kUnsavedVideo{30};

}  // namespace

Referee::Referee(OpenedMatch opened, Listener listener)
    : opened_(std::move(opened)),
      listener_(std::move(listener)),
      dice_(SeededDice(opened_.seed)),
      interpreter_(*this, std::move(opened_.typed)),
      read_until_(opened_.file ? opened_.file->ReadUntil() : 0_s),
      save_due_(read_until_ + kUnsavedVideo) {}

void Referee::SetCurrentFrame(std::size_t camera, const vision::Frame& frame,
                              const std::shared_ptr<const calibration::Camera>& pose) {
  if (opened_.file) picture_.Show(camera, frame, pose);
}

void Referee::SetPose(std::size_t camera, const std::shared_ptr<const calibration::Camera>& pose,
                      Seconds since) {
  if (opened_.file && pose && pose != std::exchange(poses_[camera], pose)) {
    unsaved_cameras_.push_back({since, calibration::ToBytes(*pose), camera});
  }
}

void Referee::SetRelief(const calibration::Relief& relief) {
  if (opened_.file && relief.Revision() != std::exchange(relief_revision_, relief.Revision()))
    unsaved_relief_ = ToBytes(relief);
}

void Referee::Read(const TableEvent& event, Seconds seen_at) {
  interpreter_.Read(event);
  read_until_ = std::max(read_until_, seen_at);
}

void Referee::AdvanceTo(Seconds time) {
  interpreter_.AdvanceTo(time);
  read_until_ = std::max(read_until_, time);
}

void Referee::Do(Command command, std::optional<Seconds> time) {
  interpreter_.FlushHeldUnit();
  Append({.command = std::move(command), .time = time});
}

void Referee::Close(Seconds time) {
  interpreter_.FlushHeldUnit();
  read_until_ = std::max(read_until_, time);
  save_due_ = read_until_;
}

void Referee::Commit() {
  record::Match* file = File();
  for (; !unsaved_cameras_.empty(); unsaved_cameras_.pop_back()) {
    file->AddCameraPose(unsaved_cameras_.back());
  }
  if (!unsaved_relief_.empty()) file->ReplaceRelief(unsaved_relief_);
  unsaved_relief_.clear();
  if (unsaved_.empty() && read_until_ >= save_due_) unsaved_.emplace_back();
  while (!unsaved_.empty()) {
    if (file != nullptr) {
      if (unsaved_.front().game) file->ReplaceGame(*unsaved_.front().game);
      file->Append(unsaved_.front().steps, read_until_);
    }
    save_due_ = read_until_ + kUnsavedVideo;
    const Batch saved = std::move(unsaved_.front());
    unsaved_.pop_front();
    for (const record::StepToKeep& step : saved.steps) listener_.on_ruling(step.ruling);
  }
}

std::vector<Step> Referee::Uncommitted() const {
  std::vector<Step> steps;
  for (const Batch& batch : unsaved_) {
    std::ranges::transform(batch.steps, std::back_inserter(steps), &record::StepToKeep::step);
  }
  return steps;
}

// One step that makes no sense, in hours of video, must not end the match.
void Referee::Take(Step step) {
  const std::string what =
      fmt::format("`{}` at {}", NameOf(step.command), FormatClock(step.time.value_or(read_until_)));
  try {
    Append(std::move(step));
  } catch (const InputError& error) {
    Mention(fmt::format("The {} was left out. {}", what, error.what()));
  }
}

void Referee::AmendGame(Game game) {
  opened_.history.ReplaceGame(game);
  if (unsaved_.empty() || !unsaved_.back().steps.empty()) unsaved_.emplace_back();
  unsaved_.back().game = std::move(game);
}

void Referee::Append(Step step) {
  // A step that the match would refuse must not be played, or it would hold up all that follow.
  const Game& game = GetHistory().GetGame();
  static_cast<void>(record::ParseStep(record::StepToText(step, game), game));
  const Appended appended = opened_.history.Append(std::move(step), dice_);
  if (unsaved_.empty()) unsaved_.emplace_back();
  unsaved_.back().steps.push_back(
      {.number = appended.ruling.step,
       .step = GetHistory().StepAt(appended.ruling.step),
       .ruling = record::LatestRulingJson(GetHistory(), appended.changed),
       .picture = picture_.Jpeg(GetHistory().GetGame().table)});
}

}  // namespace umpire::session
