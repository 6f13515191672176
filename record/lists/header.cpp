#include "record/lists/header.h"

#include <algorithm>

#include "record/text/strings.h"
#include "record/words.h"

namespace umpire::record {
namespace {

struct KnownHeading {
  std::string_view word;
  Column column;
};

// For each column, the usual heading comes first. Where a sheet has two, the earlier is used.
constexpr KnownHeading kKnownHeadings[] = {{"name", Column::kName},
                                           {"unit_name", Column::kName},
                                           {"unit", Column::kName},
                                           {"units", Column::kName},
                                           {"regiment", Column::kName},
                                           {"einheit", Column::kName},
                                           {"nom", Column::kName},
                                           {"unité", Column::kName},
                                           {"nombre", Column::kName},
                                           {"unidad", Column::kName},
                                           {"side", Column::kSide},
                                           {"type", Column::kType},
                                           {"unit_type", Column::kType},
                                           {"troop_type", Column::kType},
                                           {"typ", Column::kType},
                                           {"tipo", Column::kType},
                                           {"points", Column::kPoints},
                                           {"total_points", Column::kPoints},
                                           {"pts", Column::kPoints},
                                           {"points_cost", Column::kPoints},
                                           {"point_cost", Column::kPoints},
                                           {"points_value", Column::kPoints},
                                           {"total_cost", Column::kPoints},
                                           {"cost", Column::kPoints},
                                           {"punkte", Column::kPoints},
                                           {"puntos", Column::kPoints},
                                           {"formation", Column::kFormation},
                                           {"brigade", Column::kFormation},
                                           {"range", Column::kRange},
                                           {"charge", Column::kCharge},
                                           {"fighting", Column::kFighting},
                                           {"hidden", Column::kHidden},
                                           {"reserve", Column::kReserve},
                                           {"base", Column::kBase},
                                           {"base_size", Column::kBase},
                                           {"basesize", Column::kBase},
                                           {"frontage", Column::kFrontage},
                                           {"base_width", Column::kFrontage},
                                           {"width", Column::kFrontage},
                                           {"depth", Column::kDepth},
                                           {"base_depth", Column::kDepth},
                                           {"diameter", Column::kDiameter},
                                           {"bases", Column::kBases},
                                           {"number_of_bases", Column::kBases},
                                           {"stands", Column::kBases},
                                           {"marker", Column::kMarker},
                                           {"move", Column::kMove},
                                           {"movement", Column::kMove},
                                           {"m", Column::kMove},
                                           {"control", Column::kControl},
                                           {"objective_control", Column::kControl},
                                           {"oc", Column::kControl}};

struct PlainHeading {
  std::string word;
  std::optional<DisplayUnit> unit;
};

// "Base size (in):" is the word `base_size`, in inches.
PlainHeading SplitHeading(std::string_view heading) {
  std::string text = NameKey(heading);
  ReplaceAll(text, "\"", " in");
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("()[]:*.#_").find(c) != std::string_view::npos; },
      ' ');
  PlainHeading plain{WordKey(text)};
  using enum DisplayUnit;
  for (const auto& [ending, unit] : {std::pair<std::string_view, DisplayUnit>("_mm", kMillimetres),
                                     {"_cm", kCentimetres},
                                     {"_inches", kInches},
                                     {"_in", kInches},
                                     {"_pts", kMillimetres}}) {
    if (!plain.word.ends_with(ending)) continue;
    plain.word.resize(plain.word.size() - ending.size());
    if (plain.word.ends_with("_in")) plain.word.resize(plain.word.size() - 3);  // "Range in cm".
    plain.unit = unit;
    break;
  }
  return plain;
}

std::map<Column, Heading> ColumnsOf(const GridRow& row) {
  std::vector<PlainHeading> headings;
  headings.reserve(row.cells.size());
  for (const GridCell& cell : row.cells) headings.push_back(SplitHeading(cell.text));
  std::map<Column, Heading> columns;
  for (const auto& [word, column] : kKnownHeadings) {
    const auto found = std::ranges::find(headings, word, &PlainHeading::word);
    if (found == headings.end()) continue;
    columns.emplace(column,
                    Heading{static_cast<std::size_t>(found - headings.begin()), found->unit});
  }
  return columns;
}

}  // namespace

std::optional<SpreadsheetHeader> FindHeader(const Grid& rows) {
  std::optional<SpreadsheetHeader> best;
  for (std::size_t row = 0; row < std::min(rows.size(), kRowsSearchedForHeader); ++row) {
    const std::map<Column, Heading> columns = ColumnsOf(rows[row]);
    if (columns.contains(Column::kName) && (!best || columns.size() > best->columns.size())) {
      best = {row, columns};
    }
  }
  return best;
}

std::optional<Column> ColumnNamed(std::string_view heading) {
  const auto* found =
      std::ranges::find(kKnownHeadings, SplitHeading(heading).word, &KnownHeading::word);
  return found != std::end(kKnownHeadings) ? std::optional(found->column) : std::nullopt;
}

std::optional<std::string_view> MisspeltHeading(std::string_view heading,
                                                const SpreadsheetHeader& header) {
  const std::string typed = SplitHeading(heading).word;
  for (const auto& [word, column] : kKnownHeadings) {
    if (word.size() > 2 && !header.columns.contains(column) && IsOneSlipApart(typed, word))
      return word;
  }
  return std::nullopt;
}

}  // namespace umpire::record
