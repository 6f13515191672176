#include "rules/geometry/shape.h"

#include <array>

namespace umpire::geometry {
namespace {

Shape WithReach(Shape shape) {
  shape.reach = (shape.oval ? std::max(shape.half.x, shape.half.y) : Norm(shape.half));
  shape.reach += shape.radius;
  return shape;
}

// The shortest step from a corner of `a` to the rectangle `b`, with both radii left out.
inline Vec StepFromCorners(const Shape& a, const Shape& b) {
  const auto in_b = [&](Vec v) { return Vec{Dot(b.axis, v), Cross(b.axis, v)}; };
  const Vec centre = in_b(a.centre - b.centre);
  const Vec along = in_b(a.axis * a.half.x);
  const Vec across = in_b(LeftOf(a.axis) * a.half.y);
  Vec best{kInfinity, 0};
  for (const Vec corner : {centre + along + across, centre + along - across,
                           centre - along + across, centre - along - across}) {
    const Vec step{std::clamp(corner.x, -b.half.x, b.half.x) - corner.x,
                   std::clamp(corner.y, -b.half.y, b.half.y) - corner.y};
    if (Dot(step, step) < Dot(best, best)) best = step;
  }
  return b.axis * best.x + LeftOf(b.axis) * best.y;
}

inline void TryDirection(const Shape& a, const Shape& b, Vec direction, Separation& best) {
  if (Dot(b.centre - a.centre, direction) < 0) direction = -direction;
  const double gap = GapAlong(a, b, direction);
  if (gap > best.distance) best = {gap, direction};
}

// For shapes that `best` already shows to be apart. The gap is widest along the direction in which
// their nearest points face each other squarely, and that is found by the Illinois method.
Separation SquareUp(const Shape& a, const Shape& b, Separation best) {
  const Vec start = best.direction;
  const auto tilted = [&](double tilt) { return Normalized(start + LeftOf(start) * tilt); };
  const auto askew = [&](double tilt) {
    const Vec direction = tilted(tilt);
    return Cross(direction, Support(b, -direction) - Support(a, direction));
  };
  double far = askew(0) / best.distance;  // Straight at the other's nearest point: too far round.
  double near = std::copysign(1e-8, far);
  double at_near = askew(near);
  if (at_near * far <= 0) return best;
  double at_far = askew(far);
  for (int round = 0; round < 40 && at_near * at_far < 0 && std::abs(at_far) > 1e-6; ++round) {
    const double tilt = (near * at_far - far * at_near) / (at_far - at_near);
    const double here = askew(tilt);
    if (here * at_far < 0) {
      near = far;
      at_near = at_far;
    } else {
      at_near /= 2;
    }
    far = tilt;
    at_far = here;
  }
  TryDirection(a, b, tilted(far), best);
  return best;
}

// The distance is the widest gap along any direction. An ellipse gives that no closed form, so
// the best of a fan of directions is refined.
Separation RefineForOvals(const Shape& a, const Shape& b, Separation best) {
  TryDirection(a, b, Normalized(b.centre - a.centre), best);
  if (best.distance > 0.25 * std::max(a.reach, b.reach)) return SquareUp(a, b, best);
  constexpr int kFan = 16;
  static const Vec kStep = Heading(kPi / kFan);
  Vec direction = a.axis;
  for (int i = 0; i < kFan; ++i) {
    TryDirection(a, b, direction, best);
    direction = direction * kStep.x + LeftOf(direction) * kStep.y;
  }
  const Vec middle = best.direction;
  const auto tilted = [&](double tilt) { return Normalized(middle + LeftOf(middle) * tilt); };
  const double tilt = GoldenSectionMinimum(
      -0.25, 0.25, 28, [&](double trial) { return -GapAlong(a, b, tilted(trial)); });
  TryDirection(a, b, tilted(tilt), best);
  return best;
}

// The stretch, across `direction`, of the side or point that is furthest that way.
std::array<double, 2> FacingStretch(const Shape& shape, Vec direction, Vec across) {
  constexpr double kTilt = 1e-7;
  return {Dot(Support(shape, direction - across * kTilt), across),
          Dot(Support(shape, direction + across * kTilt), across)};
}

Vec NearestIn(const Shape& shape, Vec point) {
  const Separation apart = SignedSeparation(DiscShape(point, 0), shape);
  return point + apart.direction * std::max(0.0, apart.distance);
}

// The largest radius of any curve in its outline.
double Flattest(const Shape& shape) {
  if (!shape.oval) return shape.radius;
  const auto [least, most] = std::minmax(shape.half.x, shape.half.y);
  return most * most / std::max(least, most / 50) + shape.radius;
}

}  // namespace

Shape RectangleShape(Vec centre, Vec axis, Vec half) {
  return WithReach({.centre = centre, .axis = axis, .half = half});
}

Shape OvalShape(Vec centre, Vec axis, Vec half) {
  return WithReach({.centre = centre, .axis = axis, .half = half, .oval = true});
}

Shape EdgeShape(Vec from, Vec to) {
  const double half = Norm(to - from) / 2;
  return {.centre = Mix(from, to, 0.5),
          .axis = Normalized(to - from),
          .half = {half, 0},
          .reach = half};
}

Shape DiscShape(Vec centre, double radius) {
  return {.centre = centre, .radius = radius, .reach = radius};
}

Shape Shrunk(Shape shape, double margin) {
  if (shape.radius > 0) {
    shape.radius = std::max(kLengthEpsilon, shape.radius - margin);
  } else {
    shape.half = {std::max(kLengthEpsilon, shape.half.x - margin),
                  std::max(kLengthEpsilon, shape.half.y - margin)};
  }
  return WithReach(shape);
}

Vec Support(const Shape& shape, Vec direction) {
  const Vec local{Dot(shape.axis, direction), Cross(shape.axis, direction)};
  const auto side = [](double part) {
    return std::abs(part) < 1e-9 ? 0 : std::copysign(1.0, part);
  };
  const Vec share = shape.oval ? Normalized({local.x * shape.half.x, local.y * shape.half.y})
                               : Vec{side(local.x), side(local.y)};
  return shape.centre + shape.axis * (share.x * shape.half.x) +
         LeftOf(shape.axis) * (share.y * shape.half.y) + direction * shape.radius;
}

Box BoundsOf(const Shape& shape) {
  const Vec half{Extent(shape, {1, 0}), Extent(shape, {0, 1})};
  return {shape.centre - half, shape.centre + half};
}

Separation SignedSeparation(const Shape& a, const Shape& b) {
  Separation best{.distance = -kInfinity};
  if (a.half == Vec{} && b.half == Vec{}) {
    TryDirection(a, b, Normalized(b.centre - a.centre), best);
    return best;
  }
  for (const Vec direction : {a.axis, LeftOf(a.axis), b.axis, LeftOf(b.axis)}) {
    TryDirection(a, b, direction, best);
  }
  if (a.oval || b.oval) return RefineForOvals(a, b, best);
  if (best.distance + a.radius + b.radius <= 1e-9) return best;
  const Vec forth = StepFromCorners(a, b);
  const Vec back = -StepFromCorners(b, a);
  TryDirection(a, b, Normalized(Dot(forth, forth) <= Dot(back, back) ? forth : back), best);
  return best;
}

Nearest NearestPoints(const Shape& a, const Shape& b) {
  const auto [distance, direction] = SignedSeparation(a, b);
  const Vec across = LeftOf(direction);
  const auto on_a = FacingStretch(a, direction, across);
  const auto on_b = FacingStretch(b, -direction, across);
  const double middle = (std::max(on_a[0], on_b[0]) + std::min(on_a[1], on_b[1])) / 2;
  const Vec from = direction * (Dot(a.centre, direction) + Extent(a, direction)) + across * middle;
  if (distance >= 0) return {distance, from, from + direction * distance};
  Vec shared = from + direction * (distance / 2);
  for (int i = 0; i < 8; ++i) shared = NearestIn(a, NearestIn(b, shared));
  return {distance, shared, shared};
}

Chain MinkowskiOutline(const Shape& fixed, const Shape& mover, double clearance, double sag) {
  std::vector<double> angles;
  const auto add_all_round = [&](double first, int count) {
    const double step = 2 * kPi / count;
    first -= step * std::floor(first / step);
    for (int i = 0; i < count; ++i) angles.push_back(first + step * i);
  };
  for (const Shape* shape : {&fixed, &mover}) {
    if (shape->half != Vec{}) add_all_round(AngleOf(shape->axis), 4);
  }
  // The directions for curves are the table's own, so that neighbouring rings share corners.
  const double curve = std::max(0.0, Flattest(fixed) + Flattest(mover) + clearance);
  const double quarter = std::ceil(kPi / 4 / std::acos(curve / (curve + sag)));
  if (quarter > 1 || angles.empty())
    add_all_round(0, 4 * static_cast<int>(std::min(quarter, 256.0)));
  std::sort(angles.begin(), angles.end());

  Chain ring;
  const auto offset = [&](Vec n) { return Extent(fixed, n) + Extent(mover, n) + clearance; };
  Vec before = Heading(angles.back());
  for (const double angle : angles) {
    const Vec after = Heading(angle);
    const double sine = Cross(before, after);
    if (sine < 1e-6) continue;
    const Vec corner =
        fixed.centre +
        (LeftOf(before) * offset(after) - LeftOf(after) * offset(before)) * (1 / sine);
    if (ring.empty() || Norm(corner - ring.back()) > 1e-5) ring.push_back(corner);
    before = after;
  }
  if (ring.size() > 1 && Norm(ring.front() - ring.back()) <= 1e-5) ring.pop_back();
  return ring;
}

}  // namespace umpire::geometry
