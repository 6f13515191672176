// Choosing the game, and the zones and objectives that a rule set has.
#pragma once

#include <optional>
#include <string>

#include "rules/game/model/game.h"

namespace umpire::session {

// Takes up a shipped set with its usual table and zones, or with an empty name the first game.
// What the chosen game has no use for is taken out.
void ChooseRuleSet(Game& game, const std::string& name);

// A strip along each side's own edge; none for a depth of 0.
[[nodiscard]] std::vector<DeploymentArea> EdgeZones(const Game& game, Millimetres depth);
// None unless the game's zones are such strips.
[[nodiscard]] std::optional<Millimetres> DepthOfEdgeZones(const Game& game);

void AddObjective(Game& game);

}  // namespace umpire::session
