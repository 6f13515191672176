#include "session/setup/edit/rule_set_edits.h"

#include <array>
#include <cmath>

#include "record/rule_set_file.h"
#include "session/setup/edit/game_edit.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/table_edits.h"

namespace umpire::session {

void ChooseRuleSet(Game& game, const std::string& name) {
  const RuleSet* set = record::FindShippedSet(name);
  game.rules.set = set != nullptr ? std::optional(*set) : std::nullopt;
  game.rules.sequence =
      set != nullptr && set->turns == TurnOrder::kFree ? Sequence::kFree : Sequence::kBaton;
  game.zones.clear();
  if (set == nullptr || !set->objectives) game.objectives.clear();
  if (set == nullptr) {
    for (const SideId side : game.entry_points.empty() ? game.sides.Ids() : std::vector<SideId>())
      game.entry_points[AddRoad(game, game.sides[side].edge, 0.5)].side = side;
    return;
  }
  game = Edited(Edited(game, edit::UseMarch{false}), edit::SetNeutralCount{0});
  while (!game.entry_points.empty()) RemoveEntryPoint(game, EntryId{0});
  game.tokens.impacts.clear();
  if (!set->tables.empty()) {
    const TableVector size = set->tables.front();
    SetDisplay(game, Abs(size.x - kInch * std::round(size.x / kInch)) < 0.01_mm
                         ? DisplayUnit::kInches
                         : DisplayUnit::kMillimetres);
    ResizeTable(game, {size.x, size.y});
  }
  game.zones = EdgeZones(game, set->zone_depth.value_or(0_mm));
}

std::vector<DeploymentArea> EdgeZones(const Game& game, Millimetres depth) {
  std::vector<DeploymentArea> zones;
  for (const SideId side : depth > 0_mm ? game.sides.Ids() : std::vector<SideId>()) {
    TablePoint low, high{game.table.width, game.table.depth};
    const Edge edge = game.sides[side].edge;
    if (edge == Edge::kSouth) high.y = depth;
    if (edge == Edge::kWest) high.x = depth;
    if (edge == Edge::kNorth) low.y = high.y - depth;
    if (edge == Edge::kEast) low.x = high.x - depth;
    zones.push_back({side, {low, {high.x, low.y}, high, {low.x, high.y}}});
  }
  return zones;
}

std::optional<Millimetres> DepthOfEdgeZones(const Game& game) {
  if (game.zones.empty()) return 0_mm;
  for (const DeploymentArea& zone : game.zones) {
    if (zone.outline.size() != 4) return std::nullopt;
    const TableVector size = zone.outline[2] - zone.outline[0];
    for (const Millimetres depth : {size.x, size.y}) {
      if (game.zones == EdgeZones(game, depth)) return depth;
    }
  }
  return std::nullopt;
}

void AddObjective(Game& game) {
  constexpr std::array kAcross{0.5, 0.25, 0.75, 0.1, 0.9};
  const double across = kAcross.at(game.objectives.size() % kAcross.size());
  game.objectives.Add(
      {.name = NumberedName("Objective", NamesOf(game.objectives)),
       .at = SnapToTable(game.table, {game.table.width * across, game.table.depth / 2}),
       .diameter = 40_mm});
}

}  // namespace umpire::session
