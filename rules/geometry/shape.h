// One convex piece: a base of any shape, a straight edge, or a point.
#pragma once

#include "rules/geometry/vec.h"

namespace umpire::geometry {

// A rectangle or an ellipse, grown all round by `radius`. An edge is a rectangle with no depth,
// and a round base is a point with a radius.
struct Shape {
  Vec centre;
  Vec axis{1, 0};  // Of length 1, to its right.
  Vec half;        // Along `axis`, and across it.
  double radius = 0;
  bool oval = false;
  double reach = 0;  // No part of it is further from the centre.
};

// `half` is half of its width and of its depth.
[[nodiscard]] Shape RectangleShape(Vec centre, Vec axis, Vec half);
[[nodiscard]] Shape OvalShape(Vec centre, Vec axis, Vec half);
[[nodiscard]] Shape EdgeShape(Vec from, Vec to);
[[nodiscard]] Shape DiscShape(Vec centre, double radius);

// The shape less `margin` all round, but never less than a line or a point.
[[nodiscard]] Shape Shrunk(Shape shape, double margin);

// The radius of the largest circle inside it.
[[nodiscard]] inline double Inradius(const Shape& shape) {
  return std::min(shape.half.x, shape.half.y) + shape.radius;
}

// How far it reaches from its centre along `direction`, which has length 1.
[[nodiscard]] inline double Extent(const Shape& shape, Vec direction) {
  const double along = Dot(shape.axis, direction) * shape.half.x;
  const double across = Cross(shape.axis, direction) * shape.half.y;
  return (shape.oval ? Norm({along, across}) : std::abs(along) + std::abs(across)) + shape.radius;
}

// Its furthest point that way: the middle of a side that is square to `direction`.
[[nodiscard]] Vec Support(const Shape& shape, Vec direction);

[[nodiscard]] Box BoundsOf(const Shape& shape);

// The clear width between them along `direction`. It is never more than their distance.
[[nodiscard]] inline double GapAlong(const Shape& a, const Shape& b, Vec direction) {
  return Dot(b.centre - a.centre, direction) - Extent(a, direction) - Extent(b, direction);
}

struct Separation {
  double distance = kInfinity;  // When they overlap, minus the least shift that would part them.
  Vec direction{1, 0};          // From the first to the second.
};

[[nodiscard]] Separation SignedSeparation(const Shape& a, const Shape& b);

// A cheap test that may say yes in vain, but never no.
[[nodiscard]] inline bool MayBeWithin(const Shape& a, const Shape& b, double gap) {
  const double range = a.reach + b.reach + gap;
  return range > 0 && Dot(b.centre - a.centre, b.centre - a.centre) <= range * range;
}

// Their distance; or, if that is `most` or more, anything from `most` up to it.
[[nodiscard]] inline double SeparationUpTo(const Shape& a, const Shape& b, double most) {
  const double least = GapAlong(a, b, Normalized(b.centre - a.centre));
  return least >= most ? least : SignedSeparation(a, b).distance;
}

struct Nearest {
  double distance = kInfinity;  // As in Separation.
  Vec from, to;                 // One point that they share, when they overlap.
};

// Of sides that face each other squarely, it gives the middle of the stretch that they share.
[[nodiscard]] Nearest NearestPoints(const Shape& a, const Shape& b);

// The ring, anticlockwise, round the places for the centre of `mover` at which it is within
// `clearance` of `fixed`. It is outside the true curve, by `sag` at most.
[[nodiscard]] Chain MinkowskiOutline(const Shape& fixed, const Shape& mover, double clearance,
                                     double sag);

}  // namespace umpire::geometry
