#pragma once

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// Chooses a stretch of the match, and exports it as a film.
class FilmPanel {
 public:
  void Draw(const MatchContext& context);

 private:
  session::FilmStretch stretch_{.moves_only = true};
};

}  // namespace umpire::overlay
