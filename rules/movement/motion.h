// A unit on its way: where each base is at any moment, and how far it has gone.
#pragma once

#include "rules/table/shapes.h"

namespace umpire::geometry {

// One base of a moving unit, and how it turns and shifts about the first base.
struct MovingBase {
  std::size_t base = 0;
  Shape shape;           // As at the start, with its centre taken from the first base's.
  Vec drift;             // The change of arrangement, before the unit's turn is applied to it.
  double turn = 0;       // Its own, anticlockwise.
  double unit_turn = 0;  // The first base's.
  double sway = 0;       // The furthest that turning and drifting take any point of its outline.
  double bend = 0;       // A bound on the second derivative of such a point, by `turned`.

  // With the first base's centre at `lead`, and the share `turned` of the turn made.
  [[nodiscard]] Shape At(Vec lead, double turned) const;

  // The unit's turn by then, as a heading. It is the same for all its bases.
  [[nodiscard]] Vec WheelAt(double turned) const {
    return unit_turn == 0 ? Vec{1, 0} : Heading(unit_turn * turned);
  }
  [[nodiscard]] Shape At(Vec lead, double turned, Vec wheel) const;
  [[nodiscard]] Vec CentreAt(Vec lead, double turned, Vec wheel) const {
    return lead + Rotated(shape.centre + drift * turned, wheel);
  }
};

// How a unit's bases change from one set of poses to another, whatever path it takes.
class MovingUnit {
 public:
  // The stances have the same bases. With `seen_only`, a base that was assumed at either end has
  // no entry, unless all were.
  MovingUnit(const std::vector<Base>& bases, UnitPoses from, UnitPoses to, bool seen_only = false);

  [[nodiscard]] const std::vector<MovingBase>& MovingBases() const { return bases_; }
  [[nodiscard]] Vec Start() const { return ToVec(from_.front().pose.at); }
  [[nodiscard]] Vec End() const { return ToVec(to_.front().pose.at); }
  [[nodiscard]] double MaxTurnDisplacement() const { return sway_; }
  [[nodiscard]] bool Turns() const { return sway_ > 1; }  // By enough to matter to a path.
  [[nodiscard]] Vec WheelAt(double turned) const { return bases_.front().WheelAt(turned); }
  [[nodiscard]] std::vector<Shape> ShapesAt(Vec lead, double turned) const;
  [[nodiscard]] UnitPoses PosesAt(Vec lead, double turned) const;

 private:
  UnitPoses from_, to_;
  std::vector<MovingBase> every_base_, bases_;
  double sway_ = 0;
};

// A point of the first base's path.
struct PathPoint {
  Vec at;
  double moment = 0;  // From 0 at the start of the motion to 1 at its end.
  double turned = 0;  // The share of the body's turn made by then.
  Vec wheel;          // That turn as a heading. Only a Motion's own points have it.
};

[[nodiscard]] constexpr PathPoint Mix(const PathPoint& a, const PathPoint& b, double share) {
  return {Mix(a.at, b.at, share), a.moment + (b.moment - a.moment) * share,
          a.turned + (b.turned - a.turned) * share};
}

// It refers to its body, which must outlive it.
class Motion {
 public:
  // The whole move by way of `via`, turning in proportion to the distance covered.
  Motion(const MovingUnit& body, const Chain& via);
  // One straight leg of a path that is not yet known. The points' moments are not used.
  Motion(const MovingUnit& body, PathPoint from, PathPoint to);

  [[nodiscard]] const MovingUnit& GetMovingUnit() const { return *body_; }
  [[nodiscard]] const std::vector<PathPoint>& PathPoints() const { return path_points_; }
  [[nodiscard]] const Box& Bounds() const { return bounds_; }  // Of all the ground swept.
  [[nodiscard]] Chain Path() const;

  [[nodiscard]] PathPoint PointAt(double moment) const;
  [[nodiscard]] std::vector<Shape> ShapesAt(double moment) const;
  [[nodiscard]] UnitPoses PosesAt(double moment) const;

  // The first moment at which the first base's centre is nearest to `point`.
  [[nodiscard]] double MomentNearest(Vec point) const;

  // The longest path up to that moment: of any base's centre, or of any point.
  [[nodiscard]] double Length(MeasureMoves measure, double until = 1) const;

 private:
  void FindBounds();

  const MovingUnit* body_;
  std::vector<PathPoint> path_points_;
  Box bounds_;
};

}  // namespace umpire::geometry
