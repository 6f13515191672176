// All that judging one move needs to know of the game around it. It refers to the game's data,
// which must outlive it.
#pragma once

#include <string_view>
#include <vector>

#include "rules/table/base.h"
#include "rules/table/table.h"
#include "rules/table/terrain.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::movement {

// In the uncontested segment a unit stops at the Critical Distance; in the contested one it must
// end on ground that it saw.
enum class Segment { kUncontested, kContested };

struct Mover {
  std::string_view name;
  const std::string& type;  // A key of the terrain's going.
  const std::vector<Base>& bases;
};

// An enemy on the table, or a neutral that has not joined.
struct OtherUnit {
  UnitId id;
  std::string_view name;
  const std::vector<Base>& bases;
  const UnitPoses& poses;
  bool enemy = false;
  bool dangerous = false;  // An enemy that can fight and is not hidden.
};

struct MoveContext {
  const Table& table;
  const IdVector<Feature>& terrain;
  DisplayUnit display;
  Millimetres critical_distance, longest_move, tolerance;
  MeasureMoves measure;
  Mover mover;
  std::vector<OtherUnit> others;
  UnitPoses segment_start;       // It sees from here, and is not stopped by what it touched here.
  UnitPoses entered_impassable;  // If it stands in such ground, the way that it must back out.
  Segment segment = Segment::kUncontested;
  double bias = 0;  // Every distance is taken to be this many millimetres worse for the mover.
  bool seen_only = false;  // Bases whose places were assumed are left out.

  // The most legs that a search for a detour tests. Unlike a time, this replays exactly.
  int search_budget = 5000;

  // How far past a limit a distance may be, as measured.
  [[nodiscard]] double Slack() const { return tolerance.value - bias; }
  // The largest gap at which it touches another unit.
  [[nodiscard]] double Contact() const { return tolerance.value + bias; }
};

}  // namespace umpire::movement
