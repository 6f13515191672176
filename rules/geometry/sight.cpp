#include "rules/geometry/sight.h"

#include "rules/geometry/clipping.h"

namespace umpire::geometry {
namespace {

using Wall = Sight::Wall;

// A stretch of a line, as shares of the way along it. It is empty unless `from` is less.
struct Stretch {
  double from = 0, until = 1;

  // Keeps the part where a linear function, given by its values at 0 and 1, is not negative.
  void KeepAbove(double at_0, double at_1) {
    if (at_0 < 0) from = at_1 < 0 ? kInfinity : std::max(from, at_0 / (at_0 - at_1));
    if (at_0 >= 0 && at_1 < 0) until = std::min(until, at_0 / (at_0 - at_1));
  }
  [[nodiscard]] bool IsEmpty() const { return !(from < until); }
};

// The view from an eye to a base. Sight is unchanged by stretching the table, so the work is done
// where the base is the circle or the square of half-width 1 about the origin.
class ViewOfBase {
 public:
  ViewOfBase(Vec eye, const Shape& base)
      : centre_(base.centre),
        x_(base.axis * (1 / (base.half.x + base.radius))),
        y_(LeftOf(base.axis) * (1 / (base.half.y + base.radius))),
        round_(base.oval || base.radius > 0),
        eye_(Local(eye)) {
    if (EyeIsOnBase()) return;
    if (round_) {
      const double square = Dot(eye_, eye_);
      const Vec aside = LeftOf(eye_) * (std::sqrt(square - 1) / square);
      right_ = eye_ * (1 / square) + aside;
      left_ = eye_ * (1 / square) - aside;
      return;
    }
    for (const Vec corner : {Vec{1, 1}, Vec{-1, 1}, Vec{-1, -1}, Vec{1, -1}}) {
      if (Cross(right_ - eye_, corner - eye_) < 0) right_ = corner;
      if (Cross(left_ - eye_, corner - eye_) > 0) left_ = corner;
    }
  }

  [[nodiscard]] bool EyeIsOnBase() const {
    return round_ ? Dot(eye_, eye_) <= 1 : std::max(std::abs(eye_.x), std::abs(eye_.y)) <= 1;
  }

  // Adds the stretches of the base's width, from its right to its left, that the wall hides.
  void AddHidden(const Wall& wall, std::vector<Stretch>& hidden) const {
    const Vec a = Local(wall.a);
    const Vec b = Local(wall.b);
    Stretch before_base;
    for (const Wall& side : {Wall{eye_, right_}, Wall{left_, eye_}, Wall{right_, left_}}) {
      before_base.KeepAbove(Cross(side.b - side.a, a - side.a), Cross(side.b - side.a, b - side.a));
      if (before_base.IsEmpty()) return;
    }
    const auto add = [&](Stretch part) {
      if (part.IsEmpty()) return;
      const double one = Across(Mix(a, b, part.from));
      const double other = Across(Mix(a, b, part.until));
      hidden.push_back({std::min(one, other), std::max(one, other)});
    };
    const Stretch over = OverBase(a, b);
    if (over.IsEmpty()) {
      add(before_base);
    } else {
      add({before_base.from, std::min(before_base.until, over.from)});
      add({std::max(before_base.from, over.until), before_base.until});
    }
  }

 private:
  [[nodiscard]] Vec Local(Vec point) const {
    return {Dot(point - centre_, x_), Dot(point - centre_, y_)};
  }

  [[nodiscard]] double Across(Vec point) const {
    const double whole = Cross(left_ - right_, point - eye_);
    return whole == 0 ? 0 : Cross(eye_ - right_, point - eye_) / whole;
  }

  [[nodiscard]] Stretch OverBase(Vec a, Vec b) const {
    if (round_) {
      const double square = Dot(b - a, b - a);
      const double middle = -Dot(a, b - a) / square;
      const double spread = middle * middle - (Dot(a, a) - 1) / square;
      const double half = std::sqrt(std::max(0.0, spread));
      return {middle - half, middle + half};
    }
    Stretch over;
    for (const double sign : {-1.0, 1.0}) {
      over.KeepAbove(1 + sign * a.x, 1 + sign * b.x);
      over.KeepAbove(1 + sign * a.y, 1 + sign * b.y);
    }
    return over;
  }

  Vec centre_, x_, y_;
  bool round_;
  Vec eye_, right_, left_;
};

// The outline of what one eye sees, with the walls given from the eye and closing all round it.
class VisibilityPolygon {
 public:
  explicit VisibilityPolygon(std::vector<Wall> walls) : walls_(std::move(walls)) {}

  Chain Outline() {
    std::vector<double> angles;
    for (const Wall& wall : walls_) {
      angles.push_back(AngleOf(wall.a));
      angles.push_back(AngleOf(wall.b));
    }
    std::sort(angles.begin(), angles.end());
    angles.push_back(angles.front() + 2 * kPi);
    for (std::size_t i = 1; i < angles.size(); ++i) AddSector(angles[i - 1], angles[i], 0);
    if (outline_.size() > 1 && Norm(outline_.front() - outline_.back()) <= kLengthEpsilon) {
      outline_.pop_back();
    }
    return outline_;
  }

 private:
  static double Range(const Wall& wall, Vec direction) {
    return Cross(wall.a, wall.b) / Cross(direction, wall.b - wall.a);
  }

  [[nodiscard]] const Wall* NearestWall(Vec direction) const {
    const Wall* nearest = nullptr;
    double range = kInfinity;
    for (const Wall& wall : walls_) {
      if (Cross(wall.a, direction) < 0 || Cross(direction, wall.b) < 0) continue;
      if (const double to_wall = Range(wall, direction); to_wall < range) {
        range = to_wall;
        nearest = &wall;
      }
    }
    return nearest;
  }

  // No wall ends inside the sector, but two may cross there.
  void AddSector(double from, double until, int depth) {
    constexpr double kInset = 1e-9;
    if (until - from < 100 * kInset) return;
    const Wall* first = NearestWall(Heading(from + kInset));
    const Wall* last = NearestWall(Heading(until - kInset));
    if (!first || !last) return;
    const double sine = Cross(first->b - first->a, last->b - last->a);
    if (sine != 0 && depth < 16) {
      const Vec crossing =
          Mix(first->a, first->b, Cross(last->a - first->a, last->b - last->a) / sine);
      const double angle = from + AngleBetween(Heading(from), crossing);
      if (from + kInset < angle && angle < until - kInset) {
        AddSector(from, angle, depth + 1);
        AddSector(angle, until, depth + 1);
        return;
      }
    }
    const Vec start = Heading(from) * Range(*first, Heading(from));
    if (first == open_wall_) {
      outline_.pop_back();
    } else if (outline_.empty() || Norm(start - outline_.back()) > kLengthEpsilon) {
      outline_.push_back(start);
    }
    outline_.push_back(Heading(until) * Range(*last, Heading(until)));
    open_wall_ = last;
  }

  std::vector<Wall> walls_;
  Chain outline_;
  const Wall* open_wall_ = nullptr;  // On which the outline ends so far.
};

}  // namespace

Sight::Sight(const std::vector<const Obstacle*>& blockers, const Box& within) : within_(within) {
  for (const Obstacle* blocker : blockers) {
    if (!blocker->Bounds().Meets(within)) continue;
    blockers_.push_back(blocker);
    for (const Shape& edge : blocker->Pieces()) {
      const Vec half = edge.axis * edge.half.x;
      if (edge.half.x > 0 && BoundsOf(edge).Meets(within)) {
        walls_.push_back({edge.centre - half, edge.centre + half});
      }
    }
  }
}

bool Sight::Sees(Vec eye, const Shape& base) const {
  for (const Obstacle* blocker : blockers_) {
    if (blocker->Encloses(eye)) return false;
  }
  const ViewOfBase view(eye, base);
  if (view.EyeIsOnBase()) return true;
  Box between = BoundsOf(base);
  between.Add(eye);
  std::vector<Stretch> hidden;
  for (const Wall& wall : walls_) {
    Box box{wall.a, wall.a};
    box.Add(wall.b);
    if (box.Meets(between)) view.AddHidden(wall, hidden);
  }
  std::sort(hidden.begin(), hidden.end(), [](Stretch a, Stretch b) { return a.from < b.from; });
  constexpr double kChink = 1e-7;
  double covered = 0;
  for (const Stretch stretch : hidden) {
    if (stretch.from > covered + kChink) return true;
    covered = std::max(covered, stretch.until);
  }
  return covered < 1 - kChink;
}

bool Sight::Sees(Vec eye, const Obstacle& unit) const {
  return unit.AnyPiece([&](const Shape& part) { return Sees(eye, part); },
                       [](const Shape&) { return true; });
}

Region Sight::VisibleFrom(const Chain& eyes) const {
  const Chain frame = within_.Corners();
  std::vector<Chain> outlines;
  for (const Vec eye : eyes) {
    std::vector<Wall> around;
    const auto add = [&](Vec a, Vec b) {
      const double turn = Cross(a - eye, b - eye);
      if (turn > kLengthEpsilon) around.push_back({a - eye, b - eye});
      if (turn < -kLengthEpsilon) around.push_back({b - eye, a - eye});
    };
    for (const Wall& wall : walls_) add(wall.a, wall.b);
    for (std::size_t i = 0; i < frame.size(); ++i) add(frame[i], frame[(i + 1) % frame.size()]);
    outlines.push_back(VisibilityPolygon(std::move(around)).Outline());
    for (Vec& corner : outlines.back()) corner = corner + eye;
  }
  Region seen = Union(outlines);
  // Where one eye's view meets another's along a ray, rounding can leave a hole with no area.
  for (Patch& patch : seen) {
    std::erase_if(patch.holes,
                  [](const Outline& hole) { return std::abs(SignedArea(ToChain(hole))) < 0.01; });
  }
  return seen;
}

}  // namespace umpire::geometry
