#include "record/lists/unit_row.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/limits.h"
#include "record/numbers.h"
#include "record/sets/terms.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

bool MeansNothing(const std::string& cell) {
  const std::string key = NameKey(cell);
  return key.empty() || key == "-" || key == "--" || key == "n/a" || key == "na" || key == "null";
}

// Where a comma marks decimals, a spreadsheet writes a thousand as 1.000.
void RefuseIfThousands(const GridCell& typed) {
  if (typed.kind == GridCell::Kind::kNumber) return;
  const std::string& cell = typed.text;
  const std::size_t dot = cell.find_first_not_of("0123456789");
  if (dot == 0 || dot > 3 || cell[0] == '0' || cell[dot] != '.') return;
  const std::size_t end = std::min(cell.find_first_not_of("0123456789", dot + 1), cell.size());
  if (end == dot + 4 && (end == cell.size() || cell[end] == ' ')) {
    throw InputError(
        fmt::format("{} could mean {}{}, or a number with decimals. Write it with no dot, "
                    "or with one more decimal.",
                    Quoted(cell), cell.substr(0, dot), cell.substr(dot + 1, 3)));
  }
}

}  // namespace

GridCell UnitRow::Cell(Column column) const {
  const auto found = header_.columns.find(column);
  const bool is_there = found != header_.columns.end() && found->second.place < row_.cells.size();
  return is_there ? row_.cells[found->second.place] : GridCell();
}

std::string UnitRow::Text(Column column) const {
  return MeansNothing(Cell(column).text) ? "" : Cell(column).text;
}

void UnitRow::Fault(Column column, const std::string& text) const {
  diagnostics_.Add(row_.line, headings_.cells[header_.columns.at(column).place].text + ": " + text);
}

bool UnitRow::CheckValues() const {
  const std::size_t faults_before = diagnostics_.Count();
  for (const auto& [column, heading] : header_.columns) {
    const GridCell cell = Cell(column);
    if (cell.kind == GridCell::Kind::kError) {
      Fault(column,
            "this formula gives the error " + Quoted(cell.text) + ". Mend it, or type the value.");
    } else if (cell.kind == GridCell::Kind::kUncalculated) {
      Fault(column, "the formula " + Quoted(cell.text) +
                        " was saved without its result. Open the "
                        "workbook in a spreadsheet program, and save it again.");
    } else if (cell.kind == GridCell::Kind::kDate) {
      Fault(column,
            "the spreadsheet has made a date or a time of this, as it does of 1/2. Format "
            "the cell as text or as a number, and type it again.");
    }
  }
  return diagnostics_.Count() == faults_before;
}

template <typename Parse>
auto UnitRow::Read(Column column, Parse parse) const
    -> std::optional<decltype(parse("", DisplayUnit{}))> {
  const std::string cell = Text(column);
  if (cell.empty()) return std::nullopt;
  try {
    return parse(cell, header_.columns.at(column).unit.value_or(DisplayUnit::kMillimetres));
  } catch (const InputError& error) {
    Fault(column, error.what());
    return std::nullopt;
  }
}

std::optional<Millimetres> UnitRow::Length(Column column) const {
  return Read(column, [&](const std::string& cell, DisplayUnit unit) {
    if (unit == DisplayUnit::kMillimetres) RefuseIfThousands(Cell(column));
    const Millimetres length = ParseLength(cell, unit);
    if (length >= 0_mm && length <= limit::kLength) return length;
    throw InputError(Quoted(cell) + " is negative or far too long. Check the number and its unit.");
  });
}

std::optional<int> UnitRow::Whole(Column column, int least) const {
  return Read(column, [&](const std::string& cell, DisplayUnit /*unit*/) {
    return ParseWhole(cell, least, 1'000'000);
  });
}

std::optional<bool> UnitRow::Flag(Column column) const {
  return Read(column, [](const std::string& cell, DisplayUnit /*unit*/) {
    if (const auto flag = NameKey(cell) == "x" ? std::optional(true) : ParseYesOrNo(cell))
      return *flag;
    throw InputError(Quoted(cell) + " is neither yes nor no. Write one of those.");
  });
}

std::optional<Points> UnitRow::ArmyPoints() const {
  return Read(Column::kPoints, [&](const std::string& cell, DisplayUnit /*unit*/) {
    RefuseIfThousands(Cell(Column::kPoints));
    return ParsePoints(cell);
  });
}

std::optional<GameLength> UnitRow::Move() const { return Read(Column::kMove, ParseGameLength); }

std::optional<Base> UnitRow::BaseSize() const {
  if (auto base = Read(Column::kBase, ParseBase)) return base;
  const Millimetres diameter = Length(Column::kDiameter).value_or(0_mm);
  if (diameter > 0_mm) return Base{BaseShape::kRound, diameter, diameter};
  const std::size_t faults_before = diagnostics_.Count();
  const Millimetres frontage = Length(Column::kFrontage).value_or(0_mm);
  const Millimetres depth = Length(Column::kDepth).value_or(0_mm);
  if (frontage > 0_mm && depth > 0_mm) return Base{BaseShape::kRectangle, frontage, depth};
  if (frontage + depth > 0_mm && diagnostics_.Count() == faults_before) {
    diagnostics_.Add(row_.line, "this base has only one of its frontage and depth. Give both.");
  }
  return std::nullopt;
}

}  // namespace umpire::record
