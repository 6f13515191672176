#include "rules/history/open_fouls.h"

#include <algorithm>

namespace umpire {
namespace {

bool StandsAt(const Ruling& later, const std::vector<Pose>& place, Millimetres tolerance) {
  const Millimetres slack = tolerance + later.plus_minus.value_or(0_mm);
  return std::ranges::equal(later.poses, place,
                            [&](Pose a, Pose b) { return Distance(a.at, b.at) <= slack; });
}

// A move that is made afresh takes the old one's place, and may be a foul in its turn.
bool Supersedes(const Ruling& later, const Ruling& foul, Millimetres tolerance) {
  return later.action == action::Place::kName || later.began == foul.began ||
         StandsAt(later, foul.began, tolerance) ||
         (foul.remedy && StandsAt(later, foul.remedy->poses, tolerance));
}

}  // namespace

std::vector<StepNumber> OpenFouls(const History& history, const std::vector<StepNumber>& steps,
                                  const MatchState& state) {
  std::vector<StepNumber> open;
  for (const StepNumber step : steps) {
    const Ruling& ruling = history.RulingAt(step);
    if (!ruling.unit || !ruling.pose || FindRule(ruling, Rule::kGameOver) != nullptr) continue;
    std::erase_if(open, [&](StepNumber earlier) {
      const Ruling& foul = history.RulingAt(earlier);
      return foul.unit == ruling.unit &&
             Supersedes(ruling, foul, history.GetGame().rules.tolerance);
    });
    if (ruling.verdict == Verdict::kIllegal && !state.units[*ruling.unit].poses.empty()) {
      open.push_back(step);
    }
  }
  return open;
}

}  // namespace umpire
