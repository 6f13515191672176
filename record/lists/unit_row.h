#pragma once

#include <optional>
#include <string>

#include "record/lists/header.h"
#include "rules/game/model/rule_set.h"

namespace umpire::record {

// One row under a header. A cell that is wrong adds a fault, and reads as one that is empty does.
class UnitRow {
 public:
  UnitRow(const SpreadsheetHeader& header, const GridRow& headings, const GridRow& row,
          Diagnostics& diagnostics)
      : header_(header), headings_(headings), row_(row), diagnostics_(diagnostics) {}

  [[nodiscard]] GridCell Cell(Column column) const;
  [[nodiscard]] std::string Text(Column column) const;  // Empty for a dash or "n/a".
  [[nodiscard]] std::optional<Millimetres> Length(Column column) const;
  [[nodiscard]] std::optional<int> Whole(Column column, int least) const;
  [[nodiscard]] std::optional<bool> Flag(Column column) const;
  [[nodiscard]] std::optional<Points> ArmyPoints() const;
  [[nodiscard]] std::optional<GameLength> Move() const;
  [[nodiscard]] std::optional<Base> BaseSize() const;

  // Adds a fault for each cell in a known column that holds a date, an error or a formula with no
  // result. Returns false if there is one.
  [[nodiscard]] bool CheckValues() const;

 private:
  template <typename Parse>
  auto Read(Column column, Parse parse) const -> std::optional<decltype(parse("", DisplayUnit{}))>;
  void Fault(Column column, const std::string& text) const;

  const SpreadsheetHeader& header_;
  const GridRow& headings_;
  const GridRow& row_;
  Diagnostics& diagnostics_;
};

}  // namespace umpire::record
