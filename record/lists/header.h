// Finds the header of a spreadsheet, and works out what its columns hold.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "record/lists/grid.h"
#include "rules/game/model/game.h"

namespace umpire::record {

enum class Column {
  kName,
  kSide,
  kType,
  kPoints,
  kFormation,
  kRange,
  kCharge,
  kFighting,
  kHidden,
  kReserve,
  kBase,
  kFrontage,
  kDepth,
  kDiameter,
  kBases,
  kMarker,
  kMove,
  kControl,
};

struct Heading {
  std::size_t place = 0;
  std::optional<DisplayUnit> unit;  // Of bare numbers: "Range (in)".
};

struct SpreadsheetHeader {
  std::size_t row = 0;  // Its place in the grid.
  std::map<Column, Heading> columns;
};

constexpr std::size_t kRowsSearchedForHeader = 50;

// Among the first rows, the one that names the most columns. It must have one for the units' names.
[[nodiscard]] std::optional<SpreadsheetHeader> FindHeader(const Grid& rows);

// The column that a heading names, whether or not another has taken it.
[[nodiscard]] std::optional<Column> ColumnNamed(std::string_view heading);

// The usual heading of a column that the sheet lacks, if `heading` is one slip from it.
[[nodiscard]] std::optional<std::string_view> MisspeltHeading(std::string_view heading,
                                                              const SpreadsheetHeader& header);

}  // namespace umpire::record
