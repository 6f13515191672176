// The way that each base goes, and what it costs (G1).
#pragma once

#include <optional>
#include <vector>

#include "rules/game/sets/gaps.h"
#include "rules/movement/surroundings.h"

namespace umpire::sets {

struct Journey {
  geometry::Chain path;  // Of the base's centre, with both ends.
  Millimetres length;
  Millimetres cost;  // With bad going and rounding.
};

// It refers to what the stance does.
class Traveller {
 public:
  // With no `via`, each base takes the cheapest way that is lawful. `range` is the longest
  // allowance.
  Traveller(const Stance& from, UnitPoses to, const std::optional<std::vector<TablePoint>>& via,
            Millimetres range);

  // A journey for each base. Adds what they cannot help coming too near.
  [[nodiscard]] std::vector<Journey> Journeys(const std::vector<GapTest>& stays,
                                              Measuring measuring, std::vector<Excess>& all) const;

  // Adds the impassable ground that any base ends in.
  void CheckGround(Measuring measuring, std::vector<Excess>& all) const;

  // Where base `i` stands, at a share of the length of its path.
  [[nodiscard]] Pose PoseAt(std::size_t i, const Journey& journey, double share) const;
  // The greatest share that costs no more than `allowance`.
  [[nodiscard]] double ShareFor(std::size_t i, const Journey& journey, Millimetres allowance) const;

 private:
  [[nodiscard]] Journey Costed(std::size_t i, geometry::Chain path, Pose end) const;
  [[nodiscard]] Millimetres Surcharge(geometry::Vec from, geometry::Vec to) const;
  [[nodiscard]] Journey Cheapest(std::size_t i, const std::vector<Party>& parties,
                                 Measuring measuring, bool& is_lawful) const;
  void CheckPath(std::size_t i, const Journey& journey, const std::vector<Party>& parties,
                 Measuring measuring, std::vector<Excess>& all) const;

  Stance from_;
  UnitPoses to_;
  std::vector<geometry::Chain> seen_;  // The bends of each base, if the way is known.
  Millimetres range_;
  std::vector<movement::BadGoing> going_;
};

// `from` with its like bases exchanged so that the longest way to `to` is as short as it can be.
[[nodiscard]] UnitPoses WithLikeBasesSwapped(const Stance& from, const UnitPoses& to);

}  // namespace umpire::sets
