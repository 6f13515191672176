// The geometry kernel works in plain numbers: millimetres on the ground plan, and radians.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "rules/vocabulary/units.h"

namespace umpire::geometry {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kPi = std::numbers::pi;

// Far above rounding error and far below any measurement. It keeps "exactly at the limit" lawful.
constexpr double kLengthEpsilon = 1e-6;

struct Vec {
  double x = 0, y = 0;
  bool operator==(const Vec&) const = default;
};

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
constexpr Vec operator*(Vec a, double k) { return {a.x * k, a.y * k}; }
constexpr double Dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
constexpr double Cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
constexpr Vec LeftOf(Vec a) { return {-a.y, a.x}; }
constexpr Vec Mix(Vec a, Vec b, double share) { return a + (b - a) * share; }
inline double Norm(Vec a) { return std::sqrt(Dot(a, a)); }

// East for a vector of no length.
inline Vec Normalized(Vec a) {
  const double length = Norm(a);
  return length > 0 ? a * (1 / length) : Vec{1, 0};
}

// Angles here run anticlockwise from east, unlike a facing.
inline Vec Heading(double angle) { return {std::cos(angle), std::sin(angle)}; }
inline double AngleOf(Vec a) { return std::atan2(a.y, a.x); }
inline double AngleBetween(Vec from, Vec to) { return std::atan2(Cross(from, to), Dot(from, to)); }
constexpr Vec Rotated(Vec a, Vec heading) { return a * heading.x + LeftOf(a) * heading.y; }
inline Vec Rotated(Vec a, double angle) { return angle == 0 ? a : Rotated(a, Heading(angle)); }

// How far from `a` to `b`, from 0 to 1, their segment comes nearest to `point`.
inline double NearestShare(Vec a, Vec b, Vec point) {
  const double square = Dot(b - a, b - a);
  return square > 0 ? std::clamp(Dot(point - a, b - a) / square, 0.0, 1.0) : 0;
}

constexpr Vec ToVec(TablePoint point) { return {point.x.value, point.y.value}; }
constexpr TablePoint ToPoint(Vec a) { return {{a.x}, {a.y}}; }

// The corners of a polygon, the first not repeated; or of an open line.
using Chain = std::vector<Vec>;

inline Chain ToChain(const std::vector<TablePoint>& points) {
  Chain chain(points.size());
  std::transform(points.begin(), points.end(), chain.begin(), ToVec);
  return chain;
}

inline std::vector<TablePoint> ToPoints(const Chain& chain) {
  std::vector<TablePoint> points(chain.size());
  std::transform(chain.begin(), chain.end(), points.begin(), ToPoint);
  return points;
}

// Positive when the corners run anticlockwise.
inline double SignedArea(const Chain& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    twice += Cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  }
  return twice / 2;
}

// Square to the table, and empty until something is added.
struct Box {
  Vec low{kInfinity, kInfinity}, high{-kInfinity, -kInfinity};

  void Add(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  void Add(Vec point) { Add(Box{point, point}); }
  [[nodiscard]] Box Grown(double by) const { return {low - Vec{by, by}, high + Vec{by, by}}; }
  [[nodiscard]] bool Meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
  [[nodiscard]] bool Holds(Vec point) const { return Meets({point, point}); }
  [[nodiscard]] Chain Corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
};

inline Box BoundsOf(const Chain& chain) {
  Box box;
  for (const Vec point : chain) box.Add(point);
  return box;
}

// Narrows down where `holds` turns true, between a place where it is false and one where it is
// true. Gives the last place found at which it is still false.
template <typename Predicate>
double BisectLastFalse(double no, double yes, int halvings, Predicate holds) {
  for (int i = 0; i < halvings; ++i) {
    const double middle = (no + yes) / 2;
    (holds(middle) ? yes : no) = middle;
  }
  return no;
}

// Where a function with one valley between `low` and `high` is least, by golden sections.
template <typename Function>
double GoldenSectionMinimum(double low, double high, int sections, Function value) {
  constexpr double kShare = std::numbers::phi - 1;
  double left = high - (high - low) * kShare;
  double right = low + (high - low) * kShare;
  double at_left = value(left);
  double at_right = value(right);
  for (int i = 0; i < sections; ++i) {
    if (at_left <= at_right) {
      high = right;
      right = left;
      at_right = at_left;
      left = high - (high - low) * kShare;
      at_left = value(left);
    } else {
      low = left;
      left = right;
      at_left = at_right;
      right = low + (high - low) * kShare;
      at_right = value(right);
    }
  }
  return at_left <= at_right ? left : right;
}

}  // namespace umpire::geometry
