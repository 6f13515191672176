// The ground that has been learnt, as a map shows it.
#pragma once

#include <vector>

#include "rules/table/table.h"
#include "rules/vocabulary/outline.h"

namespace umpire::calibration {
class Relief;
}

namespace umpire::session {

struct Contour {
  Millimetres height;
  Outline outline;
};

// One for each 10 mm of height, the lowest first.
[[nodiscard]] std::vector<Contour> ContoursOf(const calibration::Relief& relief,
                                              const Table& table);

}  // namespace umpire::session
