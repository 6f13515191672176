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

enum class TerrainKind { kWood, kHill, kTown, kRiver, kRoad, kWall, kHedge, kMarsh, kBridge };
constexpr std::size_t kTerrainKinds = 9;

struct Feature {
  std::string name;
  Outline points;
  bool is_line = false;
  std::optional<GoingTable> going;
  bool blocks_sight = false;
  bool barrier = false;
  Millimetres height;
  std::optional<TerrainKind> kind;  // It gives the defaults of the rest, and a colour.
  bool operator==(const Feature&) const = default;
};

// The top of the highest hill that holds `point`; 0 on the flat.
[[nodiscard]] Millimetres GroundHeight(const IdVector<Feature>& terrain, TablePoint point);

// With its usual effects and its kind for a name, and no points.
[[nodiscard]] Feature FeatureOfKind(TerrainKind kind);

}  // namespace umpire
