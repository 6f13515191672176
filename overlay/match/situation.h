// The match at the moment that is on screen, worked out once for all the panels.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/history/history.h"

namespace umpire::overlay {

// It never changes, so background work may share it.
struct Situation {
  // After `shown_step` in the play as corrected; or now, when there is none.
  Situation(std::shared_ptr<const History> whole, std::optional<StepNumber> shown_step);

  // The last step so far in the order of play; 0 before any.
  [[nodiscard]] StepNumber Latest() const { return steps.empty() ? 0 : steps.back(); }
  // The last ruling so far that put this unit somewhere, or null.
  [[nodiscard]] const Ruling* LastPlacing(UnitId unit) const;
  // The unit under `point`, else the nearest within `reach`.
  [[nodiscard]] std::optional<UnitId> UnitNear(TablePoint point, Millimetres reach) const;
  // Its side, or its neutral power while that has joined none.
  [[nodiscard]] Owner AllegianceOf(UnitId unit) const;
  [[nodiscard]] std::optional<SideId> SideToMove() const;

  std::shared_ptr<const History> history;
  const Game& game;
  std::optional<StepNumber> shown;
  MatchState state;
  std::vector<StepNumber> steps;       // That stand, up to this moment, in the order of play.
  std::optional<StepNumber> upcoming;  // The one after them, when this moment is in the past.
  std::size_t round_begins = 0;        // The place in `steps` of this round's first.
  std::vector<StepNumber> faults;      // Moves of this segment that stand illegal or close.
  std::vector<std::string> reminders;
};

// The place in PlayOrder of the step that opened `round`; its size if play never got so far.
[[nodiscard]] std::size_t OpeningOfRound(const History& history, int round);

}  // namespace umpire::overlay
