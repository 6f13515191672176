// The ruler: what its ends rest on, the shortest gap between them, and how far to trust it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/table/measure.h"

namespace umpire::session {

// Where a player pointed. An end snaps to what lies within `reach`: a unit, else an entry point,
// else a feature's border. Otherwise it is the bare point.
struct RulerPin {
  TablePoint at;
  std::optional<Millimetres> reach;  // None snaps to nothing.
  Millimetres pixel;                 // Of the screen, by which a bare point may be out.
  std::optional<UnitId> unit;        // That was under it then. The end follows it as it moves.
  bool operator==(const RulerPin&) const = default;
};

struct RulerPins {
  std::vector<RulerPin> pins;        // Up to two.
  std::optional<Millimetres> limit;  // In place of the Critical Distance.
  bool operator==(const RulerPins&) const = default;
};

struct RulerEnd {
  Measurable thing;  // A unit is where the camera last saw it.
  std::string name;
  Millimetres plus_minus;  // The 95% bound on its place.
};

struct RulerGap {
  Span span;
  Millimetres length, plus_minus;
  std::string figure;   // Those two, in the game's display unit.
  bool close = false;   // To the limit.
  std::string verdict;  // "Beyond the limit by 12.4 mm".
  std::vector<std::string> notes;
};

struct RulerView {
  std::vector<RulerEnd> ends;
  bool forbidden = false;  // The game does not allow this measurement yet.
  std::optional<RulerGap> gap;
};

}  // namespace umpire::session
