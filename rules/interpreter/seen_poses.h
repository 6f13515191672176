// From the bases of a unit that the camera sees to where the whole unit stands.
#pragma once

#include <vector>

#include "rules/game/model/action.h"
#include "rules/game/model/state.h"
#include "rules/table/table_event.h"

namespace umpire {

// In one of the table's parking outlines.
[[nodiscard]] bool IsParked(const Table& table, TablePoint point);

// Parked, or wholly beyond the table's edge.
[[nodiscard]] bool IsOutOfPlay(const Table& table, const Base& base, Pose pose);

// Whether any part of the base has gone further from `before` than the tolerance, and than the
// doubt in what was seen.
[[nodiscard]] bool HasShifted(const Game& game, UnitId unit, const SeenBase& seen, Pose before);

// Null if `poses` lacks that base.
[[nodiscard]] const PlacedBase* FindBase(const UnitPoses& poses, std::size_t base);

// Places every base that the unit still has. One that is not among `seen`, which must hold at least
// one of them, keeps its place beside the nearest that is, and is marked as assumed.
[[nodiscard]] Placement PlacementOf(const Game& game, const MatchState& state, UnitId unit,
                                    const std::vector<SeenBase>& seen);

}  // namespace umpire
