// Rules M1 to M6 on one move, with its doubt. It knows nothing of whose Turn it is.
#pragma once

#include "rules/movement/surroundings.h"
#include "rules/rulings/ruling.h"

namespace umpire::movement {

struct MoveToJudge {
  UnitPoses from, to;
  std::optional<std::vector<TablePoint>> via;
  Millimetres plus_minus;
  bool phase_unknown = false;
};

struct JudgedMove {
  std::vector<Finding> findings, notes;
  std::vector<TablePoint> path;  // With both ends.
  Millimetres length;
  std::optional<Remedy> remedy;  // If it has findings.
};

[[nodiscard]] JudgedMove JudgeMove(const MoveContext& context, const MoveToJudge& move);

// Makes one list of the findings under three readings of the measurements: as measured, at their
// worst for the mover, and at their best. Those that do not hold at best are in doubt.
[[nodiscard]] std::vector<Finding> WeighDoubt(std::vector<Finding> measured,
                                              const std::vector<Finding>& at_worst,
                                              const std::vector<Finding>& at_best,
                                              std::string_view reason);

// Whether a base of the mover, or of any unit that a finding names, was assumed and not seen.
[[nodiscard]] bool RestsOnAssumedBases(const MoveContext& context, const UnitPoses& mover,
                                       const std::vector<Finding>& findings);

constexpr std::string_view kAssumedBaseReason = "if a base that was not seen is where it is drawn";
constexpr std::string_view kAssumedBaseText =
    "This hangs on a base that was not seen: look at the table.";

// The finding's fault, with another remedy than its own.
[[nodiscard]] Remedy RemedyInWords(const Finding& fault, std::string_view what_to_do,
                                   const UnitPoses& poses);

// The waypoints of a path that has both ends.
[[nodiscard]] geometry::Chain ViaOf(const std::vector<TablePoint>& path);

}  // namespace umpire::movement
