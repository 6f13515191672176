// Chooses the key frames by which a film of a still table is crossed.
//
// Between two key frames that look alike, a token may have come and gone. That needs time, and
// would have raised the bit rate about as much as the smallest action so far did.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vision/sources/clip_reader.h"

namespace umpire::vision {

class LeapPlanner {
 public:
  using Leap = ClipReader::Leap;

  // The key frames that are worth a look, for as long as each shows no change. `ahead` is as
  // ClipReader::LeapsAhead gives it, after the frame at `now`.
  [[nodiscard]] std::vector<Leap> Plan(Seconds now, std::span<const Leap> ahead) const;

  void NoteAction(double busiest_bytes);
  void NoteMotion(Seconds now);
  void NoteLeap(Seconds from, const Leap& leap);
  void NoteChangeAt(Seconds key_time) { changed_at_ = key_time; }

 private:
  [[nodiscard]] bool MayHideAnAction(Seconds from, const Leap& leap) const;
  [[nodiscard]] bool LooksBusy(const Leap& leap) const;
  [[nodiscard]] bool IsCalm(const Leap& leap) const;

  std::optional<double> fewest_action_bytes_, fewest_still_bytes_;
  double most_still_bytes_ = 0;
  std::optional<Seconds> changed_at_;
  Seconds still_since_;  // As seen frame by frame.
};

}  // namespace umpire::vision
