#include "overlay/match/unit_panels.h"

#include <fmt/core.h>

#include "overlay/match/toolbar.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay {
namespace {

std::string ConditionOf(const MatchContext& context, UnitId unit) {
  const UnitState& now = context.state.units[unit];
  switch (now.status) {
    case UnitStatus::kReserve:
      return context.state.phase == Phase::kSetup ? "off the table" : "in reserve";
    case UnitStatus::kArrived:
      return now.arrival ? "at " + context.game.entry_points[now.arrival->entry].name : "arrived";
    case UnitStatus::kRemoved:
      return now.retired ? "retired" : "removed";
    case UnitStatus::kOnTable:
      break;
  }
  if (now.hidden) return "hidden";
  if (now.has_moved) return "has moved";
  return now.fortified ? "fortified" : "on the table";
}

void DrawUnitRow(const MatchContext& context, UnitId unit) {
  const WithId id(unit.index);
  const float width = ImGui::GetContentRegionAvail().x;
  if (ListRow(Ellipsized(context.game.units[unit].name, width * 0.6F), context.work.unit == unit)) {
    context.work.unit = unit;
    const UnitStatus status = context.state.units[unit].status;
    const bool waiting = status == UnitStatus::kReserve || status == UnitStatus::kArrived;
    // With no camera, a unit that is off the table comes straight to hand.
    if (waiting && context.view.kind == SessionKind::kMap) context.work.carry = {.unit = unit};
  }
  const WithFont small(Font::kSmall);
  const std::string condition = Ellipsized(ConditionOf(context, unit), width * 0.38F);
  DrawText(*ImGui::GetWindowDrawList(),
           ImGui::GetItemRectMax() - SizeOf(condition) - ImVec2(Px(6), Px(5)), colour::kMuted,
           condition);
}

}  // namespace

void DrawUnitList(const MatchContext& context) {
  const Game& game = context.game;
  if (game.units.empty()) return Hint("This game has no units.");
  std::vector<Owner> owners;
  for (const SideId side : game.sides.Ids()) owners.emplace_back(side);
  for (const NeutralId neutral : game.neutrals.Ids()) owners.emplace_back(neutral);
  for (const Owner owner : owners) {
    Emblem(game, owner);
    Text(NameOf(game, owner), ColourOf(game, owner), Font::kStrong);
    for (const UnitId unit : game.units.Ids()) {
      if (game.units[unit].owner == owner) DrawUnitRow(context, unit);
    }
    ImGui::Separator();
  }
}

void DrawUnitCard(const MatchContext& context, UnitId unit) {
  const Unit& about = context.game.units[unit];
  Emblem(context.game, context.now.AllegianceOf(unit));
  Paragraph(about.name, colour::kText, Font::kStrong);
  std::string facts =
      fmt::format("{} · {:g} {} · {}", about.type, about.points.value,
                  about.points.value == 1 ? "point" : "points", ConditionOf(context, unit));
  if (const std::optional<PlayerId> commander = context.state.units[unit].commander) {
    facts += " · under " + context.game.players[*commander].name;
  }
  Hint(facts);
  if (!context.InReplay()) {
    for (const UiCommand& command : CarryCommands(context)) {
      DrawCommandButton(command);
      ImGui::SameLine();
    }
    ImGui::NewLine();
  }
  for (const UiCommand& command : FormationCommands(context, unit)) {
    if (command.label != "Line") ImGui::SameLine();
    DrawCommandButton(command);
  }
  ImGui::Separator();
}

}  // namespace umpire::overlay
