// The bases on which figures stand, their markers, and where they are.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/units.h"

namespace umpire {

enum class BaseShape { kRectangle, kRound, kOval };

struct BaseMarker {
  MarkerId id;
  LocalPoint at;
  bool operator==(const BaseMarker&) const = default;
};

// What carries a base's marker. mount.h says where each kind holds it.
enum class Mount { kSabot, kTabBehind, kTabBeside, kFlat };

struct Base {
  BaseShape shape = BaseShape::kRectangle;
  Millimetres frontage, depth;      // Both are the diameter of a round base.
  std::vector<BaseMarker> markers;  // None, one, or two.
  std::optional<Millimetres> marker_size;
  Millimetres height{3};
  std::optional<Mount> mount;  // None if the game file only says where the marker is.
  // How exactly the marker is at its place, if not as the game says of all: see TurnErrorOf.
  std::optional<Millimetres> tab_error;
  bool operator==(const Base&) const = default;
};

// How bases that the camera cannot see stand to the first, until it has seen them.
enum class Arrangement { kLine, kColumn, kSquare };

// Whose path is the length of a move: the longest of any base's centre, or of any point.
enum class MeasureMoves { kCentre, kFurthestPoint };

// Where one base stands.
struct PlacedBase {
  std::size_t base = 0;  // Its number in the game's unit, from 0.
  Pose pose;
  bool assumed = false;  // The camera did not see it there.
  bool operator==(const PlacedBase&) const = default;
};

// The bases that a unit still has, in order. Empty when it is off the table.
using UnitPoses = std::vector<PlacedBase>;

[[nodiscard]] std::vector<Pose> PosesOf(const UnitPoses& poses);

// Less its assumed bases, unless all are.
[[nodiscard]] UnitPoses SeenPart(const UnitPoses& poses);

}  // namespace umpire
