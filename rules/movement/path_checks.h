// Rules M1 to M6 on one given path.
#pragma once

#include <optional>

#include "rules/movement/breach.h"

namespace umpire::movement {

void CheckLength(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckTableEdge(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckContact(const Surroundings& around, const geometry::Motion& motion, Breaches& breaches);
void CheckDestination(const Surroundings& around, const geometry::Motion& motion,
                      Breaches& breaches);

// All that apply in the context's segment, in the order of the rules.
[[nodiscard]] Breaches CheckPath(const Surroundings& around, const geometry::Motion& motion);

// The ground inside `within` that the unit saw when the segment began (M6). None if nothing there
// blocks its sight.
[[nodiscard]] std::optional<Region> SeenAtSegmentStart(const Surroundings& around,
                                                       geometry::Box within);

}  // namespace umpire::movement
