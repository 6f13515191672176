// The table as one moving unit meets it: what stops it, what it must not touch, and what it sees.
#pragma once

#include "rules/geometry/sight.h"
#include "rules/movement/motion.h"
#include "rules/movement/move_context.h"
#include "rules/rulings/finding.h"

namespace umpire::movement {

struct NearFeature {
  FeatureId id;
  geometry::Obstacle shape;
  double start_gap = 0;  // At the start of the segment.
  bool touched = false;  // At the segment's start, so it does not stop the unit.
};

// Ground that is not good going for the unit: a feature, less those that are listed after it.
struct BadGoing {
  FeatureId id;
  Going going = Going::kDifficult;
  geometry::Obstacle shape;
  bool touched = false;
};

// An enemy, or a neutral that has not joined.
struct NearUnit {
  UnitId id;
  geometry::Obstacle shape;
  bool enemy = false;
  bool dangerous = false;  // An enemy that can fight and is not hidden.
};

// Holds only what matters to a unit that keeps inside `within`.
struct Surroundings {
  Surroundings(MoveContext from, const geometry::Box& within);

  // Sight inside `within`, past all but the features that were within `touch` at the start.
  [[nodiscard]] geometry::Sight SightIn(const geometry::Box& within, double touch) const;

  MoveContext context;
  double critical_distance;
  std::vector<NearFeature> features;  // Barriers, and those that block sight.
  std::vector<BadGoing> going;
  std::vector<NearUnit> units;
};

}  // namespace umpire::movement
