
#include "vision/stills/evidence.h"

#include <fmt/core.h>

#include <cmath>

#include "rules/vocabulary/lengths.h"

namespace umpire::vision {

Within IsWithin(Millimetres length, Millimetres plus_minus, Millimetres limit) {
  if (Abs(length - limit) <= plus_minus) return Within::kClose;
  return length < limit ? Within::kYes : Within::kNo;
}

std::string_view WordFor(Within within) {
  if (within == Within::kClose) return "close";
  return within == Within::kYes ? "yes" : "no";
}

std::string VerdictOf(const Evidence& evidence) {
  if (!evidence.verdict.empty() || !evidence.limit) return evidence.verdict;
  if (evidence.limit->within == Within::kClose) return "Too close to call";
  const std::string by =
      FormatLength(Abs(evidence.length - evidence.limit->length), evidence.display);
  return evidence.limit->within == Within::kYes ? fmt::format("Within the limit by {}", by)
                                                : fmt::format("Beyond the limit by {}", by);
}

void SetMeasurement(Evidence& evidence, Millimetres length, Millimetres plus_minus) {
  evidence.length = {std::round(length.value * 100) / 100};
  evidence.plus_minus = {std::ceil(plus_minus.value * 100) / 100};
}

}  // namespace umpire::vision
