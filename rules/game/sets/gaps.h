// Gaps from a unit to enemies, friends and terrain, and the arcs and threat zones of bases.
#pragma once

#include <vector>

#include "rules/game/model/state.h"
#include "rules/game/sets/excess.h"
#include "rules/geometry/obstacle.h"

namespace umpire::sets {

// A unit as it stands, or as it might.
struct Stance {
  const Game& game;
  const MatchState& state;
  UnitId unit;
  UnitPoses poses;

  [[nodiscard]] const Base& BaseAt(std::size_t i) const {
    return game.units[unit].bases[poses[i].base];
  }
  [[nodiscard]] Stance At(UnitPoses elsewhere) const {
    return {game, state, unit, std::move(elsewhere)};
  }
};

// A unit or a feature that a test measures to.
struct Party {
  Subject subject;
  geometry::Obstacle shape;
  Millimetres limit;  // Base widths are the party's own if the arc is its own.
};

[[nodiscard]] std::vector<Party> PartiesTo(const GapTest& test, const Stance& stance);

// The ground of one arc, out to `reach` from the base. A flank has two parts.
[[nodiscard]] std::vector<geometry::Chain> ArcOf(const Base& base, Pose pose, Arc arc,
                                                 Millimetres reach);

// How far the furthest part of the base is from the obstacle; 0 if all of it is inside.
[[nodiscard]] Span FurthestFrom(const geometry::Obstacle& obstacle, const Base& base, Pose pose);

// The gap as the test measures it, or none if the party is not in the arc asked for.
struct MeasuredGap {
  Millimetres length;
  Span span;
  bool assumed = false;
};
[[nodiscard]] std::optional<MeasuredGap> GapTo(const Party& party, const GapTest& test,
                                               const Stance& stance);

// Adds how it fails the tests. `when` is "starts", "ends" or "arrives".
void CheckGaps(const std::vector<GapTest>& tests, const Stance& stance, const std::string& when,
               Measuring measuring, std::vector<Excess>& all);

}  // namespace umpire::sets
