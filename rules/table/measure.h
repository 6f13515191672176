// Exact distances between things on the table, seen from above.
#pragma once

#include <variant>
#include <vector>

#include "rules/table/shapes.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire {

// For drawing. A curved base gets enough corners to be within 0.05 mm of its true outline.
[[nodiscard]] Outline OutlineOf(const Base& base, Pose pose);

// Some or all bases of one unit. There is at least one.
struct UnitAt {
  UnitId unit;
  UnitPoses poses;
};

// A feature with an outline counts with its inside.
using Measurable = std::variant<UnitAt, TablePoint, FeatureId>;

struct Gap {
  Millimetres length;  // 0 when they overlap, and then both ends are one point that they share.
  Span span;           // From the first thing to the second.
};

[[nodiscard]] Gap GapBetween(const geometry::Obstacle& first, const geometry::Obstacle& second);

// `model` is a TableModel, or a game: anything with `terrain`, and `units` that have `bases`.
template <typename Model>
[[nodiscard]] Gap GapBetween(const Model& model, const Measurable& a, const Measurable& b) {
  using geometry::ObstacleOf;
  const Overloaded shape_of{
      [&](const UnitAt& at) {
        return ObstacleOf(geometry::ShapesOf(model.units[at.unit].bases, at.poses));
      },
      [](TablePoint at) {
        return ObstacleOf(std::vector{geometry::DiscShape(geometry::ToVec(at), 0)});
      },
      [&](FeatureId feature) { return ObstacleOf(model.terrain[feature]); }};
  return GapBetween(std::visit(shape_of, a), std::visit(shape_of, b));
}

}  // namespace umpire
