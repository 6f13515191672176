// Which part of a match goes into a film.
#pragma once

#include <optional>
#include <vector>

#include "rules/vocabulary/units.h"

namespace umpire::session {

struct FilmStretch {
  Seconds from;
  std::optional<Seconds> to;  // Else the end of the match.
  bool moves_only = false;    // The waiting between rulings is cut out.
};

struct Shot {
  Seconds from, to;
};

// In order, and apart. `moments` are the times of the rulings that are worth seeing.
[[nodiscard]] std::vector<Shot> ShotsOf(const FilmStretch& stretch, Seconds duration,
                                        const std::vector<Seconds>& moments);

}  // namespace umpire::session
