#include "rules/table/shapes.h"

namespace umpire::geometry {

Shape ShapeOf(const Base& base, Pose pose) {
  const Vec centre = ToVec(pose.at);
  const Vec axis = Heading(-ToRadians(pose.facing));
  const Vec half{base.frontage.value / 2, base.depth.value / 2};
  if (base.shape == BaseShape::kRectangle) return RectangleShape(centre, axis, half);
  if (base.shape == BaseShape::kOval) return OvalShape(centre, axis, half);
  Shape disc = DiscShape(centre, half.x);
  disc.axis = axis;
  return disc;
}

std::vector<Shape> ShapesOf(const std::vector<Base>& bases, const UnitPoses& poses) {
  std::vector<Shape> shapes;
  shapes.reserve(poses.size());
  for (const PlacedBase& placed : poses) {
    shapes.push_back(ShapeOf(bases.at(placed.base), placed.pose));
  }
  return shapes;
}

Obstacle ObstacleOf(const Feature& feature) {
  Obstacle obstacle;
  if (feature.is_line) {
    obstacle.AddLine(ToChain(feature.points));
  } else {
    obstacle.AddRing(ToChain(feature.points));
  }
  return obstacle;
}

}  // namespace umpire::geometry
