// A step as the tree of an item in an actions file.
#pragma once

#include "record/yaml/output_node.h"
#include "rules/game/model/action.h"

namespace umpire::record {

[[nodiscard]] yaml::OutputNode StepToNode(const Step& step, const Game& game);

}  // namespace umpire::record
