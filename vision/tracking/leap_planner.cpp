#include "vision/tracking/leap_planner.h"

#include <algorithm>

namespace umpire::vision {
namespace {

// Too short for a token to be put down, be seen to lie there, and be taken away again.
constexpr Seconds kLongestBlindLeap{2.6};
// Daylight changes little in this time.
constexpr Seconds kLongestCalmLeap{10};
// A look at a key frame costs as much as the frames of this time do.
constexpr Seconds kShortestWorthwhileLeap{0.6};

}  // namespace

bool LeapPlanner::MayHideAnAction(Seconds from, const Leap& leap) const {
  return leap.to > from + kLongestBlindLeap &&
         !(fewest_action_bytes_ && leap.busiest_bytes < 0.6 * *fewest_action_bytes_);
}

bool LeapPlanner::LooksBusy(const Leap& leap) const {
  return fewest_action_bytes_ &&
         leap.busiest_bytes > std::max(*fewest_action_bytes_, 1.5 * most_still_bytes_);
}

// A film with a constant bit rate is never calm, since its actions cost no more than its pauses.
bool LeapPlanner::IsCalm(const Leap& leap) const {
  return fewest_action_bytes_ && fewest_still_bytes_ &&
         leap.busiest_bytes <= std::min(0.5 * *fewest_action_bytes_, 1.3 * *fewest_still_bytes_);
}

std::vector<LeapPlanner::Leap> LeapPlanner::Plan(Seconds now, std::span<const Leap> ahead) const {
  // The bit rate may have risen for good, with the table as still as before.
  const bool distrusts_bit_rate = now > still_since_ + kLongestBlindLeap;
  const bool is_before_change = now < changed_at_;
  std::vector<Leap> plan;
  for (Seconds from = now; const Leap& leap : ahead) {
    const bool extends = !plan.empty() && !is_before_change && IsCalm(plan.back()) &&
                         IsCalm(leap) && leap.to <= from + kLongestCalmLeap;
    if (extends) {
      plan.back() = {leap.to, std::max(plan.back().busiest_bytes, leap.busiest_bytes)};
      continue;
    }
    if (!plan.empty()) from = plan.back().to;
    if (leap.to == changed_at_ || MayHideAnAction(from, leap) ||
        (LooksBusy(leap) && !distrusts_bit_rate))
      break;
    plan.push_back(leap);
  }
  if (!plan.empty() && plan.front().to < now + kShortestWorthwhileLeap) plan.clear();
  return plan;
}

void LeapPlanner::NoteAction(double busiest_bytes) {
  if (busiest_bytes > 0)
    fewest_action_bytes_ = std::min(busiest_bytes, fewest_action_bytes_.value_or(busiest_bytes));
}

void LeapPlanner::NoteMotion(Seconds now) {
  changed_at_.reset();
  still_since_ = now;
}

void LeapPlanner::NoteLeap(Seconds from, const Leap& leap) {
  const double bytes = leap.busiest_bytes;
  most_still_bytes_ = std::max(most_still_bytes_, bytes);
  if (leap.to >= from + 1_s)
    fewest_still_bytes_ = std::min(bytes, fewest_still_bytes_.value_or(bytes));
  still_since_ = leap.to;
}

}  // namespace umpire::vision
