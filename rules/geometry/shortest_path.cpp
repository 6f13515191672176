#include "rules/geometry/shortest_path.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

namespace umpire::geometry {
namespace {

constexpr double kCurveSag = 0.15;
constexpr double kGrazing = 1e-3;

// A corner of the ring round one thing, with the ring's sides from there.
struct Bend {
  Vec at, back, on;
  double length = kInfinity;
  std::size_t before = 0;
  bool settled = false;

  // A taut path only grazes the ring.
  [[nodiscard]] bool IsTangent(Vec leg) const {
    return Cross(leg, back) * Cross(leg, on) >= -kLengthEpsilon;
  }
};

bool Blocks(const Clearance& thing, Vec from, Vec to) {
  return GapToLeg(thing.shape, from, to) < thing.distance - kGrazing;
}

bool IsNearLeg(const Clearance& thing, Vec from, Vec to) {
  const Vec away = thing.shape.centre - Mix(from, to, NearestShare(from, to, thing.shape.centre));
  const double reach = thing.shape.reach + thing.distance;
  return Dot(away, away) < reach * reach;
}

// A* over a visibility graph. Only things that have been in the way of some path get corners.
class PathSearch {
 public:
  PathSearch(Vec from, Vec to, const std::vector<Clearance>& all, const Box& within, double range)
      : bends_{{.at = from}, {.at = to}}, within_(within), range_(range) {
    for (const Clearance& thing : all) {
      const Vec centre = thing.shape.centre;
      if (Norm(centre - from) + Norm(centre - to) <=
          range + 2 * (thing.shape.reach + thing.distance))
        near_.push_back(&thing);
    }
  }

  std::optional<Chain> Run() {
    for (Chain way{bends_[0].at, bends_[1].at};;) {
      if (!NoteWhatBlocks(way)) return Chain(way.begin() + 1, way.end() - 1);
      if (!Search()) return std::nullopt;
      way.clear();
      for (std::size_t at = 1; at != 0; at = bends_[at].before) way.push_back(bends_[at].at);
      way.push_back(bends_[0].at);
      std::ranges::reverse(way);
    }
  }

 private:
  static bool IsClear(const std::vector<const Clearance*>& things, Vec from, Vec to) {
    return std::ranges::none_of(things, [&](const Clearance* thing) {
      return IsNearLeg(*thing, from, to) && Blocks(*thing, from, to);
    });
  }

  bool NoteWhatBlocks(const Chain& way) {
    const std::size_t before = met_.size();
    for (const Clearance* thing : near_) {
      for (std::size_t i = 1; i < way.size() && std::ranges::count(met_, thing) == 0; ++i) {
        if (IsNearLeg(*thing, way[i - 1], way[i]) && Blocks(*thing, way[i - 1], way[i]))
          met_.push_back(thing);
      }
    }
    for (std::size_t i = before; i < met_.size(); ++i) AddBends(*met_[i]);
    std::erase_if(bends_, [&](const Bend& bend) {
      return bend.on != Vec{} && !IsClear(met_, bend.at, bend.at);
    });
    return met_.size() > before;
  }

  void AddBends(const Clearance& thing) {
    const Chain ring = MinkowskiOutline(thing.shape, {}, thing.distance, kCurveSag);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec at = ring[i];
      if (!within_.Holds(at) || Norm(at - bends_[0].at) + Norm(at - bends_[1].at) > range_)
        continue;
      bends_.push_back({.at = at,
                        .back = ring[(i + ring.size() - 1) % ring.size()] - at,
                        .on = ring[(i + 1) % ring.size()] - at});
    }
  }

  bool Search() {
    for (Bend& bend : bends_) bend = {.at = bend.at, .back = bend.back, .on = bend.on};
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    bends_[0].length = 0;
    for (open.emplace(0, 0); !open.empty();) {
      const std::size_t from = open.top().second;
      open.pop();
      if (from == 1) return true;
      if (std::exchange(bends_[from].settled, true)) continue;
      for (std::size_t to = 1; to < bends_.size(); ++to) {
        if (const auto least = Extend(from, to)) open.emplace(*least, to);
      }
    }
    return false;
  }

  // If this leg is a better way to `to`, gives the least that a whole path by it could be.
  std::optional<double> Extend(std::size_t from, std::size_t to) {
    const Bend& here = bends_[from];
    Bend& there = bends_[to];
    const Vec leg = there.at - here.at;
    // An end may lie between a curve and the ring that stands for it, and no tangent runs there.
    const bool is_short =
        (from == 0 || to == 1) && Dot(leg, leg) < Dot(here.on + there.on, here.on + there.on) * 2;
    if (there.settled || (!is_short && !(here.IsTangent(leg) && there.IsTangent(leg))))
      return std::nullopt;
    const double length = here.length + Norm(leg);
    const double least = length + Norm(bends_[1].at - there.at);
    if (length >= there.length || least > range_ || !IsClear(met_, here.at, there.at))
      return std::nullopt;
    there.length = length;
    there.before = from;
    return least;
  }

  std::vector<Bend> bends_;  // The first two are the ends.
  Box within_;
  double range_;
  std::vector<const Clearance*> near_, met_;
};

}  // namespace

double GapToLeg(const Shape& shape, Vec from, Vec to) {
  if (shape.half != Vec{})
    return SignedSeparation(shape, from == to ? DiscShape(from, 0) : EdgeShape(from, to)).distance;
  return Norm(shape.centre - Mix(from, to, NearestShare(from, to, shape.centre))) - shape.radius;
}

std::optional<Chain> ShortestPath(Vec from, Vec to, const std::vector<Clearance>& all,
                                  const Box& within, double range) {
  return PathSearch(from, to, all, within, range).Run();
}

}  // namespace umpire::geometry
