// A ring road runs round the table, with a gate at the middle of each edge. Each side has three
// roads up to the ring, and may go either way round it. The board is its own mirror image, both
// across and along, so neither side and neither flank is favoured.
#include "rules/game/march/standard_board.h"

#include <algorithm>
#include <array>

#include "rules/vocabulary/input_error.h"

namespace umpire {
namespace {

// Places on the ring are counted anticlockwise from the first side's gate.
constexpr int kRingHexes = 24;
constexpr int kHalfRing = kRingHexes / 2;
constexpr int kRightGate = kRingHexes / 4;
constexpr int kLeftGate = 3 * kRingHexes / 4;

struct Road {
  std::array<HexPlace, 6> places;  // The first side's. The second's are opposite.
  std::array<Hazard, 6> hazards;
  int joins;
};

constexpr Hazard kPlain = Hazard::kNone;
constexpr std::array kWingHazards{kPlain, kPlain, Hazard::kForward3, kPlain, Hazard::kMissATurn,
                                  kPlain};
constexpr std::array kCentreHazards{kPlain, kPlain,        kPlain, Hazard::kMissATurn,
                                    kPlain, Hazard::kBack3};
constexpr std::array<Road, 3> kRoads{{
    {{{{-2, -8}, {-2, -7}, {-1, -7}, {-1, -6}, {0, -6}, {0, -5}}}, kWingHazards, kRingHexes - 2},
    {{{{5, -10}, {5, -9}, {4, -8}, {4, -7}, {3, -6}, {3, -5}}}, kCentreHazards, 0},
    {{{{10, -8}, {9, -7}, {8, -7}, {7, -6}, {6, -6}, {5, -5}}}, kWingHazards, 2},
}};

void AddRingRoad(MarchBoard& board) {
  constexpr std::array<HexPlace, 6> kSteps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
  HexPlace place{2, -4};
  for (int i = 0; i < kRingHexes; ++i) {
    const int from_gate = std::min(i % kHalfRing, kHalfRing - i % kHalfRing);
    Hazard hazard = kPlain;
    if (from_gate == 3) hazard = Hazard::kForward3;
    if (from_gate == 5) hazard = Hazard::kMissATurn;
    board.hexes.Add({"c" + std::to_string(i + 1), hazard, place});
    const HexPlace step = kSteps.at((i + 2) / 4 % kSteps.size());
    place = {place.q + step.q, place.r + step.r};
  }
}

std::vector<HexId> AddRoad(MarchBoard& board, SideId side, std::size_t number) {
  const bool first = side.index == 0;
  const int sign = first ? 1 : -1;
  const Road& road = kRoads.at(number);
  std::vector<HexId> hexes;
  for (std::size_t i = 0; i < road.places.size(); ++i) {
    const std::string name =
        i == 0 ? (first ? "B" : "R") + std::to_string(number + 1)
               : (first ? "b" : "r") + std::to_string(number + 1) + std::to_string(i);
    const HexPlace place{sign * road.places.at(i).q, sign * road.places.at(i).r};
    hexes.push_back(board.hexes.Add({name, road.hazards.at(i), place}));
  }
  return hexes;
}

std::optional<int> KnownGate(const Game& game, const EntryPoint& entry) {
  if (!entry.at) {
    if (!entry.side) return std::nullopt;
    return static_cast<int>(entry.side->index) * kHalfRing;
  }
  const auto quarters = [&](Edge edge) {
    return (static_cast<int>(edge) - static_cast<int>(game.sides[SideId{0}].edge) + 4) % 4;
  };
  const int edge = quarters(NearestEdge(game.table, *entry.at));
  const int enemy = quarters(game.sides[SideId{1}].edge);
  if (edge == 0) return 0;
  if (edge == enemy) return kHalfRing;
  // When the sides' edges meet at a corner, the far edge takes the flank that is left over.
  return (edge == 2 ? enemy : edge) * kRightGate;
}

IdVector<EntryPoint, int> GatesOf(const Game& game) {
  std::vector<int> taken;
  for (const EntryPoint& entry : game.entry_points) {
    if (const std::optional<int> gate = KnownGate(game, entry)) taken.push_back(*gate);
  }
  IdVector<EntryPoint, int> gates;
  for (const EntryPoint& entry : game.entry_points) {
    std::optional<int> gate = KnownGate(game, entry);
    if (!gate) {
      const bool left =
          std::ranges::count(taken, kLeftGate) <= std::ranges::count(taken, kRightGate);
      gate = taken.emplace_back(left ? kLeftGate : kRightGate);
    }
    gates.Add(*gate);
  }
  return gates;
}

// The side's own gate comes first, since a counter that is not steered takes the first route.
void AddRoutes(const IdVector<EntryPoint, int>& gates, SideId side, const std::vector<HexId>& road,
               int joins, MarchBoard& board) {
  const int home = static_cast<int>(side.index) * kHalfRing;
  std::vector<std::pair<int, Route>> ranked;
  for (const EntryId entry : gates.Ids()) {
    const int anticlockwise = (gates[entry] - joins + kRingHexes) % kRingHexes;
    const bool rear = gates[entry] == (home + kHalfRing) % kRingHexes;
    for (const int way : {1, -1}) {
      const int steps = way > 0 ? anticlockwise : kRingHexes - anticlockwise;
      if (steps > kHalfRing && !rear) continue;
      Route route{.side = side, .hexes = road, .to = entry};
      for (int i = 0; i <= steps; ++i) {
        route.hexes.push_back(
            {static_cast<std::size_t>((joins + way * i + kRingHexes) % kRingHexes)});
      }
      ranked.emplace_back(steps, std::move(route));
    }
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  for (auto& [steps, route] : ranked) board.routes.Add(std::move(route));
}

}  // namespace

MarchBoard StandardBoard(const Game& game) {
  if (game.entry_points.empty()) {
    throw InputError(
        "the march has nowhere to go, since the game has no entry points: add one for each side "
        "under entry_points");
  }
  const IdVector<EntryPoint, int> gates = GatesOf(game);
  MarchBoard board{.standard = true};
  AddRingRoad(board);
  for (const SideId side : game.sides.Ids()) {
    for (std::size_t number = 0; number < kRoads.size(); ++number) {
      const int joins =
          (kRoads.at(number).joins + static_cast<int>(side.index) * kHalfRing) % kRingHexes;
      AddRoutes(gates, side, AddRoad(board, side, number), joins, board);
    }
  }
  return board;
}

}  // namespace umpire
