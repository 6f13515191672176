#include "record/lists/grid.h"

#include <fmt/core.h>

#include "record/limits.h"
#include "record/words.h"

namespace umpire::record {

void GridFiller::Put(Grid& grid, int line, std::size_t column, GridCell cell) {
  if (cell.text.empty()) return;
  bytes_ += cell.text.size() + sizeof(GridCell);
  if (bytes_ > limit::kGridBytes) {
    diagnostics_.Stop(0, fmt::format("the cells come to more than {} MB, which is the limit. Save "
                                     "just the army's own rows, in a file of their own.",
                                     limit::kGridBytes / limit::kMegabyte));
  }
  const bool too_large = cell.text.size() > limit::kTextBytes || column >= limit::kListItems;
  if (!too_large) cell.text = TidyName(cell.text);
  if (cell.text.empty()) return;
  if (grid.empty() || grid.back().line != line) grid.push_back({.line = line});
  GridRow& row = grid.back();
  if (too_large) {
    row.fault = fmt::format(
        "this row is past the limits of {} columns and {} bytes in a cell. Save just the army's "
        "own columns.",
        limit::kListItems, limit::kTextBytes);
    return;
  }
  if (column >= row.cells.size()) {
    bytes_ += (column - row.cells.size()) * sizeof(GridCell);
    row.cells.resize(column + 1);
  }
  row.cells[column] = std::move(cell);
}

}  // namespace umpire::record
