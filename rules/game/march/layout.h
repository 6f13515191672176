// Where to draw the hexes of any march board.
#pragma once

#include <optional>

#include "rules/game/model/game.h"

namespace umpire {

struct BoardLayout {
  IdVector<Hex, HexPlace> hexes;  // No two alike. Places that the game gives are kept.
  // A free place beside the last hex of a route to it. None for one that no route reaches.
  IdVector<EntryPoint, std::optional<HexPlace>> entries;
};

// Hexes that follow each other on a route are neighbours wherever there is room.
[[nodiscard]] BoardLayout LayOutBoard(const Game& game);

}  // namespace umpire
