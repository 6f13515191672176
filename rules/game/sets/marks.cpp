#include "rules/game/sets/marks.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "rules/game/sets/cohesion.h"
#include "rules/game/sets/kinds.h"
#include "rules/game/sets/tally.h"
#include "rules/geometry/clipping.h"
#include "rules/table/shapes.h"

namespace umpire::sets {
namespace {

using MarkKind = TableMark::Kind;

std::vector<geometry::Chain> RingsRound(const std::vector<geometry::Shape>& shapes,
                                        Millimetres distance) {
  std::vector<geometry::Chain> rings(shapes.size());
  std::ranges::transform(shapes, rings.begin(), [&](const geometry::Shape& shape) {
    return MinkowskiOutline(shape, {}, distance.value, 0.3);
  });
  return rings;
}

// Only the first patch is named.
void AddJoined(const std::vector<geometry::Chain>& rings, TableMark mark,
               std::vector<TableMark>& marks) {
  for (const Patch& patch : geometry::Union(rings)) {
    mark.points = patch.outline;
    marks.push_back(mark);
    mark.label.clear();
  }
}

void AddObjective(const Game& game, const MatchState& state, ObjectiveId id,
                  std::vector<TableMark>& marks) {
  const Objective& objective = game.objectives[id];
  const std::optional<SideId> holder = state.objectives[id];
  const std::optional<Tally>& tally = game.rules.set->objectives;
  std::vector<geometry::Chain> rings =
      RingsRound(GroundOf(objective).Pieces(), std::max(tally ? tally->within : 0_mm, 1_mm));
  if (!objective.outline.empty()) rings.push_back(geometry::ToChain(objective.outline));
  AddJoined(rings,
            {.kind = MarkKind::kObjective,
             .label = objective.name + (holder ? ": " + game.sides[*holder].name : ""),
             .side = holder},
            marks);
}

// The names of the kinds that may start here, by how far they can go.
std::map<Millimetres, std::string> KindsByReach(const Stance& from) {
  const std::vector<KindOfMove> plain{{.name = "move", .allowance = {.moves = 1}}};
  const RuleSet& set = *from.game.rules.set;
  std::map<Millimetres, std::string> names;
  for (const KindOfMove& kind : set.kinds.empty() ? plain : set.kinds) {
    std::vector<Excess> faults;
    CheckGaps(kind.starts, from, "", {from.game.rules.tolerance, 0_mm}, faults);
    const std::optional<Millimetres> reach = AllowanceOf(from.game, from.unit, kind.allowance);
    if (!reach || !faults.empty()) continue;
    std::string& name = names[{std::round(reach->value * 100) / 100}];
    name += (name.empty() ? "" : " or ") + kind.name;
  }
  return names;
}

void AddRings(const Stance& from, std::vector<TableMark>& marks) {
  for (const auto& [reach, names] : KindsByReach(from)) {
    const auto rings =
        RingsRound(geometry::ShapesOf(from.game.units[from.unit].bases, from.poses), reach);
    const std::string label = names + ": " + FormatLength(reach, from.game.display);
    AddJoined(rings, {.kind = MarkKind::kRing, .label = label}, marks);
    for (std::size_t i = 0; i < rings.size(); ++i)
      marks.push_back(
          {MarkKind::kRing, geometry::ToPoints(rings[i]), label, std::nullopt, from.poses[i].base});
  }
}

void AddGroundOf(const GapTest& test, const Stance& from, std::vector<TableMark>& marks) {
  for (const Party& party : PartiesTo(test, from)) {
    const auto* other = std::get_if<UnitId>(&party.subject);
    if (other == nullptr || party.limit <= 0_mm) continue;
    const TableMark mark{.kind = MarkKind::kKeepOut, .side = from.state.units[*other].side};
    if (!test.in_their) {
      AddJoined(RingsRound(party.shape.Pieces(), party.limit), mark, marks);
      continue;
    }
    for (const PlacedBase& placed : from.state.units[*other].poses) {
      AddJoined(ArcOf(from.game.units[*other].bases[placed.base], placed.pose, *test.in_their,
                      party.limit),
                mark, marks);
    }
  }
}

}  // namespace

std::vector<TableMark> ZoneMarks(const Game& game) {
  std::vector<TableMark> marks(game.zones.size());
  std::ranges::transform(game.zones, marks.begin(), [&](const DeploymentArea& zone) {
    return TableMark{MarkKind::kZone, zone.outline, game.sides[zone.side].name + " deploys here",
                     zone.side};
  });
  return marks;
}

std::vector<TableMark> StandingMarks(const Game& game, const MatchState& state) {
  std::vector<TableMark> marks;
  if (!game.rules.set) return marks;
  if (state.phase == Phase::kSetup) marks = ZoneMarks(game);
  for (const ObjectiveId id : game.objectives.Ids()) AddObjective(game, state, id, marks);
  for (const UnitId unit : game.units.Ids()) {
    for (const Link& link : LinksOf({game, state, unit, state.units[unit].poses})) {
      const Outline line{link.span.from, link.span.to};
      if (link.by > game.rules.tolerance) {
        marks.push_back(
            {MarkKind::kBrokenLink, line, FormatLength(link.by, game.display) + " too wide"});
      } else if (!link.is_span) {
        marks.push_back({MarkKind::kLink, line, "", state.units[unit].side});
      }
    }
  }
  return marks;
}

std::vector<TableMark> MarksForMove(const Game& game, const MatchState& state, UnitId unit,
                                    const UnitPoses& from) {
  const RuleSet& set = *game.rules.set;
  const Stance stance{game, state, unit, from};
  std::vector<TableMark> marks;
  std::vector<GapTest> tests = from.empty() ? set.reserves : std::vector<GapTest>();
  if (!from.empty()) {
    AddRings(stance, marks);
    if (!set.kinds.empty()) tests = set.kinds.front().stays;
  }
  for (const SetNote& note : set.notes) {
    if (note.test.in_their) tests.push_back(note.test);
  }
  for (const GapTest& test : tests) AddGroundOf(test, stance, marks);
  return marks;
}

}  // namespace umpire::sets
