// The match at one moment, as one viewer may know it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "rules/game/march/counters.h"
#include "rules/game/model/action.h"
#include "rules/game/model/state.h"
#include "rules/game/sets/marks.h"
#include "rules/rulings/ruling.h"
#include "session/view/viewer.h"

namespace umpire {
class History;
}

namespace umpire::session {

struct LoggedStep {
  Ruling ruling;                 // As it was last judged.
  std::optional<Action> action;  // None for step 0, and for a correction other than `insert`.
  bool stands = true;            // It has not been undone or struck out.
};

struct CounterView {
  CounterFace face;
  std::vector<EntryId> steering;  // Where the viewer may steer it.
};

// A counter that is not the viewer's side's has its public label for a name, holds no units, and is
// no dummy: only its face says what it has declared (rule A9).
struct Situation {
  Game game;
  MatchState state;
  IdVector<Counter, CounterView> counters;
  std::vector<CounterId> to_march;     // Those that roll in the next march turn, in order.
  std::vector<LoggedStep> log;         // Of the whole match, by step number.
  std::vector<StepNumber> steps;       // That stand, up to this moment, in the order of play.
  std::optional<StepNumber> upcoming;  // The one after them, when this moment is in the past.
  std::size_t round_begins = 0;        // The place in `steps` of this round's first.
  std::vector<StepNumber> faults;      // Moves of this segment that stand illegal or close.
  std::vector<StepNumber> open_fouls;  // Of any segment: neither put right nor allowed.
  std::vector<std::string> reminders;
  std::vector<sets::TableMark> marks;  // A rule set's zones, objectives and links.
  bool may_undo = false;
  bool may_premeasure = false;  // Distances may be shown before a move is made.

  [[nodiscard]] const Ruling& RulingAt(StepNumber step) const { return log.at(step).ruling; }
  // Null if the step holds none.
  [[nodiscard]] const Action* ActionAt(StepNumber step) const;
  // The newest step of the log; and the last so far in the order of play, or 0.
  [[nodiscard]] StepNumber LastStep() const { return log.size() - 1; }
  [[nodiscard]] StepNumber Latest() const { return steps.empty() ? 0 : steps.back(); }
  // The last ruling so far that put this unit somewhere, or null.
  [[nodiscard]] const Ruling* LastPlacing(UnitId unit) const;
  // The units with a base within `reach` of `point`, in the game's order; and the nearest of them.
  [[nodiscard]] std::vector<UnitId> UnitsWithin(TablePoint point, Millimetres reach) const;
  [[nodiscard]] std::optional<UnitId> UnitNear(TablePoint point, Millimetres reach) const;
  // Its side, or its neutral power while that has joined none.
  [[nodiscard]] Owner AllegianceOf(UnitId unit) const;
  // The chess clock: how long each side has had the turn, up to `time` on the match's clock.
  [[nodiscard]] IdVector<Side, Seconds> TimeTaken(Seconds time) const;
  [[nodiscard]] std::optional<SideId> SideToMove() const;
};

// After the step `shown`, in the play as it has been corrected; or now, when there is none.
[[nodiscard]] Situation SituationOf(const History& history, std::optional<StepNumber> shown,
                                    Viewer viewer);

// The place in PlayOrder of the step that opened `round`; its size if play never got so far.
[[nodiscard]] std::size_t OpeningOfRound(const History& history, int round);

}  // namespace umpire::session
