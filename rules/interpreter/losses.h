// What it means when bases are taken off the table, and how that is taken back.
#pragma once

#include <vector>

#include "rules/game/model/action.h"
#include "rules/game/model/state.h"

namespace umpire {

class History;

// Where an impact token was put down.
struct Impact {
  ImpactToken token;
  TablePoint at;
};

// Whether `bases` are all that the camera could see of the unit, so that the rest went with them.
[[nodiscard]] bool IsWholeUnit(const Game& game, const MatchState& state, UnitId unit,
                               const std::vector<std::size_t>& bases);

// Casualties of the latest impact that reaches them; else a guess at fire on a neutral; else the
// retiring of a unit whose side owes; else a plain removal. Empty `bases` is the whole unit.
[[nodiscard]] Action ExplainLoss(const Game& game, const MatchState& state, UnitId unit,
                                 const std::vector<std::size_t>& bases,
                                 const std::vector<Impact>& impacts);

// The standing step in which the camera saw that base taken off, if there is one.
[[nodiscard]] std::optional<StepNumber> StepThatTookOff(const History& history, BaseRef base);

// A loss that the camera saw is a `retire` only while the side owes a penalty. Once an earlier one
// has been withdrawn, this gives the first that no longer agrees with that, put right.
[[nodiscard]] std::optional<correction::Change> NextLossToReinterpret(const History& history);

// `undo` where that would take back this very step, and otherwise `strike`.
[[nodiscard]] Command UndoOrStrike(const History& history, StepNumber step);

}  // namespace umpire
