// The cells of a CSV file or of one worksheet.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "record/diagnostics.h"

namespace umpire::record {

struct GridCell {
  enum class Kind : char { kText, kNumber, kDate, kError, kUncalculated };

  std::string text;
  Kind kind = Kind::kText;
  int rows_merged = 1;  // How many rows it spans, with its own.
  bool operator==(const GridCell& other) const { return text == other.text; }
};

struct GridRow {
  int line = 0;                 // The line on which it starts, or a worksheet's row number.
  std::vector<GridCell> cells;  // Tidied as names are. The last is not empty.
  std::string fault;            // Why it could not be read, if it could not.
};

// Only the rows that hold anything.
using Grid = std::vector<GridRow>;

struct Worksheet {
  std::string name;
  Grid rows;
};

// Puts cells into grids. It counts their memory, since a small workbook can repeat a cell a billion
// times.
class GridFiller {
 public:
  explicit GridFiller(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  // Rows must come in order. An empty cell is left out. Stops with a fault past the limit.
  void Put(Grid& grid, int line, std::size_t column, GridCell cell);

 private:
  Diagnostics& diagnostics_;
  std::size_t bytes_ = 0;
};

}  // namespace umpire::record
