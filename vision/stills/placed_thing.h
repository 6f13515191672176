// The things that a dispute is about, as a survey places them.
#pragma once

#include "vision/stills/dispute.h"

namespace umpire::vision {

// One base of a unit, or the whole of anything else.
struct ThingPart {
  Measurable ground;
  EvidenceShape shape;
  std::optional<Located> base;  // For an assumed base, the one that it follows.
  // The doubt in an entry point that was found by its card. The point is put on the table's edge,
  // so it can be wrong only along that.
  TableVector slide;
};

struct PlacedThing {
  std::string name;
  std::vector<ThingPart> parts;
  std::vector<std::string> warnings;
};

// Throws InputError if a unit or an entry card is not in the picture.
[[nodiscard]] PlacedThing PlaceThing(const TableModel& model, const Survey& survey,
                                     const Thing& thing);

// The 95% bound on the length of `span`, which runs from a point of one part to a point of the
// other.
[[nodiscard]] Millimetres BoundAlong(const Survey& survey, const ThingPart& from,
                                     const ThingPart& to, Span span);

// Adds its outlines and its warnings.
void ShowThing(const PlacedThing& thing, ShapeRole role, Evidence& evidence);

// The facing of a unit that marches in from the edge nearest to `point`.
[[nodiscard]] Degrees InwardFrom(const Table& table, TablePoint point);

[[nodiscard]] TableVector StepTowards(Degrees facing, Millimetres length);

}  // namespace umpire::vision
