// Impassable ground (M2), and the features at which a unit stops (M3).
#pragma once

#include "rules/movement/breach.h"

namespace umpire::movement {

void CheckImpassable(const Surroundings& around, const geometry::Motion& motion,
                     Breaches& breaches);
void CheckGoing(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckBarriers(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);

}  // namespace umpire::movement
