// A game as the tree of its file, without what has its default value.
#pragma once

#include "record/yaml/output_node.h"

namespace umpire::record {

[[nodiscard]] yaml::OutputNode GameToNode(const Game& game);
[[nodiscard]] yaml::OutputNode UnitsToNode(const Game& game);

// Its title, its marker settings, and its units with no sides.
[[nodiscard]] yaml::OutputNode ArmyToNode(const Game& game);

}  // namespace umpire::record
