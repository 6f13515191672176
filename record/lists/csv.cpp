#include "record/lists/csv.h"

#include <csv.h>
#include <glib.h>

#include <optional>
#include <string>
#include <utility>

namespace umpire::record {
namespace {

// libcsv, fed a byte at a time, so that the caller knows the line of each row and each fault.
class CsvParser {
 public:
  explicit CsvParser(char separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, separator);
  }
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;
  ~CsvParser() { csv_free(&parser_); }

  // Returns the cell that `byte` ends, if it ends one.
  std::optional<std::string> Take(char byte, bool after_space) {
    if (!Feed(byte, CSV_STRICT)) {
      // Left to itself, libcsv would read `"Iron" Brigade` as a quote that runs on into other rows.
      if (byte != '"') {
        Feed(static_cast<char>(csv_get_delim(&parser_)), 0);
        cell_ += after_space ? " " : "";
        cell_ended_ = false;
      }
      Feed(byte, 0);
    }
    return std::exchange(cell_ended_, false) ? std::optional(std::exchange(cell_, ""))
                                             : std::nullopt;
  }
  bool EndsWithinQuotes() {
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    return csv_fini(&parser_, nullptr, nullptr, nullptr) != 0;
  }

 private:
  // Returns false, and takes nothing, if `options` forbid the byte there.
  bool Feed(char byte, unsigned char options) {
    const auto keep = [](void* bytes, std::size_t size, void* self) {
      static_cast<CsvParser*>(self)->cell_.append(static_cast<const char*>(bytes), size);
      static_cast<CsvParser*>(self)->cell_ended_ = true;
    };
    csv_set_opts(&parser_, options);
    return csv_parse(&parser_, &byte, 1, keep, nullptr, this) == 1;
  }

  csv_parser parser_{};
  std::string cell_;
  bool cell_ended_ = false;
};

}  // namespace

Grid ParseCsv(std::string_view text, char separator, Diagnostics& diagnostics,
              std::size_t most_rows) {
  CsvParser parser(separator);
  GridFiller filler(diagnostics);
  Grid rows;
  int line = 1;
  int row_line = 0;  // 0 between rows.
  std::size_t column = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char byte = at < text.size() ? text[at] : '\n';
    if (row_line == 0 && (byte == separator || !g_ascii_isspace(byte))) row_line = line;
    line += byte == '\n' ? 1 : 0;
    std::optional<std::string> cell = parser.Take(byte, at > 0 && text[at - 1] == ' ');
    if (!cell) continue;
    // `="1812"` is how a spreadsheet is told that a cell is text.
    if (cell->size() > 2 && cell->starts_with("=\"") && cell->ends_with('"')) {
      cell = cell->substr(2, cell->size() - 3);
    }
    filler.Put(rows, row_line, column++, {std::move(*cell)});
    if (byte != '\n') continue;
    if (rows.size() >= most_rows) return rows;
    column = 0;
    row_line = 0;
  }
  if (parser.EndsWithinQuotes()) {
    if (rows.empty() || rows.back().line != row_line) rows.push_back({.line = row_line});
    rows.back().fault = "a quote that opens here is never closed. Close it, or remove it.";
  }
  return rows;
}

}  // namespace umpire::record
