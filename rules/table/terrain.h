// Woods, walls, hills and other features of the ground.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/outline.h"

namespace umpire {

enum class Going { kGood, kDifficult, kVeryDifficult, kImpassable };

struct GoingTable {
  Going others = Going::kGood;  // For every type that `by_type` does not name.
  std::map<std::string, Going> by_type;
  bool operator==(const GoingTable&) const = default;
};

struct Feature {
  std::string name;
  Outline points;
  bool is_line = false;
  std::optional<GoingTable> going;
  bool blocks_sight = false;
  bool barrier = false;
  Millimetres height;
  bool operator==(const Feature&) const = default;
};

// The top of the highest hill that holds `point`; 0 on the flat.
[[nodiscard]] Millimetres GroundHeight(const IdVector<Feature>& terrain, TablePoint point);

}  // namespace umpire
