#include "rules/table/measure.h"

#include <cassert>

namespace umpire {
namespace {

using geometry::Nearest;
using geometry::Obstacle;
using geometry::Shape;
using geometry::Vec;

}  // namespace

Outline OutlineOf(const Base& base, Pose pose) {
  const Shape shape = geometry::ShapeOf(base, pose);
  const Vec half{base.frontage.value / 2, base.depth.value / 2};
  geometry::Chain corners = geometry::Box{-half, half}.Corners();
  if (base.shape != BaseShape::kRectangle) {
    const int count = 4 * static_cast<int>(std::ceil(2.5 * std::sqrt(shape.reach + 1)));
    corners.clear();
    for (int i = 0; i < count; ++i) {
      const Vec heading = geometry::Heading(2 * geometry::kPi * i / count);
      corners.push_back({heading.x * half.x, heading.y * half.y});
    }
  }
  for (Vec& corner : corners) {
    corner = shape.centre + shape.axis * corner.x + LeftOf(shape.axis) * corner.y;
  }
  return ToPoints(corners);
}

Gap GapBetween(const Obstacle& first, const Obstacle& second) {
  assert(!first.Pieces().empty() && !second.Pieces().empty());
  // Each way round finds the other wholly inside an area.
  const Nearest back = first.NearestTo(second.Pieces());
  const Nearest nearest = back.distance < 0 ? back : second.NearestTo(first.Pieces());
  return {{std::max(0.0, nearest.distance)}, {ToPoint(nearest.from), ToPoint(nearest.to)}};
}

}  // namespace umpire
