// A visibility graph for finding ways round (Lozano-Perez and Wesley, 1979): the limits become
// keep-outs for the first base's centre, and a shortest path bends only at their corners.
#pragma once

#include "rules/movement/critical_distance.h"
#include "rules/movement/path_checks.h"

namespace umpire::movement {

// A unit may close on an enemy under cover, step out, and then hold that distance. For a drawing,
// such distances are tried this many millimetres apart.
constexpr double kContourSpacing = 5;

// The directions in which a shortest path may leave a waypoint: `sweep` radians from `first`.
struct Fan {
  geometry::Vec first{1, 0};
  double sweep = 2 * geometry::kPi;  // Negative is clockwise.

  [[nodiscard]] bool Holds(geometry::Vec direction) const;
};

// A place for the first base's centre.
struct Waypoint {
  geometry::PathPoint path_point;
  // At a corner of a keep-out, the directions along it to each side. A taut path passes outside the
  // angle between them, and bends only towards it. Both are zero anywhere else.
  geometry::Vec back, on;
  Fan fan;  // Where it is not at a corner.
  bool on_inner_contour = false;

  [[nodiscard]] bool IsCorner() const { return back != geometry::Vec{}; }
};

[[nodiscard]] Fan FanAt(const Waypoint& waypoint, geometry::Vec incoming);

// It refers to the surroundings and the body, which must outlive it.
class VisibilityGraph {
 public:
  // For paths of at most `range`. With `has_end` they run to the body's end, and otherwise
  // anywhere, by a body that does not turn.
  VisibilityGraph(const Surroundings& around, const geometry::MovingUnit& body, double range,
                  bool has_end);

  // The share of the motion that it makes before it first passes a limit.
  [[nodiscard]] double OpenShare(const geometry::Motion& motion) const;
  [[nodiscard]] bool IsOpen(const geometry::Motion& motion) const;

  // Whether the start is in impassable ground, or the end is somewhere that no path can excuse.
  [[nodiscard]] bool HasNoLawfulPath() const;

  // The start is the first, and the end, if there is one, is the second.
  [[nodiscard]] std::vector<Waypoint> Waypoints() const;

  [[nodiscard]] const geometry::MovingUnit& GetMovingUnit() const { return body_; }

 private:
  struct KeepOut {
    const geometry::Obstacle* shape;
    double clearance;
    double at_start, at_end;  // A path may be as near as its ends are, on its first and last legs.
    bool solid;               // False for terrain no worse than what the unit stands in.
  };

  struct EnemyLimit {
    CriticalDistanceLimit stop_limit;
    double at_start, at_end;
  };

  void AddKeepOut(const geometry::Obstacle& shape, double clearance, bool solid = true);
  void AddEnemyLimit(const NearUnit& enemy);
  [[nodiscard]] std::optional<double> FirstBreach(const geometry::Motion& motion, bool any) const;
  [[nodiscard]] std::optional<double> FirstInKeepOut(const geometry::Motion& motion,
                                                     const KeepOut& keep_out, double until,
                                                     bool any) const;

  // In waypoints.cpp.
  class WaypointFinder;

  const Surroundings& around_;
  const geometry::MovingUnit& body_;
  double range_;
  bool has_end_;
  double sag_;  // How far the straight legs that stand for a curve may be from it.
  std::vector<geometry::Shape> start_, end_;
  geometry::Box within_;  // Of all the ground that the unit can cover.
  geometry::Obstacle table_edge_;
  std::vector<KeepOut> keep_outs_;
  std::vector<EnemyLimit> enemy_limits_;
};

// All the ground that the body may cover on a path of at most `range`.
[[nodiscard]] geometry::Box GroundInRange(const geometry::MovingUnit& body, double range,
                                          bool has_end);

// The shortest ways from the first waypoint, by open legs.
struct ShortestPathNode {
  double length = geometry::kInfinity;
  std::size_t before = 0;
};

struct Ways {
  std::vector<ShortestPathNode> nodes;  // One for each waypoint.
  bool cut_short = false;
};

struct Goal {
  std::size_t waypoint = 0;
  int budget = 0;  // Of legs to test.
};

// With a `goal`, it stops once that is reached. Ways longer than `range` are not followed.
[[nodiscard]] Ways ShortestWays(const VisibilityGraph& map, const std::vector<Waypoint>& waypoints,
                                double range, std::optional<Goal> goal);

}  // namespace umpire::movement
