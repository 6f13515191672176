#include "rules/movement/detour.h"

#include "rules/movement/visibility_graph.h"

namespace umpire::movement {
namespace {

using geometry::Chain;
using geometry::Motion;
using geometry::MovingUnit;
using geometry::Vec;

// A turning unit's path is found with margins, and so may be this much longer before it is drawn
// in.
constexpr double kTurningAllowance = 1.06;

Vec PointBefore(const MovingUnit& body, const Chain& via, std::size_t i) {
  return i > 0 ? via[i - 1] : body.Start();
}
Vec PointAfter(const MovingUnit& body, const Chain& via, std::size_t i) {
  return i + 1 < via.size() ? via[i + 1] : body.End();
}

// The search guessed how far the unit had turned at each waypoint. Where the guess was out, the
// bends are pushed outwards until the true motion is clear.
std::optional<Chain> Loosened(const VisibilityGraph& map, const Chain& via) {
  const MovingUnit& body = map.GetMovingUnit();
  for (const double margin : {0.0, 0.5, 1.5, 4.0, 10.0}) {
    Chain loose = via;
    for (std::size_t i = 0; i < via.size(); ++i) {
      const Vec outward = Normalized(via[i] - PointBefore(body, via, i)) +
                          Normalized(via[i] - PointAfter(body, via, i));
      loose[i] = via[i] + Normalized(outward) * margin;
    }
    if (map.IsOpen({body, loose})) return loose;
  }
  return std::nullopt;
}

// Draws each waypoint towards its neighbours as far as the path stays open.
void Tighten(const VisibilityGraph& map, Chain& via) {
  const MovingUnit& body = map.GetMovingUnit();
  const int rounds = via.size() > 4 ? 1 : 2;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < via.size(); ++i) {
      const Vec before = PointBefore(body, via, i);
      const Vec after = PointAfter(body, via, i);
      for (const Vec goal :
           {Mix(before, after, NearestShare(before, after, via[i])), before, after}) {
        const Vec from = via[i];
        const auto is_blocked = [&](double share) {
          via[i] = Mix(from, goal, share);
          return !map.IsOpen({body, via});
        };
        const double least = std::min(0.5, 0.3 / (Norm(goal - from) + geometry::kLengthEpsilon));
        const double share =
            is_blocked(least) ? 0 : geometry::BisectLastFalse(least, 1, 6, is_blocked);
        via[i] = Mix(from, goal, share);
      }
    }
  }
}

bool EndsLawfully(const Surroundings& around, const MovingUnit& body) {
  const Motion straight(body, {});
  Breaches breaches;
  CheckLength(around, straight, breaches);
  CheckTableEdge(around, straight, breaches);
  if (around.context.segment == Segment::kContested) CheckDestination(around, straight, breaches);
  const auto start = straight.ShapesAt(0);
  const auto end = straight.ShapesAt(1);
  const auto comes_to_touch = [&](const NearUnit& other) {
    return other.shape.GapTo(end) <= around.context.Contact() &&
           other.shape.GapTo(start) > around.context.Slack() + geometry::kLengthEpsilon;
  };
  return breaches.empty() && std::none_of(around.units.begin(), around.units.end(), comes_to_touch);
}

// The path is judged as a typed one would be, but a straight leg may cut a curve a little.
Breaches BreachesOfDetour(const Surroundings& around, const MovingUnit& body, const Chain& via) {
  Breaches breaches = CheckPath(around, {body, via});
  std::erase_if(breaches, [&](const Breach& breach) {
    return breach.rule == Rule::kCriticalDistanceStop && *breach.by < 0.25 - around.context.bias;
  });
  return breaches;
}

// Makes a path of the graph into one that is lawful for the unit's true motion, if it can.
std::optional<Chain> MadeLawful(const Surroundings& around, const VisibilityGraph& map, Chain via) {
  const MovingUnit& body = map.GetMovingUnit();
  const bool turning = body.Turns();
  if (std::optional<Chain> loose = turning ? Loosened(map, via) : std::nullopt) {
    via = std::move(*loose);
    Tighten(map, via);
  }

  const Breaches breaches = BreachesOfDetour(around, body, via);
  if (breaches.empty()) return via;
  // A leg that cuts the curve round an enemy closes on it by a hair, and then all the ground that
  // is gained later, under cover, counts against the unit. On a slight spiral outwards it does not.
  if (breaches.front().rule != Rule::kCriticalDistanceStop) return std::nullopt;
  const Vec enemy = geometry::ToVec(breaches.front().nearest->to);
  constexpr double kWidening = 0.4;  // Millimetres, for each leg.
  Chain wider = via;
  for (std::size_t i = 0; i < via.size() && !turning; ++i) {
    const Vec onward = Normalized(via[i] - PointBefore(body, via, i));
    wider[i] =
        via[i] + (Normalized(via[i] - enemy) * static_cast<double>(i + 1) + onward * 2) * kWidening;
    if (BreachesOfDetour(around, body, wider).empty()) return wider;
  }
  return std::nullopt;
}

}  // namespace

double DetourRange(const MoveContext& context) {
  return (context.longest_move.value + context.Slack()) * kTurningAllowance;
}

DetourSearch FindDetour(const Surroundings& around, const MovingUnit& body) {
  if (!EndsLawfully(around, body)) return {};
  const bool turning = body.Turns();
  const double range = DetourRange(around.context) / (turning ? 1 : kTurningAllowance);
  const VisibilityGraph map(around, body, range, true);
  if (map.HasNoLawfulPath()) return {};

  constexpr std::size_t kEnd = 1;
  const std::vector<Waypoint> waypoints = map.Waypoints();
  const auto [ways, cut_short] =
      ShortestWays(map, waypoints, range, {{kEnd, around.context.search_budget}});
  if (ways[kEnd].length == geometry::kInfinity) return {.cut_short = cut_short};
  Chain via;
  for (std::size_t at = ways[kEnd].before; at != 0; at = ways[at].before) {
    via.insert(via.begin(), waypoints[at].path_point.at);
  }
  return {MadeLawful(around, map, std::move(via))};
}

}  // namespace umpire::movement
