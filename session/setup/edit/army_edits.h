// Changes to the armies. Each leaves a valid game valid.
#pragma once

#include <set>
#include <string>
#include <string_view>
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

// New bases are like the last, and follow the unit's marker with none of their own.
void SetBaseCount(Game& game, UnitId unit, std::size_t count);

// The next three put what they add in place of the owner's units, if those are still as a new game
// made them; and any other such units give up their markers' numbers to it.

// As record::ParseTypedUnit reads the line, and throws.
void AddTypedUnit(Game& game, Owner owner, std::string_view line);

// A unit for a marker that is under the camera. A unit whose marker is among `in_view` stays.
void AddSeenUnit(Game& game, Owner owner, MarkerId marker, const std::set<MarkerId>& in_view);

struct Muster {
  std::vector<std::string> warnings;  // The list's, and one for each change.
  std::vector<UnitId> units;
  // Of an army file: the markers that serve as they are printed, and the spares that take the place
  // of those that clashed.
  std::set<MarkerId> kept, spares;
};
// Names and markers that are taken are changed. A unit with no marker gets one, from `first` on.
[[nodiscard]] Muster AddArmyList(Game& game, Owner owner, record::ArmyList list, MarkerId first);

}  // namespace umpire::session
