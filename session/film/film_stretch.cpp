#include "session/film/film_stretch.h"

#include <algorithm>

namespace umpire::session {

std::vector<Shot> ShotsOf(const FilmStretch& stretch, Seconds duration,
                          const std::vector<Seconds>& moments) {
  // Long enough to see the hand at work, and then to read the ruling.
  constexpr Seconds kBefore{2.5}, kAfter{2};
  const Seconds end = std::min(stretch.to.value_or(duration), duration);
  std::vector<Shot> shots;
  if (!stretch.moves_only) shots.push_back({stretch.from, end});
  for (const Seconds moment : moments) {
    if (!stretch.moves_only || moment < stretch.from || moment > end) continue;
    const Shot shot{std::max(moment - kBefore, stretch.from), std::min(moment + kAfter, end)};
    if (shots.empty() || shot.from > shots.back().to) shots.push_back(shot);
    shots.back().to = shot.to;
  }
  std::erase_if(shots, [](Shot shot) { return shot.to <= shot.from; });
  return shots;
}

}  // namespace umpire::session
