#include "record/lists/ods.h"

#include <algorithm>
#include <set>

#include "record/limits.h"
#include "record/lists/xml.h"

namespace umpire::record {
namespace {

constexpr int kMostOdsRows = 1 << 24;  // As many as LibreOffice allows.

// What a cell shows, without its comments and drawings.
void AppendShownText(pugi::xml_node parent, std::string& text) {
  for (const pugi::xml_node node : parent) {
    const std::string_view name = node.name();
    text += node.value();
    if (name == "p" || name == "s" || name == "tab" || name == "line-break") text += ' ';
    if (name == "p" || name == "span" || name == "a") AppendShownText(node, text);
  }
}

GridCell ReadOdsCell(pugi::xml_node node) {
  using enum GridCell::Kind;
  GridCell cell{.rows_merged =
                    std::clamp(node.attribute("number-rows-spanned").as_int(), 1, kMostOdsRows)};
  AppendShownText(node, cell.text);
  // LibreOffice adds a second `value-type` of its own, which alone tells of an error.
  std::string_view type;
  for (const pugi::xml_attribute attribute : node.attributes()) {
    if (std::string_view(attribute.name()) == "value-type") type = attribute.value();
  }
  if (type == "float" || type == "currency") {
    cell.text = node.attribute("value").value();
    cell.kind = kNumber;
  } else if (type == "boolean") {
    cell.text = node.attribute("boolean-value").value();
  } else if (type == "date" || type == "time" || type == "error") {
    cell.kind = type == "error" ? kError : kDate;
  } else if (node.attribute("string-value")) {
    cell.text = node.attribute("string-value").value();
  } else if (node.attribute("formula") && !node.first_child() && type.empty()) {
    cell.text = node.attribute("formula").value();
    cell.kind = kUncalculated;
  }
  if (cell.text.find_first_not_of(" \t\n") == std::string::npos) cell.text.clear();
  return cell;
}

// Alike rows and cells are written once, with a count, and so is the blank rest of a sheet.
class OdsRowReader {
 public:
  OdsRowReader(GridFiller& filler, Grid& rows) : filler_(filler), rows_(rows) {}

  void ReadRows(pugi::xml_node parent) {
    for (const pugi::xml_node node : parent) {
      const std::string_view name = node.name();
      if (name == "table-row") ReadRow(node);
      if (name.ends_with("-rows") || name == "table-row-group") ReadRows(node);
    }
  }

 private:
  void ReadRow(pugi::xml_node row) {
    constexpr std::size_t kMostColumns = limit::kListItems + 1;  // Enough to pass the limit.
    std::vector<std::pair<std::size_t, GridCell>> cells;
    std::size_t column = 0;
    for (const pugi::xml_node node : row) {
      const std::string_view name = node.name();
      if (!name.ends_with("table-cell")) continue;
      const std::size_t count = node.attribute("number-columns-repeated").as_uint(1);
      const GridCell cell = name == "table-cell" ? ReadOdsCell(node) : GridCell();
      const std::size_t copies = cell.text.size() > limit::kTextBytes ? 1 : count;
      for (std::size_t i = 0; !cell.text.empty() && i < copies && cells.size() < kMostColumns;
           ++i) {
        cells.emplace_back(column + i, cell);
      }
      column += count;
    }
    const int count = std::clamp(row.attribute("number-rows-repeated").as_int(), 1, kMostOdsRows);
    for (int i = 0; i < count && !cells.empty(); ++i) {
      for (const auto& [place, cell] : cells) filler_.Put(rows_, line_ + i, place, cell);
    }
    line_ = std::min(line_ + count, kMostOdsRows);
  }

  GridFiller& filler_;
  Grid& rows_;
  int line_ = 1;
};

}  // namespace

std::vector<Worksheet> ReadOds(ZipArchive& archive, Diagnostics& diagnostics) {
  if (!archive.Unpack("mimetype").starts_with("application/vnd.oasis.opendocument.spreadsheet")) {
    diagnostics.Stop(0, "this document is not a spreadsheet. Put the list in one, and save that.");
  }
  const char* manifest = "META-INF/manifest.xml";
  if (archive.Has(manifest) &&
      archive.Unpack(manifest).find("encryption-data") != std::string::npos) {
    diagnostics.Stop(0, "this workbook is locked with a password. Save a copy without one.");
  }
  const pugi::xml_document document = ParseWorkbookXml(archive.Unpack("content.xml"), diagnostics);
  const pugi::xml_node content = document.document_element();
  std::set<std::string_view> hidden_styles;
  for (const pugi::xml_node style : content.child("automatic-styles")) {
    if (!style.child("table-properties").attribute("display").as_bool(true)) {
      hidden_styles.insert(style.attribute("name").value());
    }
  }
  GridFiller filler(diagnostics);
  std::vector<Worksheet> sheets;
  for (const pugi::xml_node table : content.child("body").child("spreadsheet").children("table")) {
    if (hidden_styles.contains(table.attribute("style-name").value())) continue;
    sheets.push_back({table.attribute("name").value()});
    OdsRowReader(filler, sheets.back().rows).ReadRows(table);
  }
  return sheets;
}

}  // namespace umpire::record
