#include "rules/vocabulary/lengths.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

namespace umpire {
namespace {

struct Notation {
  Millimetres one;
  const char* symbol;
  int decimals;
};

Notation NotationOf(DisplayUnit unit) {
  if (unit == DisplayUnit::kInches) return {kInch, "in", 2};
  if (unit == DisplayUnit::kCentimetres) return {10_mm, "cm", 2};
  return {1_mm, "mm", 1};
}

// As a tape is marked. Nullopt for a length well under the first mark.
std::optional<std::string> InEighths(Millimetres length) {
  constexpr std::array kFractions{"", "⅛", "¼", "⅜", "½", "⅝", "¾", "⅞"};
  const double eighths = std::round(Abs(length) / kInch * 8);
  if (!(eighths < 1e9) || Abs(length) < kInch * 0.105) return std::nullopt;
  const auto count = static_cast<std::size_t>(eighths);
  return fmt::format("{}{}{}", length < 0_mm ? "-" : "", count < 8 ? "" : std::to_string(count / 8),
                     kFractions.at(count % 8));
}

std::string Figure(Millimetres length, DisplayUnit unit) {
  if (const auto marked = unit == DisplayUnit::kInches ? InEighths(length) : std::nullopt) {
    return *marked;
  }
  const Notation notation = NotationOf(unit);
  const bool tenths_matter = unit == DisplayUnit::kInches || Abs(length) < 10_mm;
  const double scale = std::pow(10, notation.decimals - (tenths_matter ? 0 : 1));
  // Adding zero turns -0 into 0.
  return fmt::format("{}", std::round(length / notation.one * scale) / scale + 0.0);
}

}  // namespace

std::string FormatLength(Millimetres length, DisplayUnit unit) {
  return fmt::format("{} {}", Figure(length, unit), NotationOf(unit).symbol);
}

std::string FormatMeasurement(Millimetres length, Millimetres plus_minus, DisplayUnit unit) {
  const Notation notation = NotationOf(unit);
  const double scale = std::pow(10, notation.decimals);
  const double bound = std::max(0.0, std::ceil(plus_minus / notation.one * scale - 1e-6)) / scale;
  return fmt::format("{0:.{2}f} ± {1:.{2}f} {3}", length / notation.one, bound, notation.decimals,
                     notation.symbol);
}

std::string FormatPoint(TablePoint point, DisplayUnit unit) {
  return fmt::format("({}, {}) {}", Figure(point.x, unit), Figure(point.y, unit),
                     NotationOf(unit).symbol);
}

std::string FormatClock(Seconds time) {
  const auto whole = static_cast<long>(std::clamp(time.value, 0.0, 1e9));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace umpire
