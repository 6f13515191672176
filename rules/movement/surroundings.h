// The table as one moving unit meets it: what stops it, what it must not touch, and what it sees.
#pragma once

#include "rules/geometry/sight.h"
#include "rules/movement/motion.h"
#include "rules/rulings/ruling.h"

namespace umpire::movement {

// Whose move is being judged, and by which reading of the measurements.
struct MoveContext {
  const Game& game;
  const MatchState& state;
  UnitId unit;
  UnitPoses segment_start;  // It sees from here, and is not stopped by what it touched here.
  Phase segment = Phase::kUncontested;
  double bias = 0;         // Every distance is taken to be this much worse for the mover.
  bool seen_only = false;  // Bases whose places were assumed are left out.

  [[nodiscard]] const Unit& Mover() const { return game.units[unit]; }
  // How far past a limit a distance may be, as measured.
  [[nodiscard]] double Slack() const { return game.rules.tolerance.value - bias; }
  // The largest gap at which it touches another unit.
  [[nodiscard]] double Contact() const { return game.rules.tolerance.value + bias; }
};

// For a move of the unit that begins at `from`, in the present segment.
[[nodiscard]] MoveContext MoveContextOf(const Game& game, const MatchState& state, UnitId unit,
                                        const UnitPoses& from);

struct NearFeature {
  FeatureId id;
  geometry::Obstacle shape;
  double start_gap = 0;  // At the start of the segment.
  bool touched = false;  // So it does not stop the unit.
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

[[nodiscard]] bool AreEnemies(const MatchState& state, UnitId a, UnitId b);

// Whether `other` is on the table, an enemy of `side`, able to fight, and not hidden.
[[nodiscard]] bool IsDangerous(const Game& game, const MatchState& state, UnitId other,
                               std::optional<SideId> side);

[[nodiscard]] geometry::Obstacle ObstacleOf(const Game& game, const MatchState& state, UnitId unit);

// Less its assumed bases, unless all are.
[[nodiscard]] UnitPoses SeenPart(const UnitPoses& poses);

}  // namespace umpire::movement
