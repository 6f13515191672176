// Line, column and square.
#pragma once

#include <string_view>
#include <vector>

#include "rules/table/base.h"

namespace umpire {

// "line", "column" or "square".
[[nodiscard]] std::string_view NameOf(Arrangement arrangement);

// Stands `which` of `bases` together, touching, with the first at `first`. A line runs to its
// right, and a column behind it. A square is hollow, faces outwards, and runs clockwise from the
// left of its front.
[[nodiscard]] UnitPoses InArrangement(Arrangement arrangement, const std::vector<Base>& bases,
                                      const std::vector<std::size_t>& which, Pose first);

// The same bases in another arrangement, about the same centre and with the same facing.
[[nodiscard]] UnitPoses Rearranged(Arrangement arrangement, const std::vector<Base>& bases,
                                   const UnitPoses& poses);

}  // namespace umpire
