// Places on a hex grid for a board whose file gives none, or only some.
#include "rules/game/march/layout.h"

#include <algorithm>
#include <array>
#include <set>

namespace umpire {
namespace {

constexpr std::array<HexPlace, 6> kHexSteps{{{1, 0}, {0, 1}, {1, -1}, {-1, 1}, {0, -1}, {-1, 0}}};

HexPlace operator+(HexPlace a, HexPlace b) { return {a.q + b.q, a.r + b.r}; }

int StepsBetween(HexPlace a, HexPlace b) {
  return (std::abs(a.q - b.q) + std::abs(a.r - b.r) + std::abs(a.q + a.r - b.q - b.r)) / 2;
}

class HexLayoutBuilder {
 public:
  explicit HexLayoutBuilder(const MarchBoard& board) : places_(board.hexes.size()) {
    for (const HexId hex : board.hexes.Ids()) {
      if (board.hexes[hex].place && !taken_.contains(*board.hexes[hex].place)) {
        Put(hex, *board.hexes[hex].place);
      }
    }
  }

  // `heading` is 1 for a road that should run east, and -1 for west.
  void Draw(const std::vector<HexId>& road, int heading) {
    if (road.empty()) return;
    const auto is_placed = [&](HexId hex) { return places_[hex].has_value(); };
    if (std::none_of(road.begin(), road.end(), is_placed)) Put(road.front(), NewRow(heading));
    auto anchor = std::find_if(road.begin(), road.end(), is_placed);
    for (auto hex = anchor; hex != road.begin(); --hex) Extend(*hex, *(hex - 1), -heading);
    while (anchor + 1 != road.end()) {
      const auto next = std::find_if(anchor + 1, road.end(), is_placed);
      if (next != road.end() && next != anchor + 1) Bridge({anchor, next + 1});
      Extend(*anchor, *(anchor + 1), heading);
      ++anchor;
    }
  }

  [[nodiscard]] HexPlace PlaceOf(HexId hex) const { return *places_[hex]; }

  // Takes the free place nearest to `near`: of those, the one with the lowest `cost`.
  template <typename Cost>
  HexPlace TakeBeside(HexPlace near, Cost cost) {
    for (int range = 1;; ++range) {
      std::optional<HexPlace> best;
      for (int q = -range; q <= range; ++q) {
        for (int r = -range; r <= range; ++r) {
          const HexPlace place = near + HexPlace{q, r};
          if (StepsBetween(place, near) != range || taken_.contains(place)) continue;
          if (!best || cost(place) < cost(*best)) best = place;
        }
      }
      if (!best) continue;
      taken_.insert(*best);
      return *best;
    }
  }

  [[nodiscard]] int Crowding(HexPlace place) const {
    return static_cast<int>(std::count_if(kHexSteps.begin(), kHexSteps.end(), [&](HexPlace step) {
      return taken_.contains(place + step);
    }));
  }

 private:
  void Put(HexId hex, HexPlace place) {
    places_[hex] = place;
    taken_.insert(place);
  }

  // Above all that is drawn, with room for forks between.
  [[nodiscard]] HexPlace NewRow(int heading) const {
    if (taken_.empty()) return {};
    int top = taken_.begin()->r;
    int twice_x = 2 * taken_.begin()->q + top;
    for (const HexPlace place : taken_) {
      top = std::max(top, place.r);
      if ((2 * place.q + place.r - twice_x) * heading < 0) twice_x = 2 * place.q + place.r;
    }
    return {(twice_x - top - 3) / 2, top + 3};
  }

  void Extend(HexId from, HexId to, int heading) {
    if (places_[to]) return;
    const HexPlace near = PlaceOf(from);
    places_[to] = TakeBeside(near, [&](HexPlace place) {
      return 3 * Crowding(place) - heading * (2 * (place.q - near.q) + place.r - near.r);
    });
  }

  // Places the hexes between two that have places, if a chain of just that length can be found.
  void Bridge(const std::vector<HexId>& run) {
    std::vector<HexPlace> chain{PlaceOf(run.front())};
    int budget = 20000;
    if (!Grow(chain, PlaceOf(run.back()), static_cast<int>(run.size()) - 1, budget)) return;
    for (std::size_t i = 1; i + 1 < run.size(); ++i) {
      if (!places_[run[i]]) Put(run[i], chain[i]);
    }
  }

  bool Grow(std::vector<HexPlace>& chain, HexPlace goal, int steps, int& budget) {
    if (StepsBetween(chain.back(), goal) > steps || --budget < 0) return false;
    if (steps == 1) return true;
    std::array<HexPlace, 6> choices = kHexSteps;
    for (HexPlace& choice : choices) choice = chain.back() + choice;
    std::stable_sort(choices.begin(), choices.end(),
                     [&](HexPlace a, HexPlace b) { return Crowding(a) < Crowding(b); });
    for (const HexPlace choice : choices) {
      if (!taken_.insert(choice).second) continue;
      chain.push_back(choice);
      const bool reached = Grow(chain, goal, steps - 1, budget);
      taken_.erase(choice);
      if (reached) return true;
      chain.pop_back();
    }
    return false;
  }

  IdVector<Hex, std::optional<HexPlace>> places_;
  std::set<HexPlace> taken_;
};

}  // namespace

BoardLayout LayOutBoard(const Game& game) {
  const MarchBoard& board = game.march;
  HexLayoutBuilder builder(board);
  for (const Route& route : board.routes) {
    builder.Draw(route.hexes, route.side.index == 0 ? 1 : -1);
  }
  BoardLayout layout;
  for (const HexId hex : board.hexes.Ids()) {
    builder.Draw({hex}, 1);
    layout.hexes.Add(builder.PlaceOf(hex));
  }
  layout.entries.resize(game.entry_points.size());
  for (const Route& route : board.routes) {
    if (layout.entries[route.to] || route.hexes.empty()) continue;
    // The standard board has the table in its middle.
    layout.entries[route.to] =
        builder.TakeBeside(layout.hexes[route.hexes.back()], [&](HexPlace place) {
          return board.standard ? StepsBetween(place, {}) : builder.Crowding(place);
        });
  }
  return layout;
}

}  // namespace umpire
