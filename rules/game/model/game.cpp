#include "rules/game/model/game.h"

#include <algorithm>
#include <set>

#include "rules/table/mount.h"
#include "rules/vocabulary/overloaded.h"
#include "rules/vocabulary/words.h"

namespace umpire {

Game BareGame(Millimetres width, Millimetres depth) {
  Game game;
  game.table.width = width;
  game.table.depth = depth;
  for (const Side& side : {Side{"Blue", Edge::kSouth}, Side{"Red", Edge::kNorth}}) {
    game.players.Add({.name = side.name, .owner = game.sides.Add(side)});
  }
  return game;
}

Millimetres CriticalDistance(const Game& game) {
  if (game.rules.critical_distance) return *game.rules.critical_distance;
  Millimetres longest = (game.table.width + game.table.depth) / 10;
  for (const Unit& unit : game.units) longest = std::max(longest, unit.range);
  return longest;
}

std::string SourceOfCriticalDistance(const Game& game) {
  if (game.rules.critical_distance) return "the Critical Distance, set in the game file";
  const auto unit = std::ranges::find(game.units, CriticalDistance(game), &Unit::range);
  if (unit != game.units.end())
    return fmt::format("the Critical Distance, from the range of {}", unit->name);
  return "the Critical Distance, a tenth of the table's width plus its depth";
}

std::optional<Millimetres> MoveOf(const Game& game, UnitId id) {
  const Unit& unit = game.units[id];
  if (unit.move) return unit.move->For(unit.bases.front());
  for (const MovesByType* moves :
       {&game.rules.move, game.rules.set ? &game.rules.set->move : nullptr}) {
    if (moves == nullptr) continue;
    const auto found = moves->find(moves->contains(unit.type) ? unit.type : kEveryOtherType);
    if (found != moves->end()) return found->second.For(unit.bases.front());
  }
  return std::nullopt;
}

Treatment TreatmentOf(const Game& game, Rule rule) {
  if (!MayBeWaived(rule)) return Treatment::kFoul;
  const auto found = game.rules.findings.find(rule);
  if (found != game.rules.findings.end()) return found->second;
  return game.rules.advice_only ? Treatment::kNote : Treatment::kFoul;
}

std::string RulesInWords(const Game& game) {
  return game.rules.set
             ? "the rule set " + game.rules.set->title
             : "a Critical Distance of " + FormatLength(CriticalDistance(game), game.display);
}

ZoneSize DeploymentZoneSize(const Game& game, bool unopposed) {
  ZoneSize size{.reach = game.rules.deployment_reach};
  if (!unopposed) size.depth = CriticalDistance(game);
  return size;
}

std::vector<Anchor> AnchorsOf(const Game& game) {
  constexpr Millimetres kLongTable{2500};
  constexpr int kFirstFurtherAnchor = 16, kSpareAnchor = 15;
  std::vector<Anchor> anchors = AnchorsOf(game.table);
  if (!game.table.anchors.empty() || game.table.width < kLongTable) return anchors;
  std::set<std::optional<MarkerId>> used{game.tokens.baton};
  for (const ImpactToken& token : game.tokens.impacts) used.insert(token.marker);
  for (const EntryPoint& entry : game.entry_points) used.insert(entry.marker);
  for (const Objective& objective : game.objectives) used.insert(objective.marker);
  for (const Unit& unit : game.units) {
    for (const Base& base : unit.bases) {
      for (const BaseMarker& marker : base.markers) used.insert(marker.id);
    }
  }
  for (int corner = 0; corner < 4; ++corner) {
    MarkerId marker{kFirstFurtherAnchor + corner};
    if (used.contains(marker)) marker = {kSpareAnchor};
    const TablePoint at{game.table.width * (corner % 3 == 0 ? 0.25 : 0.75),
                        anchors[corner].pose.at.y};
    if (used.insert(marker).second)
      anchors.push_back({.marker = marker, .pose = {at}, .is_optional = true});
  }
  return anchors;
}

TableModel ModelOf(const Game& game) {
  TableModel model{.title = game.title,
                   .display = game.display,
                   .table = game.table,
                   .marker_family = game.marker_family,
                   .marker_size = game.marker_size,
                   .token_size = game.tokens.size,
                   .camera_height = game.camera_height,
                   .camera_heights = game.camera_heights,
                   .typical_gap = CriticalDistance(game),
                   .sides = game.sides,
                   .terrain = game.terrain};
  if (const auto anchors = AnchorsOf(game); anchors != AnchorsOf(game.table))
    model.table.anchors = anchors;
  for (const EntryPoint& entry : game.entry_points) {
    model.entry_points.Add({entry.name, entry.at, entry.marker});
  }
  if (game.tokens.baton) model.tokens.push_back({*game.tokens.baton, "Baton", "Baton"});
  for (const ImpactToken& impact : game.tokens.impacts) {
    model.tokens.push_back(
        {impact.marker, "Impact token of " + game.sides[impact.side].name, "Impact"});
  }
  for (const Objective& objective : game.objectives) {
    if (objective.marker)
      model.tokens.push_back({*objective.marker, "Objective " + objective.name, "Objective"});
  }
  for (const Unit& unit : game.units) {
    model.units.Add({unit.name, unit.arrangement, unit.bases});
    for (Base& base : model.units.back().bases) {
      if (base.tab_error) continue;
      if (game.tab_error > 0_mm) {
        base.tab_error = game.tab_error;
      } else if (base.mount) {
        base.tab_error = TabErrorOf(*base.mount);
      }
    }
  }
  return model;
}

const std::string& SubjectName(const Game& game, Subject subject) {
  return *std::visit(Overloaded{[&](UnitId id) { return &game.units[id].name; },
                                [&](FeatureId id) { return &game.terrain[id].name; },
                                [&](EntryId id) { return &game.entry_points[id].name; },
                                [&](NeutralId id) { return &game.neutrals[id].name; },
                                [&](CounterId id) { return &game.march.counters[id].name; },
                                [&](HexId id) { return &game.march.hexes[id].name; },
                                [&](PlayerId id) { return &game.players[id].name; }},
                     subject);
}

std::string UnitNames(const Game& game, const std::vector<UnitId>& units) {
  std::vector<std::string> names;
  names.reserve(units.size());
  for (const UnitId unit : units) names.push_back(game.units[unit].name);
  return names.empty() ? "no units" : ListInWords(names);
}

const std::string& NameOf(const Game& game, Owner owner) {
  return std::visit(
      Overloaded{[&](SideId id) -> const std::string& { return game.sides[id].name; },
                 [&](NeutralId id) -> const std::string& { return game.neutrals[id].name; }},
      owner);
}

}  // namespace umpire
