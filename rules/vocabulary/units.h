// The vocabulary of lengths, angles, times and places. The type says which space a number is in.
#pragma once

#include <cmath>
#include <compare>
#include <numbers>

namespace umpire {

// A number that adds only to its own kind. The ratio of two is a plain number.
template <typename Unit>
struct Quantity {
  double value = 0;

  constexpr auto operator<=>(const Quantity&) const = default;
  constexpr Quantity operator-() const { return {-value}; }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
  friend constexpr Quantity operator+(Quantity a, Quantity b) { return {a.value + b.value}; }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return {a.value - b.value}; }
  friend constexpr Quantity operator*(Quantity a, double k) { return {a.value * k}; }
  friend constexpr Quantity operator*(double k, Quantity a) { return {a.value * k}; }
  friend constexpr Quantity operator/(Quantity a, double k) { return {a.value / k}; }
  friend constexpr double operator/(Quantity a, Quantity b) { return a.value / b.value; }
  friend Quantity Abs(Quantity a) { return {std::abs(a.value)}; }
};

using Millimetres = Quantity<struct MillimetreUnit>;
using Degrees =
    Quantity<struct DegreeUnit>;  // Clockwise, seen from above. As a facing, 0 is north.
using Seconds = Quantity<struct SecondUnit>;
using Points = Quantity<struct ArmyPointUnit>;  // What units cost, and what a side owes.

constexpr Millimetres operator""_mm(long double value) { return {static_cast<double>(value)}; }
constexpr Millimetres operator""_mm(unsigned long long value) {
  return {static_cast<double>(value)};
}
constexpr Degrees operator""_deg(long double value) { return {static_cast<double>(value)}; }
constexpr Degrees operator""_deg(unsigned long long value) { return {static_cast<double>(value)}; }
constexpr Seconds operator""_s(long double value) { return {static_cast<double>(value)}; }
constexpr Seconds operator""_s(unsigned long long value) { return {static_cast<double>(value)}; }

constexpr double ToRadians(Degrees angle) { return angle.value * std::numbers::pi / 180; }
constexpr Degrees FromRadians(double radians) { return {radians * 180 / std::numbers::pi}; }

// The same direction as a compass bearing in [0, 360).
inline Degrees Bearing(Degrees angle) {
  const double turned = angle.value - 360 * std::floor(angle.value / 360);
  return {turned < 360 ? turned : 0};
}

// The shorter turn from one facing to another, in [-180, 180].
inline Degrees TurnBetween(Degrees from, Degrees to) {
  return {std::remainder((to - from).value, 360)};
}

// A step across the table: x east, y north.
struct TableVector {
  Millimetres x, y;
  bool operator==(const TableVector&) const = default;
};

// A place on the ground plan, from the south-west corner: x east, y north.
struct TablePoint {
  Millimetres x, y;
  bool operator==(const TablePoint&) const = default;
};

constexpr TableVector operator-(TablePoint a, TablePoint b) { return {a.x - b.x, a.y - b.y}; }
constexpr TablePoint operator+(TablePoint a, TableVector b) { return {a.x + b.x, a.y + b.y}; }
constexpr TablePoint operator-(TablePoint a, TableVector b) { return {a.x - b.x, a.y - b.y}; }
constexpr TableVector operator+(TableVector a, TableVector b) { return {a.x + b.x, a.y + b.y}; }
constexpr TableVector operator-(TableVector a, TableVector b) { return {a.x - b.x, a.y - b.y}; }
constexpr TableVector operator*(TableVector a, double k) { return {a.x * k, a.y * k}; }
inline Millimetres Length(TableVector v) {
  return {std::sqrt(v.x.value * v.x.value + v.y.value * v.y.value)};
}
inline Millimetres Distance(TablePoint a, TablePoint b) { return Length(a - b); }

// A place on a piece, from its centre, as the piece itself sees it.
struct LocalPoint {
  Millimetres right, forward;
  bool operator==(const LocalPoint&) const = default;
};

// Where a piece's centre stands, and which way it faces.
struct Pose {
  TablePoint at;
  Degrees facing;
  bool operator==(const Pose&) const = default;
};

inline TablePoint ToTable(Pose pose, LocalPoint local) {
  const double s = std::sin(ToRadians(pose.facing));
  const double c = std::cos(ToRadians(pose.facing));
  return pose.at + TableVector{local.right * c + local.forward * s,  //
                               local.forward * c - local.right * s};
}

inline LocalPoint ToLocal(Pose pose, TablePoint point) {
  const double s = std::sin(ToRadians(pose.facing));
  const double c = std::cos(ToRadians(pose.facing));
  const TableVector step = point - pose.at;
  return {step.x * c - step.y * s, step.x * s + step.y * c};
}

// Where `follower` comes to when `leader` goes to `leader_now` and the two keep their arrangement.
inline Pose MoveRigidlyWith(Pose follower, Pose leader, Pose leader_now) {
  return {ToTable(leader_now, ToLocal(leader, follower.at)),
          Bearing(follower.facing + leader_now.facing - leader.facing)};
}

}  // namespace umpire
