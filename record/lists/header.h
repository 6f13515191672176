// Finds the header of a spreadsheet, and works out what its columns hold.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "record/lists/csv.h"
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
};

struct Heading {
  std::size_t place = 0;
  DisplayUnit unit = DisplayUnit::kMillimetres;  // Of bare numbers: "Range (in)".
};

struct SpreadsheetHeader {
  CsvRecord row;
  CsvReader body;  // At the row after it.
  std::map<Column, Heading> columns;
};

// Among the first rows, and under every separator, the one that names the most columns. It must
// have one for the units' names.
[[nodiscard]] std::optional<SpreadsheetHeader> FindHeader(std::string_view text);

// The column that a heading names, whether or not another has taken it.
[[nodiscard]] std::optional<Column> ColumnNamed(std::string_view heading);

// The usual heading of a column that the sheet lacks, if `heading` is one slip from it.
[[nodiscard]] std::optional<std::string_view> MisspeltHeading(std::string_view heading,
                                                              const SpreadsheetHeader& header);

}  // namespace umpire::record
