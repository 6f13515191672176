#include "record/lists/csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/limits.h"
#include "record/words.h"

namespace umpire::record {

std::optional<CsvRecord> CsvReader::Next() {
  while (!rest_.empty()) {
    CsvRecord row = TakeRow();
    if (!row.cells.empty() || !row.fault.empty()) return row;
  }
  return std::nullopt;
}

CsvRecord CsvReader::TakeRow() {
  CsvRecord row{.line = line_};
  for (std::size_t column = 0;; ++column) {
    const std::optional<std::string> cell = TakeCell();
    if (!cell) {
      row.fault = "a quote that opens here is never closed. Close it, or remove it.";
    } else if (cell->size() > limit::kTextBytes || (column >= limit::kThings && !cell->empty())) {
      row.fault = fmt::format(
          "this row is past the limits of {} columns and {} bytes in a cell. "
          "Save just the army's own columns.",
          limit::kThings, limit::kTextBytes);
    } else if (std::string tidy = TidyName(*cell); !tidy.empty()) {
      row.cells.resize(column);
      row.cells.push_back(std::move(tidy));
    }
    if (rest_.empty()) return row;
    const char ending = rest_.front();
    rest_.remove_prefix(1);
    if (ending == '\n') {
      ++line_;
      return row;
    }
  }
}

std::optional<std::string> CsvReader::TakeCell() {
  while (rest_.starts_with(' ') && separator_ != ' ') rest_.remove_prefix(1);
  std::string cell;
  if (rest_.starts_with("=\"")) rest_.remove_prefix(1);  // How a spreadsheet is told it is text.
  for (bool first = true; rest_.starts_with('"'); first = false) {
    const std::size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) {
      rest_ = {};
      return std::nullopt;
    }
    cell.append(first ? "" : "\"").append(rest_.substr(1, close - 1));
    rest_.remove_prefix(close + 1);
  }
  line_ += static_cast<int>(std::ranges::count(cell, '\n'));
  const std::size_t end =
      std::min(rest_.find_first_of(std::string{separator_, '\n'}), rest_.size());
  cell += rest_.substr(0, end);
  rest_.remove_prefix(end);
  return cell;
}

}  // namespace umpire::record
