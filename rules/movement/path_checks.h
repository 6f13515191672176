// Rules M1 to M6 on one given path. Each check gives the breaches that it finds, without words.
#pragma once

#include <optional>

#include "rules/movement/surroundings.h"

namespace umpire::movement {

struct Breach {
  Rule rule;
  std::optional<Subject> with;
  std::optional<double> stop;  // The moment at which the unit should have stopped.
  std::optional<double> by;    // None when it is the length of the path beyond the stop.
  std::optional<double> limit;
  std::optional<Span> nearest;
};
using Breaches = std::vector<Breach>;

void CheckLength(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckTableEdge(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckImpassable(const Surroundings& around, const geometry::Motion& motion,
                     Breaches& breaches);
void CheckGoing(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckBarriers(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckContact(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckCriticalDistance(const Surroundings& around, const geometry::Motion& motion,
                           Breaches& breaches);
void CheckDestination(const Surroundings& around, const geometry::Motion& motion,
                      Breaches& breaches);

// All that apply in the context's segment, in the order of the rules.
[[nodiscard]] Breaches CheckPath(const Surroundings& around, const geometry::Motion& motion);

// The ground inside `within` that the unit saw when the segment began (M6). None if nothing there
// blocks its sight.
[[nodiscard]] std::optional<Region> SeenAtSegmentStart(const Surroundings& around,
                                                       geometry::Box within);

// How rule M5 is applied to one enemy.
struct CriticalDistanceLimit {
  const geometry::Obstacle* enemy = nullptr;
  geometry::Sight sight;
  double limit = 0;       // The Critical Distance.
  double slack = 0;       // It may close by this much past its stop.
  double sight_step = 0;  // While the enemy is near but unseen, it looks again after this far.
};

// For a unit that keeps inside `within`.
[[nodiscard]] CriticalDistanceLimit CriticalDistanceLimitOf(const Surroundings& around,
                                                            const NearUnit& enemy,
                                                            geometry::Box within);

[[nodiscard]] bool SeesEnemy(const CriticalDistanceLimit& stop_limit,
                             const std::vector<geometry::Shape>& bases);

// The first moment, before `until`, at which the unit should have stopped and yet closed further.
[[nodiscard]] std::optional<double> FirstRequiredStop(const geometry::Motion& motion,
                                                      const CriticalDistanceLimit& stop_limit,
                                                      double until = 1);

[[nodiscard]] inline Span SpanOf(const geometry::Nearest& nearest) {
  return {ToPoint(nearest.from), ToPoint(nearest.to)};
}

}  // namespace umpire::movement
