#include "vision/tracking/several/clock_offset.h"

#include <algorithm>
#include <vector>

namespace umpire::vision {

std::optional<Seconds> ClockOffset(std::span<const PutDown> known, std::span<const PutDown> other,
                                   bool are_over) {
  // A camera alone may misplace a piece on a hill by this much, and time it late under an arm.
  constexpr Millimetres kSamePutting{15};
  constexpr Seconds kSameMoment{1};
  struct Vote {
    Seconds offset;
    double weight = 0;
  };
  std::vector<Vote> votes;
  for (const PutDown& a : known) {
    for (const PutDown& b : other) {
      if (a.piece == b.piece && Distance(a.at, b.at) < kSamePutting)
        votes.push_back({a.time - b.time, a.is_token ? 0.5 : 1});
    }
  }
  if (votes.empty()) return std::nullopt;
  std::ranges::sort(votes, {}, &Vote::offset);
  const auto near = [&](Seconds offset) {
    return std::span(std::ranges::lower_bound(votes, offset - kSameMoment, {}, &Vote::offset),
                     std::ranges::upper_bound(votes, offset + kSameMoment, {}, &Vote::offset));
  };
  const auto support = [&](const Vote& vote) {
    double sum = 0;
    for (const Vote& one : near(vote.offset)) sum += one.weight;
    return sum;
  };
  const Vote best = std::ranges::max(votes, {}, support);
  double rival = 0;
  for (const Vote& vote : votes) {
    if (Abs(vote.offset - best.offset) > 2 * kSameMoment) rival = std::max(rival, support(vote));
  }
  if (support(best) < rival + (are_over ? 0.5 : 2)) return std::nullopt;
  const std::span agreeing = near(best.offset);
  return (agreeing[agreeing.size() / 2].offset + agreeing[(agreeing.size() - 1) / 2].offset) / 2;
}

}  // namespace umpire::vision
