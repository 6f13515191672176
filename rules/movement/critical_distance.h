// M5: a unit stops where it is first within the Critical Distance of an enemy that it sees and is
// closing on.
#pragma once

#include <optional>
#include <vector>

#include "rules/movement/breach.h"

namespace umpire::movement {

void CheckCriticalDistance(const Surroundings& around, const geometry::Motion& motion,
                           Breaches& breaches);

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

}  // namespace umpire::movement
