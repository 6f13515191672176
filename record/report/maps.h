#pragma once

#include <string_view>

#include "record/report/html.h"
#include "record/report/play_by_round.h"

namespace umpire::record {

// The whole table as the round ended, with the moves and the fire of that round.
[[nodiscard]] Html RoundMap(const Game& game, const RoundOfPlay& round);

// What the symbols on the maps mean.
[[nodiscard]] Html MapKey();

// The test that a ruling made, close up: over `picture` if there is one, which spans the table, and
// otherwise over the map. Empty for a ruling that has neither a picture nor a place.
[[nodiscard]] Html CloseUp(const Game& game, const MatchState& after, const PlayedStep& played,
                           std::string_view picture);

}  // namespace umpire::record
