// Changes to the armies. Each leaves a valid game valid.
#pragma once

#include <string>
#include <vector>

#include "record/army_list.h"
#include "rules/game/model/game.h"

namespace umpire::session {

[[nodiscard]] std::vector<UnitId> UnitsOf(const Game& game, Owner owner);

// The three usual types, then any other that a unit or a feature names.
[[nodiscard]] std::vector<std::string> UnitTypes(const Game& game);

// The usual sizes, with no markers.
[[nodiscard]] const std::vector<Base>& BasePresets();

// As ParseBase reads it: "60 × 40 mm", "32 mm round".
[[nodiscard]] std::string DescribeBase(const Base& base);

// A new unit with markers of its own. It is like the owner's last, if he has one.
UnitId AddUnit(Game& game, Owner owner);

// A counter that held only this unit goes too.
void RemoveUnit(Game& game, UnitId unit);

// New bases are like the last, and have a marker if that has.
void SetBaseCount(Game& game, UnitId unit, std::size_t count);

// Adds a list's units, in place of the owner's if those are still as a new game made them. Names
// and markers that are taken are changed. Returns the list's warnings, and one for each change.
[[nodiscard]] std::vector<std::string> AddArmyList(Game& game, Owner owner, record::ArmyList list);

}  // namespace umpire::session
