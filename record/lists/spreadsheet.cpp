#include <fmt/core.h>

#include <algorithm>

#include "record/limits.h"
#include "record/lists/army_list_builder.h"
#include "record/lists/header.h"
#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

bool MeansNothing(const std::string& cell) {
  const std::string key = NameKey(cell);
  return key.empty() || key == "-" || key == "--" || key == "n/a" || key == "na" || key == "null";
}

bool IsTotal(const std::string& name) {
  std::string key = WordKey(name);
  if (key.ends_with(':')) key.pop_back();
  for (const char* word : {"total", "totals", "subtotal", "sub_total", "grand_total", "army_total",
                           "total_points", "sum", "summe", "gesamt"}) {
    if (key == word) return true;
  }
  return false;
}

// Where a comma marks decimals, a spreadsheet writes a thousand as 1.000.
void RefuseIfThousands(const std::string& cell) {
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

// One row under a header. A cell that is wrong adds a fault, and reads as one that is empty does.
class UnitRow {
 public:
  UnitRow(const SpreadsheetHeader& header, const CsvRecord& row, Diagnostics& diagnostics)
      : header_(header), row_(row), diagnostics_(diagnostics) {}

  [[nodiscard]] std::string Cell(Column column) const {
    const auto found = header_.columns.find(column);
    const bool is_there = found != header_.columns.end() && found->second.place < row_.cells.size();
    return is_there ? row_.cells[found->second.place] : "";
  }
  [[nodiscard]] std::string Text(Column column) const {
    return MeansNothing(Cell(column)) ? "" : Cell(column);
  }

  template <typename Parse>
  auto Read(Column column, Parse parse) const -> std::optional<decltype(parse("", DisplayUnit{}))> {
    const std::string cell = Text(column);
    if (cell.empty()) return std::nullopt;
    const Heading& heading = header_.columns.at(column);
    try {
      return parse(cell, heading.unit);
    } catch (const InputError& error) {
      diagnostics_.Add(row_.line, header_.row.cells[heading.place] + ": " + error.what());
      return std::nullopt;
    }
  }

  [[nodiscard]] std::optional<Millimetres> Length(Column column) const {
    return Read(column, [](const std::string& cell, DisplayUnit unit) {
      if (unit == DisplayUnit::kMillimetres) RefuseIfThousands(cell);
      const Millimetres length = ParseLength(cell, unit);
      if (length >= 0_mm && length <= limit::kLength) return length;
      throw InputError(Quoted(cell) +
                       " is negative or far too long. Check the number and its unit.");
    });
  }

  [[nodiscard]] std::optional<int> Whole(Column column, int least) const {
    return Read(column, [&](const std::string& cell, DisplayUnit /*unit*/) {
      return ParseWhole(cell, least, 1'000'000);
    });
  }

  [[nodiscard]] std::optional<bool> Flag(Column column) const {
    return Read(column, [](const std::string& cell, DisplayUnit /*unit*/) {
      if (const auto flag = NameKey(cell) == "x" ? std::optional(true) : ParseYesOrNo(cell))
        return *flag;
      throw InputError(Quoted(cell) + " is neither yes nor no. Write one of those.");
    });
  }

  [[nodiscard]] std::optional<Points> ArmyPoints() const {
    return Read(Column::kPoints, [](const std::string& cell, DisplayUnit /*unit*/) {
      RefuseIfThousands(cell);
      return ParsePoints(cell);
    });
  }

  [[nodiscard]] std::optional<Base> BaseSize() const {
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

 private:
  const SpreadsheetHeader& header_;
  const CsvRecord& row_;
  Diagnostics& diagnostics_;
};

class SpreadsheetReader {
 public:
  SpreadsheetReader(SpreadsheetHeader header, ArmyListBuilder& list)
      : header_(std::move(header)), list_(list), diagnostics_(list.FileDiagnostics()) {}

  void Read(const std::string& wanted_side) {
    CheckHeadings();
    const std::optional<std::string> side = ChooseSide(wanted_side);
    for (CsvReader body = header_.body; const auto record = body.Next();) {
      const UnitRow row(header_, *record, diagnostics_);
      if (!record->fault.empty()) diagnostics_.Stop(record->line, record->fault);
      if (record->cells == header_.row.cells || !HoldsUnit(*record, row)) continue;
      if (side && row.Text(Column::kSide).empty()) {
        diagnostics_.Add(record->line,
                         "this unit has no side, and the list has several. Give it one.");
      } else if (!side || NameKey(row.Text(Column::kSide)) == side) {
        AddUnit(record->line, row);
      }
    }
  }

 private:
  void CheckHeadings() {
    const auto& [line, cells, fault] = header_.row;
    if (!fault.empty()) diagnostics_.Stop(line, fault);
    for (std::size_t place = 0; place < cells.size(); ++place) {
      const std::string& heading = cells[place];
      const std::optional<Column> column = ColumnNamed(heading);
      if (heading.empty() || (column && header_.columns.at(*column).place == place)) continue;
      if (column && WordKey(heading) == WordKey(cells[header_.columns.at(*column).place])) {
        diagnostics_.Add(line,
                         "two columns are called " + Quoted(heading) + ". Remove or rename one.");
      } else if (const auto meant = column ? std::nullopt : MisspeltHeading(heading, header_)) {
        diagnostics_.Add(line,
                         fmt::format("there is no column {}. Did you mean {}? If not, rename it.",
                                     Quoted(heading), Quoted(*meant)));
      } else {
        list_.Warn(line, "the column " + Quoted(heading) + " is not used.");
      }
    }
    if (!header_.columns.contains(Column::kPoints)) {
      list_.Warn(line, "there is no column 'Points', so each unit is worth 1.");
    }
  }

  // The key of the side to take, or nullopt to take every row.
  [[nodiscard]] std::optional<std::string> ChooseSide(const std::string& wanted) const {
    if (!header_.columns.contains(Column::kSide)) return std::nullopt;
    std::map<std::string, std::string> sides;
    for (CsvReader body = header_.body; const auto record = body.Next();) {
      const std::string side = UnitRow(header_, *record, diagnostics_).Text(Column::kSide);
      if (!side.empty() && record->cells != header_.row.cells) sides.emplace(NameKey(side), side);
      if (sides.size() == limit::kThings) break;
    }
    if (sides.size() < 2) return std::nullopt;
    if (sides.contains(NameKey(wanted))) return NameKey(wanted);
    std::vector<std::string> names;
    names.reserve(sides.size());
    for (const auto& [key, name] : sides) names.push_back(name);
    diagnostics_.Stop(header_.row.line,
                      fmt::format("the list has several sides, and {} is not one. {}",
                                  Quoted(wanted), Suggest(wanted, names)));
  }

  bool HoldsUnit(const CsvRecord& record, const UnitRow& row) {
    const std::string name = row.Cell(Column::kName);
    const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
    const std::string& first = *std::ranges::find_if(record.cells, is_filled);
    const bool stands_alone = header_.columns.size() > 1 && &first == &record.cells.back();
    const bool is_ruled_line = std::ranges::all_of(record.cells, [](const std::string& cell) {
      return cell.find_first_not_of("-=_:") == std::string::npos;
    });
    if (IsTotal(name) || IsTotal(first) || is_ruled_line) return false;
    if (name.empty() || stands_alone) {
      list_.Warn(record.line,
                 fmt::format("the row with {} is left out, since it has {}.", Quoted(first),
                             name.empty() ? "no name" : "nothing but a name"));
      return false;
    }
    if (record.cells.size() > header_.row.cells.size()) {
      diagnostics_.Add(record.line,
                       "this row has more cells than the header. Put quotes round a name or a "
                       "number with a comma in it, or give the last column a heading.");
      return false;
    }
    return true;
  }

  void AddUnit(int line, const UnitRow& row) {
    Unit unit{.name = row.Cell(Column::kName), .formation = row.Text(Column::kFormation)};
    if (const std::string type = row.Text(Column::kType); !type.empty()) unit.type = NameKey(type);
    unit.points = row.ArmyPoints().value_or(unit.points);
    if (header_.columns.contains(Column::kPoints) && row.Text(Column::kPoints).empty()) {
      list_.Warn(line, Quoted(unit.name) + " has no points, so it is worth 1.");
    }
    unit.range = row.Length(Column::kRange).value_or(unit.range);
    unit.charge = row.Length(Column::kCharge).value_or(unit.charge);
    unit.fighting = row.Flag(Column::kFighting).value_or(unit.fighting);
    unit.hidden = row.Flag(Column::kHidden).value_or(unit.hidden);
    unit.reserve = row.Flag(Column::kReserve).value_or(unit.reserve);
    const int bases = row.Whole(Column::kBases, 1).value_or(1);
    Unit& added = list_.Add(line, std::move(unit), row.BaseSize(), bases);
    if (const std::optional<int> marker = row.Whole(Column::kMarker, 0)) {
      if (const auto [first, is_new] = marker_lines_.emplace(*marker, line); !is_new) {
        diagnostics_.Add(
            line, fmt::format("marker {} is already used on line {}. Give each unit its own.",
                              *marker, first->second));
      }
      AddMarkerTab(added.bases.front(), {*marker});
    }
  }

  SpreadsheetHeader header_;
  ArmyListBuilder& list_;
  Diagnostics& diagnostics_;
  std::map<int, int> marker_lines_;
};

}  // namespace

void ReadSpreadsheet(std::string_view text, const ImportOptions& options, ArmyListBuilder& list) {
  std::optional<SpreadsheetHeader> header = FindHeader(text);
  if (!header) {
    list.FileDiagnostics().Stop(0,
                                "no header row was found. Above the units, put a row of headings "
                                "with one called Name or Unit, such as: Name,Points,Base");
  }
  SpreadsheetReader(std::move(*header), list).Read(options.side);
}

}  // namespace umpire::record
