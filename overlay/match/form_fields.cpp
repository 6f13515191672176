#include "overlay/match/form_fields.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay {

bool Form::PickName(std::string_view label, std::size_t& index,
                    const std::vector<std::string>& names) {
  return Choice(label, index, names);
}

void Form::Units(std::string_view label, std::vector<UnitId>& units, bool needed) {
  const WithId id(std::hash<std::string_view>()(label));
  std::optional<UnitId> added = needed ? clicked_unit : std::nullopt;
  Pick(label, added, game.units, "Add a unit");
  if (added && std::ranges::count(units, *added) == 0) units.push_back(*added);
  std::optional<UnitId> dropped;
  for (const UnitId unit : units) {
    const WithId chip(unit.index);
    const std::string words = game.units[unit].name + "  ×";
    if (unit != units.front()) SameLineIfRoom(ButtonWidth(words));
    if (Button(words, {.tooltip = "Leave it out"})) dropped = unit;
  }
  if (dropped) std::erase(units, *dropped);
  if (needed && units.empty()) missing = "Add a unit, from the list or by a click on the table.";
}

void Form::Bases(UnitId unit, std::vector<std::size_t>& bases) {
  const std::vector<std::size_t> left = BasesLeft(game, state, unit);
  std::erase_if(bases, [&](std::size_t base) { return std::ranges::count(left, base) == 0; });
  if (left.size() < 2) return;
  Hint("The whole unit, or only these bases:");
  for (const std::size_t base : left) {
    const std::string words = fmt::format("Base {}", base + 1);
    const bool chosen = std::ranges::count(bases, base) > 0;
    if (base != left.front()) SameLineIfRoom(ButtonWidth(words));
    if (!Button(words, {.primary = chosen})) continue;
    if (std::erase(bases, base) == 0) bases.insert(std::ranges::lower_bound(bases, base), base);
  }
}

bool Form::Point(std::string_view label, TablePoint& point) {
  constexpr Millimetres kFarOff = -10000_mm;
  Hint(fmt::format("{}: click on the table, or type it.", label));
  if (click) point = *click;
  const bool east = LengthField("From the west", point.x, game.display, kFarOff);
  const bool north = LengthField("From the south", point.y, game.display, kFarOff);
  return east || north || click;
}

void Form::Where(UnitId& unit, Placement& placement) {
  if (Pick("Unit", unit, game.units)) {
    placement = {.at = placement.bases.empty() ? placement.at : placement.bases.front().at};
  }
  const UnitPoses& poses = state.units[unit].poses;
  const Degrees facing = poses.empty() ? 0_deg : poses.front().pose.facing;
  const Pose was = placement.bases.empty() ? Pose{placement.at, placement.facing.value_or(facing)}
                                           : placement.bases.front();
  Pose lead = was;
  Point("Where it stands", lead.at);
  NumberField("Facing", lead.facing.value, -360, 360);
  if (lead == was) return;
  for (Pose& pose : placement.bases) pose = MoveRigidlyWith(pose, was, lead);
  if (!placement.bases.empty()) return;
  placement.at = lead.at;
  placement.facing = Bearing(lead.facing);
}

void Form::OneDie(std::string_view label, std::optional<Die>& die) {
  Paragraph(label, colour::kMuted);
  std::size_t face = die ? die->face : 0;
  if (!SegmentedControl(fmt::format("##{}", label), face,
                        {"Roll it", "1", "2", "3", "4", "5", "6"}))
    return;
  die = face == 0 ? std::nullopt : std::optional(Die{static_cast<int>(face)});
}

void Form::ChanceFields(action::Chance& chance) {
  std::size_t way = 0;
  if (chance.succeeds) way = *chance.succeeds ? 1 : 2;
  SegmentedControl("##Outcome", way, {"By a die", "It succeeds", "It fails"});
  chance.succeeds = way == 0 ? std::nullopt : std::optional(way == 1);
  if (chance.succeeds) return chance.die.reset();
  auto strength = static_cast<std::size_t>(chance.strength);
  Choice("Strength", strength,
         {"Very strong, 2+", "Strong, 3+", "Average, 4+", "Weak, 5+", "Very weak, 6", "Absurd"});
  chance.strength = static_cast<Strength>(strength);
  OneDie("Die", chance.die);
}

}  // namespace umpire::overlay
