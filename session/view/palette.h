// The colours that every screen and film shares.
#pragma once

#include <cstdint>

#include "rules/game/model/game.h"
#include "rules/game/sets/marks.h"
#include "rules/rulings/ruling.h"

namespace umpire::session {

struct Rgb {
  std::uint8_t red = 0, green = 0, blue = 0;
};

namespace palette {
constexpr Rgb kBackground{17, 20, 25};
constexpr Rgb kText{234, 237, 241};
constexpr Rgb kMuted{158, 168, 182};
constexpr Rgb kLegal{104, 214, 190};
constexpr Rgb kClose{250, 220, 80};
constexpr Rgb kIllegal{255, 105, 150};
constexpr Rgb kNeutral{214, 208, 226};
constexpr Rgb kGround{48, 58, 52};
}  // namespace palette

// Sky blue and orange. A side that is called Blue or Red gets the one nearer its name.
[[nodiscard]] Rgb ColourOf(const Game& game, Owner owner);
[[nodiscard]] Rgb ColourOf(Badge badge);
// By its kind, or else by what it does.
[[nodiscard]] Rgb ColourOf(const Feature& feature);
[[nodiscard]] Rgb ColourOf(const Game& game, const sets::TableMark& mark);

}  // namespace umpire::session
