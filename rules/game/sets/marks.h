// A rule set's measurements as lines on the table, for every screen and the report to draw.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/game/model/state.h"

namespace umpire::sets {

struct TableMark {
  enum class Kind { kZone, kObjective, kRing, kKeepOut, kLink, kBrokenLink };
  Kind kind = Kind::kZone;
  Outline points;
  std::string label;                // It may be empty.
  std::optional<SideId> side;       // Whose colour it has.
  std::optional<std::size_t> base;  // Of a ring that is one base's, and not the whole unit's.

  [[nodiscard]] bool IsLine() const { return kind == Kind::kLink || kind == Kind::kBrokenLink; }
};

[[nodiscard]] std::vector<TableMark> ZoneMarks(const Game& game);

// Zones until the start, objectives, and each unit's links. Empty without a rule set.
[[nodiscard]] std::vector<TableMark> StandingMarks(const Game& game, const MatchState& state);

// For a unit that moves from `from`: a ring for each kind of move that may start there, the
// distances that it must keep, and the threat zones and arcs of others.
[[nodiscard]] std::vector<TableMark> MarksForMove(const Game& game, const MatchState& state,
                                                  UnitId unit, const UnitPoses& from);

}  // namespace umpire::sets
