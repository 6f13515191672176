#include "record/lists/spreadsheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "record/limits.h"
#include "record/lists/csv.h"
#include "record/lists/header.h"
#include "record/lists/unit_row.h"
#include "record/numbers.h"
#include "record/words.h"

namespace umpire::record {
namespace {

bool IsTotal(const std::string& name) {
  std::string key = WordKey(name);
  if (key.ends_with(':')) key.pop_back();
  for (const char* word : {"total", "totals", "subtotal", "sub_total", "grand_total", "army_total",
                           "total_points", "sum", "summe", "gesamt"}) {
    if (key == word) return true;
  }
  return false;
}

class SpreadsheetReader {
 public:
  SpreadsheetReader(Grid rows, SpreadsheetHeader header, bool is_csv, ArmyListBuilder& list)
      : rows_(std::move(rows)),
        header_(std::move(header)),
        headings_(rows_[header_.row]),
        body_(std::span(rows_).subspan(header_.row + 1)),
        is_csv_(is_csv),
        list_(list),
        diagnostics_(list.FileDiagnostics()) {}

  void Read(const std::string& wanted_side) {
    CheckHeadings();
    for (const Column column : {Column::kSide, Column::kType, Column::kFormation})
      SpreadMergedCells(column);
    const std::optional<std::string> side = ChooseSide(wanted_side);
    for (const GridRow& record : body_) {
      const UnitRow row(header_, headings_, record, diagnostics_);
      if (!record.fault.empty()) diagnostics_.Stop(record.line, record.fault);
      if (record.cells == headings_.cells || !HoldsUnit(record, row)) continue;
      if (side && row.Text(Column::kSide).empty()) {
        diagnostics_.Add(record.line,
                         "this unit has no side, and the list has several. Give it one.");
      } else if ((!side || NameKey(row.Text(Column::kSide)) == side) && row.CheckValues()) {
        WarnOfMissingUnits(record.line, row);
        AddUnit(record.line, row);
      }
    }
  }

 private:
  // A brigade's name may be written once, in a cell that spans the rows of its units.
  void SpreadMergedCells(Column column) {
    if (!header_.columns.contains(column)) return;
    const std::size_t place = header_.columns.at(column).place;
    GridCell merged;
    int last_line = 0;
    for (GridRow& row : body_) {
      if (row.line <= last_line) {
        row.cells.resize(std::max(row.cells.size(), place + 1));
        row.cells[place] = merged;
      } else if (place < row.cells.size() && row.cells[place].text.size() <= limit::kNameBytes) {
        merged = row.cells[place];
        last_line = row.line + merged.rows_merged - 1;
      }
    }
  }

  // Once for each column.
  void WarnOfMissingUnits(int line, const UnitRow& row) {
    for (const auto& [column, least] : {std::pair(Column::kRange, least::kRange),
                                        {Column::kCharge, least::kCharge},
                                        {Column::kMove, least::kCharge},
                                        {Column::kBase, least::kBase},
                                        {Column::kFrontage, least::kBase},
                                        {Column::kDepth, least::kBase},
                                        {Column::kDiameter, least::kBase}}) {
      const auto advice = MissingUnitAdvice(row.Text(column), least);
      if (!advice || header_.columns.at(column).unit || !queried_columns_.insert(column).second)
        continue;
      diagnostics_.Warn(
          line, fmt::format("{0}: {1} For the whole column, head it '{0} (in)'.",
                            headings_.cells[header_.columns.at(column).place].text, *advice));
    }
  }

  // Terrain slows a unit by the very word of its type.
  void WarnOfMisspeltType(int line, const std::string& type) {
    for (const char* usual : {"infantry", "cavalry", "artillery"}) {
      const bool is_near = IsOneSlipApart(type, usual) ||
                           (type.size() > 2 && type.ends_with('.') &&
                            std::string_view(usual).starts_with(type.substr(0, type.size() - 1)));
      if (!is_near || !queried_types_.insert(type).second) continue;
      diagnostics_.Warn(
          line, fmt::format("the type {} is not the same as '{}', so terrain will treat it as "
                            "another. Correct it, if that is a slip.",
                            Quoted(type), usual));
    }
  }

  void CheckHeadings() {
    const auto& [line, cells, fault] = headings_;
    if (!fault.empty()) diagnostics_.Stop(line, fault);
    for (std::size_t place = 0; place < cells.size(); ++place) {
      const std::string& heading = cells[place].text;
      const std::optional<Column> column = ColumnNamed(heading);
      if (heading.empty() || (column && header_.columns.at(*column).place == place)) continue;
      if (column && WordKey(heading) == WordKey(cells[header_.columns.at(*column).place].text)) {
        diagnostics_.Add(line,
                         "two columns are called " + Quoted(heading) + ". Remove or rename one.");
      } else if (const auto meant = column ? std::nullopt : MisspeltHeading(heading, header_)) {
        diagnostics_.Add(line,
                         fmt::format("there is no column {}. Did you mean {}? If not, rename it.",
                                     Quoted(heading), Quoted(*meant)));
      } else {
        diagnostics_.Warn(line, "the column " + Quoted(heading) + " is not used.");
      }
    }
    if (!header_.columns.contains(Column::kPoints)) {
      diagnostics_.Warn(line, "there is no column 'Points', so each unit is worth 1.");
    }
  }

  // The key of the side to take, or nullopt to take every row.
  [[nodiscard]] std::optional<std::string> ChooseSide(const std::string& wanted) const {
    if (!header_.columns.contains(Column::kSide)) return std::nullopt;
    std::map<std::string, std::string> sides;
    for (const GridRow& record : body_) {
      const std::string side =
          UnitRow(header_, headings_, record, diagnostics_).Text(Column::kSide);
      if (!side.empty() && record.cells != headings_.cells) sides.emplace(NameKey(side), side);
      if (sides.size() == limit::kListItems) break;
    }
    if (sides.size() < 2) return std::nullopt;
    if (sides.contains(NameKey(wanted))) return NameKey(wanted);
    std::vector<std::string> names;
    names.reserve(sides.size());
    for (const auto& [key, name] : sides) names.push_back(name);
    diagnostics_.Stop(headings_.line,
                      fmt::format("the list has several sides, and {} is not one. {}",
                                  Quoted(wanted), Suggest(wanted, names)));
  }

  bool HoldsUnit(const GridRow& record, const UnitRow& row) {
    const std::string name = row.Cell(Column::kName).text;
    const auto is_filled = [](const GridCell& cell) { return !cell.text.empty(); };
    const std::string& first = std::ranges::find_if(record.cells, is_filled)->text;
    const bool stands_alone = header_.columns.size() > 1 && &first == &record.cells.back().text;
    const bool is_ruled_line = std::ranges::all_of(record.cells, [](const GridCell& cell) {
      return cell.text.find_first_not_of("-=_:") == std::string::npos;
    });
    if (IsTotal(name) || IsTotal(first) || is_ruled_line) return false;
    if (name.empty() || stands_alone) {
      diagnostics_.Warn(record.line,
                        fmt::format("the row with {} is left out, since it has {}.", Quoted(first),
                                    name.empty() ? "no name" : "nothing but a name"));
      return false;
    }
    if (is_csv_ && record.cells.size() > headings_.cells.size()) {
      diagnostics_.Add(record.line,
                       "this row has more cells than the header. Put quotes round a name or a "
                       "number with a comma in it, or give the last column a heading.");
      return false;
    }
    return true;
  }

  void AddUnit(int line, const UnitRow& row) {
    Unit unit{.name = row.Cell(Column::kName).text, .formation = row.Text(Column::kFormation)};
    if (const std::string type = row.Text(Column::kType); !type.empty()) unit.type = NameKey(type);
    WarnOfMisspeltType(line, unit.type);
    unit.points = row.ArmyPoints().value_or(unit.points);
    if (header_.columns.contains(Column::kPoints) && row.Text(Column::kPoints).empty()) {
      diagnostics_.Warn(line, Quoted(unit.name) + " has no points, so it is worth 1.");
    }
    unit.range = row.Length(Column::kRange).value_or(unit.range);
    unit.charge = row.Length(Column::kCharge).value_or(unit.charge);
    unit.move = row.Move();
    unit.control = row.Whole(Column::kControl, 0).value_or(unit.control);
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

  Grid rows_;
  SpreadsheetHeader header_;
  const GridRow& headings_;
  std::span<GridRow> body_;
  bool is_csv_;  // In which a stray separator shifts the cells after it.
  ArmyListBuilder& list_;
  Diagnostics& diagnostics_;
  std::map<int, int> marker_lines_;
  std::set<Column> queried_columns_;
  std::set<std::string> queried_types_;
};

constexpr const char* kNoHeader =
    "no header row was found. Above the units, put a row of headings with one called Name or Unit, "
    "such as: Name,Points,Base";

// The one under which the header names the most columns.
std::optional<char> ChooseSeparator(std::string_view text, Diagnostics& diagnostics) {
  if (text.starts_with("sep=") && text.size() > 4) return text[4];  // Excel's own hint.
  std::optional<char> best;
  std::size_t most = 0;
  for (const char separator : std::string_view(",;\t|:~^ ")) {
    const Grid rows = ParseCsv(text, separator, diagnostics, kRowsSearchedForHeader);
    const std::optional<SpreadsheetHeader> header = FindHeader(rows);
    if (!header || header->columns.size() <= most) continue;
    // Words in a title may look like headings, so a space is the last resort.
    if (separator == ' ' && (best || header->columns.size() < rows[header->row].cells.size()))
      break;
    best = separator;
    most = header->columns.size();
  }
  return best;
}

const Worksheet& SheetNamed(const std::vector<Worksheet>& sheets, const std::string& wanted,
                            Diagnostics& diagnostics) {
  std::vector<std::string> names;
  for (const Worksheet& sheet : sheets) {
    if (NameKey(sheet.name) == NameKey(wanted)) return sheet;
    names.push_back(TidyName(sheet.name));
  }
  diagnostics.Stop(
      0, fmt::format("there is no sheet called {}. {}", Quoted(wanted), Suggest(wanted, names)));
}

const Worksheet& LikeliestSheet(const std::vector<Worksheet>& sheets, const std::string& side,
                                Diagnostics& diagnostics) {
  std::vector<std::pair<std::size_t, const Worksheet*>> lists;  // With their known columns.
  for (const Worksheet& sheet : sheets) {
    const std::optional<SpreadsheetHeader> header = FindHeader(sheet.rows);
    if (header && NameKey(sheet.name) == NameKey(side)) return sheet;
    if (header) lists.emplace_back(header->columns.size(), &sheet);
  }
  if (lists.empty()) diagnostics.Stop(0, kNoHeader);
  const Worksheet& best =
      *std::ranges::max_element(lists, {}, [](auto& list) { return list.first; })->second;
  for (const auto& [columns, sheet] : lists) {
    if (sheet == &best) continue;
    diagnostics.Warn(
        0,
        fmt::format(
            "the sheet {} is read, and not {}. For that one, name it as the side, or use --sheet.",
            Quoted(best.name), Quoted(sheet->name)));
  }
  return best;
}

void ReadGrid(Grid rows, bool is_csv, const ImportOptions& options, ArmyListBuilder& list) {
  std::optional<SpreadsheetHeader> header = FindHeader(rows);
  if (!header) list.FileDiagnostics().Stop(0, kNoHeader);
  SpreadsheetReader(std::move(rows), std::move(*header), is_csv, list).Read(options.side);
}

}  // namespace

void ReadCsvList(std::string_view text, const ImportOptions& options, ArmyListBuilder& list) {
  Diagnostics& diagnostics = list.FileDiagnostics();
  const std::optional<char> separator = ChooseSeparator(text, diagnostics);
  ReadGrid(separator ? ParseCsv(text, *separator, diagnostics) : Grid(), true, options, list);
}

void ReadWorkbookList(const std::vector<Worksheet>& sheets, const ImportOptions& options,
                      ArmyListBuilder& list) {
  Diagnostics& diagnostics = list.FileDiagnostics();
  if (sheets.empty())
    diagnostics.Stop(0, "this workbook has no sheet that is shown. Unhide the army's.");
  const Worksheet& sheet = options.sheet.empty() ? LikeliestSheet(sheets, options.side, diagnostics)
                                                 : SheetNamed(sheets, options.sheet, diagnostics);
  ReadGrid(sheet.rows, false, options, list);
}

}  // namespace umpire::record
