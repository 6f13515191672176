// Random tables and moves, the same for the same seed, for property tests and benchmarks.
#pragma once

#include <algorithm>
#include <random>

#include "rules/game/play/apply.h"
#include "rules/game/queries/placement.h"
#include "rules/table/measure.h"
#include "rules/table/zone.h"

namespace umpire::test {

class SeededRandom {
 public:
  explicit SeededRandom(std::uint64_t seed) : engine_(seed) {}

  double Between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  std::size_t Below(std::size_t count) { return engine_() % count; }
  bool OneIn(std::size_t count) { return Below(count) == 0; }

  TablePoint Near(TablePoint centre, Millimetres radius) {
    const Degrees bearing{Between(0, 360)};
    return ToTable({centre, bearing}, {.forward = radius * std::sqrt(Between(0, 1))});
  }
  TablePoint On(const Table& table) {
    return {table.width * Between(0.05, 0.95), table.depth * Between(0.05, 0.95)};
  }

 private:
  std::mt19937_64 engine_;
};

// Woods, marshes and ponds of 5 to 12 corners, most of them concave; and walls and hedges.
inline Feature RandomFeature(SeededRandom& random, const Table& table, std::size_t number) {
  Feature feature{.name = "Feature " + std::to_string(number), .is_line = number % 5 >= 3};
  const TablePoint centre = random.On(table);
  const std::size_t corners = feature.is_line ? 3 : 5 + random.Below(8);
  for (std::size_t i = 0; i < corners; ++i) {
    const Degrees bearing{360 * (static_cast<double>(i) + random.Between(0, 0.6)) /
                          static_cast<double>(corners)};
    feature.points.push_back(ToTable({centre, bearing}, {.forward = {random.Between(30, 90)}}));
  }
  if (!feature.is_line) {
    feature.going = GoingTable{number % 5 == 2 ? Going::kImpassable : Going::kDifficult};
  }
  feature.blocks_sight = number % 5 == 0 || number % 5 == 4;
  feature.barrier = feature.is_line;
  return feature;
}

// Of every eight, one is round, one is oval, one has three bases and the rest have one rectangle.
inline Unit RandomUnit(std::size_t number) {
  Unit unit{.name = "Unit " + std::to_string(number), .owner = SideId{number % 2}};
  const std::size_t kind = number / 2 % 8;
  unit.bases = {{BaseShape::kRectangle, 60_mm, 40_mm}};
  if (kind == 1) unit.bases = {{BaseShape::kRound, 32_mm, 32_mm}};
  if (kind == 2) unit.bases = {{BaseShape::kOval, 35_mm, 60_mm}};
  if (kind == 3) unit.bases.assign(3, {BaseShape::kRectangle, 40_mm, 20_mm});
  unit.range = kind == 0 ? 150_mm : 0_mm;
  return unit;
}

struct Battlefield {
  Game game;
  std::vector<Action> opening;  // Places every unit but the last two, and starts.
};

// A free game with a Critical Distance of 200 mm. Each side keeps mostly to its own half, and no
// unit starts touching another or in impassable ground.
inline Battlefield RandomBattlefield(SeededRandom& random, Millimetres width, Millimetres depth,
                                     std::size_t units, std::size_t features) {
  Battlefield field{BareGame(width, depth)};
  Game& game = field.game;
  game.rules.critical_distance = 200_mm;
  game.rules.sequence = Sequence::kFree;
  game.entry_points.Add({.name = "South", .at = TablePoint{width * 0.4, 0_mm}});
  game.entry_points.Add({.name = "East", .at = TablePoint{width, depth * 0.7}});
  for (std::size_t i = 0; i < features; ++i) game.terrain.Add(RandomFeature(random, game.table, i));
  for (std::size_t i = 0; i < units; ++i) game.units.Add(RandomUnit(i));

  std::vector<Measurable> taken;
  for (const FeatureId id : game.terrain.Ids()) {
    if (id.index % 5 >= 2) taken.emplace_back(id);
  }
  const MatchState empty = InitialState(game);
  for (UnitId unit; unit.index + 2 < units;) {
    Placement placement{random.On(game.table), Degrees{random.Between(0, 360)}};
    placement.at.y = placement.at.y * 0.6 + depth * (unit.index % 2 == 0 ? 0.02 : 0.38);
    const UnitAt here{unit, ResolvePlacement(game, empty, unit, placement)};
    if (geometry::Overhang(geometry::ShapesOf(game.units[unit].bases, here.poses), game.table).by >
            0_mm ||
        std::ranges::any_of(taken, [&](const Measurable& other) {
          return GapBetween(game, here, other).length < 5_mm;
        })) {
      continue;
    }
    taken.emplace_back(here);
    field.opening.emplace_back(action::Place{unit, placement});
    ++unit.index;
  }
  field.opening.emplace_back(action::Start{});
  return field;
}

inline MatchState OpeningState(const Battlefield& field, Phase segment) {
  MatchState state = InitialState(field.game);
  for (const Action& action : field.opening) state = Apply(field.game, state, action).state;
  return segment == Phase::kContested ? Apply(field.game, state, action::Next{}).state : state;
}

// A lifted move of up to 1.1 Critical Distances. Half of them turn, by up to 100 degrees.
inline action::Move RandomMove(SeededRandom& random, const MatchState& state) {
  UnitId unit{random.Below(state.units.size())};
  while (state.units[unit].poses.empty()) unit = {random.Below(state.units.size())};
  const Pose from = state.units[unit].poses.front().pose;
  const Degrees turn{random.OneIn(2) ? random.Between(-100, 100) : 0};
  return {.unit = unit, .placement = {random.Near(from.at, 220_mm), from.facing + turn}};
}

// Two units of `bases` bases each face each other across a wood, in a free game with a Critical
// Distance of 300 mm. They stand in ranks of `files`.
inline Battlefield TwoLargeUnits(const Base& base, int bases, int files) {
  const Millimetres width = base.frontage * files;
  Battlefield field{BareGame(1400_mm + width, 2400_mm)};
  Game& game = field.game;
  game.rules.critical_distance = 300_mm;
  game.rules.sequence = Sequence::kFree;
  game.terrain.Add(
      {.name = "Wood",
       .points = {{820_mm, 1020_mm}, {980_mm, 1020_mm}, {980_mm, 1180_mm}, {820_mm, 1180_mm}},
       .blocks_sight = true});
  for (const SideId side : {SideId{0}, SideId{1}}) {
    const bool is_south = side.index == 0;
    const TablePoint first = is_south ? TablePoint{700_mm, 850_mm} : TablePoint{800_mm, 1300_mm};
    Placement ranks;
    for (int i = 0; i < bases; ++i) {
      const int rank = i / files;
      ranks.bases.push_back({first + TableVector{base.frontage * (i % files),
                                                 base.depth * (is_south ? -rank : rank)}});
    }
    const UnitId unit = game.units.Add({.name = is_south ? "A" : "E", .owner = side});
    game.units[unit].bases.assign(bases, base);
    field.opening.emplace_back(action::Place{unit, ranks});
  }
  field.opening.emplace_back(action::Start{});
  return field;
}

}  // namespace umpire::test
