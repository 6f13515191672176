// The things that a dispute is about, as a survey places them.
#pragma once

#include "vision/markers/pose_estimate.h"
#include "vision/stills/dispute.h"

namespace umpire::vision {

// One base of a unit, or the whole of anything else.
struct ThingPart {
  Measurable ground;
  EvidenceShape shape;
  Millimetres plus_minus;  // On its place: 0 if it is typed. An assumed base has its leader's.
  std::optional<PoseEstimate> place;  // Of a base that was read.
};

struct PlacedThing {
  std::string name;
  std::vector<ThingPart> parts;
  std::vector<std::string> warnings;
};

// Throws InputError if a unit or an entry card is not in the picture.
[[nodiscard]] PlacedThing PlaceThing(const TableModel& model, const Survey& survey,
                                     const MeasureTarget& thing);

// Adds its outlines and its warnings.
void ShowThing(const PlacedThing& thing, ShapeRole role, Evidence& evidence);

}  // namespace umpire::vision
