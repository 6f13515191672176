// A measurement that settles a dispute, with all that is needed to word it and draw it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/table/table_model.h"

namespace umpire::vision {

enum class Within { kYes, kNo, kClose };

// Close wherever the bound reaches the limit. There is no tolerance.
[[nodiscard]] Within IsWithin(Millimetres length, Millimetres plus_minus, Millimetres limit);

// "yes", "no" or "close".
[[nodiscard]] std::string_view WordFor(Within within);

// A place, and how far above the table it is.
struct TablePoint3d {
  TablePoint at;
  Millimetres height;
};

enum class ShapeRole { kFrom, kTo, kGuide };  // A guide is a zone, or the sheet of paper.

struct EvidenceShape {
  Outline points;
  Millimetres height;
  ShapeRole role = ShapeRole::kGuide;
  bool closed = true;
  bool assumed = false;  // Not seen there, so drawn dashed.
};

struct EvidenceLimit {
  Millimetres length;
  std::string source;  // Where it came from: "Critical Distance, set in the game file".
  Within within = Within::kClose;
};

// All text is plain UTF-8, in any script.
struct Evidence {
  std::string from_name, to_name;
  TablePoint3d from, to;  // The ends of the line measured.
  Millimetres length, plus_minus;
  std::vector<EvidenceShape> shapes;
  std::optional<EvidenceLimit> limit;
  std::string verdict;             // In place of the one that the limit gives, if not empty.
  std::vector<std::string> notes;  // Small print: which photo, and how it was measured.
  DisplayUnit display = DisplayUnit::kMillimetres;
};

// Rounds to the hundredth of a millimetre that JSON gives, so that a verdict worked out from the
// printed figures is the verdict printed.
void SetMeasurement(Evidence& evidence, Millimetres length, Millimetres plus_minus);

// The limit's answer as a sentence: "Beyond the limit by 12.4 mm". Empty with no limit.
[[nodiscard]] std::string VerdictOf(const Evidence& evidence);

}  // namespace umpire::vision
