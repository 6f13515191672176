// When a moving unit comes near something. The search steps only as far as it has proved clear
// (conservative advancement), so no wall is thin enough to slip between two steps.
#pragma once

#include <optional>

#include "rules/movement/motion.h"

namespace umpire::geometry {

// The first moment, from `from` on, at which a base is within `gap` of an edge or base of the
// obstacle. A negative gap asks for an overlap that deep. An area's inside is not looked at.
[[nodiscard]] std::optional<double> FirstWithin(const Motion& motion, const Obstacle& obstacle,
                                                double gap, double from = 0, double until = 1);
// Whether there is such a moment.
[[nodiscard]] bool ComesWithin(const Motion& motion, const Obstacle& obstacle, double gap,
                               double from = 0, double until = 1);

struct Interval {
  double from = 0, until = 0;
};

// Every stretch of the motion in which a base is within `gap` of the obstacle, or inside it.
// A base that is wholly across an edge counts as overlapping it by any depth that is asked.
[[nodiscard]] std::vector<Interval> IntervalsWithin(const Motion& motion, const Obstacle& obstacle,
                                                    double gap);

// The start of the interval within `gap` that holds `moment`, or `moment` itself if none does.
[[nodiscard]] double StartOfInterval(const Motion& motion, const Obstacle& obstacle, double gap,
                                     double moment);

struct Approach {
  double gap = kInfinity;
  double moment = 0;
};

// The smallest gap to an edge or base of the obstacle, from the moment `from` on.
[[nodiscard]] Approach ClosestApproach(const Motion& motion, const Obstacle& obstacle,
                                       double from = 0);

}  // namespace umpire::geometry
