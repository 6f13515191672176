// Measuring between two things on a surveyed table.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "rules/table/measure.h"
#include "vision/stills/evidence.h"
#include "vision/survey/survey.h"

namespace umpire::vision {

using MeasureTarget = std::variant<UnitId, EntryId, FeatureId, TablePoint>;

struct Measurement {
  Evidence evidence;  // The gap, its 95% bound and its ends, ready to draw. It has no limit yet.
  // Where a unit has bases that were not read, they are assumed to stand in its arrangement. This
  // is the gap and bound without them.
  Millimetres seen_length, seen_plus_minus;
  std::vector<std::string> warnings;
};

// The shortest gap on the ground plan, from edge to edge. Throws InputError if a unit or an entry
// card is not in the picture.
[[nodiscard]] Measurement Measure(const TableModel& model, const Survey& survey,
                                  const MeasureTarget& from, const MeasureTarget& to);

// As IsWithin, but also close where the answer hangs on an assumed base.
[[nodiscard]] Within Judge(const Measurement& measurement, Millimetres limit);

// One limit of a deployment zone.
struct ZoneTest {
  Millimetres by;  // How far the unit passes it; negative is room to spare.
  Millimetres plus_minus;
  Millimetres limit;
  Within within = Within::kClose;
};

struct ZoneMeasurement {
  ZoneTest width, depth, table;  // D1; D2, or D3; and lying wholly on the table.
  Within within = Within::kClose;
  Evidence evidence;  // Of the test that decides it.
  std::vector<std::string> warnings;
};

// `source_of_depth` says, for the evidence, where a zone's stated depth came from.
[[nodiscard]] ZoneMeasurement MeasureZone(const TableModel& model, const Survey& survey,
                                          UnitId unit, EntryId entry, ZoneSize zone,
                                          const std::string& source_of_depth);

}  // namespace umpire::vision
