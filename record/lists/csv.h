#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace umpire::record {

struct CsvRecord {
  int line = 0;                    // On which it starts.
  std::vector<std::string> cells;  // Tidied as names are. Empty ones at the end are dropped.
  std::string fault;               // Why it could not be read, if it could not.
};

// Splits text with line feeds into rows, as RFC 4180 does, but with any separator and allowing
// spaces round a quoted cell.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // The next row that holds anything.
  [[nodiscard]] std::optional<CsvRecord> Next();

 private:
  [[nodiscard]] CsvRecord TakeRow();
  [[nodiscard]] std::optional<std::string> TakeCell();

  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

}  // namespace umpire::record
