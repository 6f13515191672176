#include "record/lists/xlsx.h"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "record/limits.h"
#include "record/lists/xml.h"
#include "record/text/strings.h"
#include "record/words.h"

namespace umpire::record {
namespace {

// The text of a string item: its runs, without the phonetic guide that Japanese may have.
std::string RichText(pugi::xml_node item) {
  std::string text;
  for (const pugi::xml_node part : item) {
    const std::string_view name = part.name();
    if (name == "r") text += RichText(part);
    if (name != "t") continue;
    for (const pugi::xml_node piece : part) text += piece.value();
  }
  for (const char* escape : {"_x000D_", "_x000A_", "_x0009_"}) ReplaceAll(text, escape, " ");
  return text;
}

struct CellAddress {
  int row = 0;             // From 1.
  std::size_t column = 0;  // From 1.
  auto operator<=>(const CellAddress&) const = default;
};

// "B7". A part that is missing is 0.
CellAddress ParseAddress(std::string_view text) {
  CellAddress address;
  for (const char c : text.substr(0, std::min<std::size_t>(text.find(':'), 10))) {
    if (g_ascii_isupper(c)) address.column = address.column * 26 + (c - 'A' + 1);
    if (IsDigit(c) && address.row < 10'000'000) address.row = address.row * 10 + (c - '0');
  }
  return address;
}

// Whether a number format has a day, month, year or hour outside its quotes, brackets and escapes.
bool IsDateFormat(const char* code) {
  return Matches(R"(^(?:"[^"]*"|\[[^\]]*\]|[\\_*].|[^"\[\\_*dmyh])*+[dmyh])", LowerCase(code));
}

class XlsxReader {
 public:
  XlsxReader(ZipArchive& archive, Diagnostics& diagnostics)
      : archive_(archive), diagnostics_(diagnostics), filler_(diagnostics) {}

  std::vector<Worksheet> Read() {
    std::string book;
    for (const auto& [id, link] : Relationships("")) {
      if (link.type.ends_with("/officeDocument")) book = link.part;
    }
    const pugi::xml_document workbook = book.ends_with(".xml") ? Part(book) : pugi::xml_document();
    if (!workbook.child("workbook")) {
      diagnostics_.Stop(0, "this kind of Office file is not read. Save the list as .xlsx or CSV.");
    }
    const std::map<std::string, Relationship> links = Relationships(book);
    for (const auto& [id, link] : links) {
      if (link.type.ends_with("/sharedStrings")) ReadSharedStrings(link.part);
      if (link.type.ends_with("/styles")) ReadStyles(link.part);
    }
    std::vector<Worksheet> sheets;
    for (const pugi::xml_node sheet :
         workbook.child("workbook").child("sheets").children("sheet")) {
      const auto link = links.find(sheet.attribute("id").value());
      const std::string_view state = sheet.attribute("state").as_string("visible");
      if (link == links.end() || !link->second.type.ends_with("/worksheet") || state != "visible") {
        continue;
      }
      sheets.push_back({sheet.attribute("name").value(), ReadRows(link->second.part)});
    }
    return sheets;
  }

 private:
  struct Relationship {
    std::string type, part;
  };

  pugi::xml_document Part(const std::string& name) {
    // Each search for a name goes through the whole archive.
    if (++parts_read_ > limit::kListItems) {
      diagnostics_.Stop(0,
                        fmt::format("the workbook has more than {} sheets and other parts, which "
                                    "is the limit. Save just the army's sheet.",
                                    limit::kListItems));
    }
    return ParseWorkbookXml(archive_.Unpack(name), diagnostics_);
  }

  // The parts that `source` refers to, by id. The package itself is "".
  std::map<std::string, Relationship> Relationships(const std::filesystem::path& source) {
    const std::filesystem::path folder = source.parent_path();
    const pugi::xml_document list =
        Part((folder / "_rels" / (source.filename().string() + ".rels")).generic_string());
    std::map<std::string, Relationship> links;
    for (const pugi::xml_node link : list.document_element().children("Relationship")) {
      const auto target = (folder / link.attribute("Target").value()).lexically_normal();
      links[link.attribute("Id").value()] = {link.attribute("Type").value(),
                                             target.relative_path().generic_string()};
    }
    return links;
  }

  void ReadSharedStrings(const std::string& part) {
    if (!archive_.Has(part)) return;
    const pugi::xml_document table = Part(part);
    for (const auto item : table.child("sst").children("si")) strings_.push_back(RichText(item));
  }

  void ReadStyles(const std::string& part) {
    if (!archive_.Has(part)) return;
    const pugi::xml_document document = Part(part);
    const pugi::xml_node styles = document.document_element();
    std::set<int> date_formats{14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47};  // Built in.
    for (const pugi::xml_node format : styles.child("numFmts").children("numFmt")) {
      if (IsDateFormat(format.attribute("formatCode").value())) {
        date_formats.insert(format.attribute("numFmtId").as_int());
      }
    }
    for (const pugi::xml_node style : styles.child("cellXfs").children("xf")) {
      is_date_style_.push_back(date_formats.contains(style.attribute("numFmtId").as_int()));
    }
  }

  [[nodiscard]] GridCell ReadCell(pugi::xml_node cell) const {
    using enum GridCell::Kind;
    const std::string_view type = cell.attribute("t").value();
    const pugi::xml_text value = cell.child("v").text();
    if (type == "inlineStr" && cell.child("is")) return {RichText(cell.child("is"))};
    if (value.empty()) {
      const bool uncalculated = cell.child("f") && type != "str";
      return {uncalculated ? std::string("=") + cell.child_value("f") : "", kUncalculated};
    }
    if (type == "s") {
      if (value.as_uint() < strings_.size()) return {strings_[value.as_uint()]};
      diagnostics_.Stop(0,
                        "this workbook is damaged (some of its text is missing). Save it again.");
    }
    if (type == "b") return {value.as_bool() ? "true" : "false"};
    if (type == "e") return {value.get(), kError};
    if (type == "d") return {value.get(), kDate};
    if (!type.empty() && type != "n") return {value.get()};
    const unsigned style = cell.attribute("s").as_uint();
    const bool is_date = style < is_date_style_.size() && is_date_style_[style];
    // Excel keeps 17 digits, of which it shows 15.
    return {fmt::format("{:.15g}", value.as_double()), is_date ? kDate : kNumber};
  }

  Grid ReadRows(const std::string& part) {
    const pugi::xml_document document = Part(part);
    const pugi::xml_node sheet = document.document_element();
    std::map<CellAddress, int> rows_merged;
    for (const pugi::xml_node merge : sheet.child("mergeCells").children("mergeCell")) {
      const std::string_view range = merge.attribute("ref").value();
      const CellAddress first = ParseAddress(range);
      rows_merged[first] = ParseAddress(range.substr(range.find(':') + 1)).row - first.row + 1;
    }
    Grid rows;
    CellAddress at;  // Where no address is given, a row or a cell follows the one before.
    for (const pugi::xml_node row : sheet.child("sheetData").children("row")) {
      const int number = ParseAddress(row.attribute("r").value()).row;
      at = {number > 0 ? number : at.row + 1, 0};
      for (const pugi::xml_node node : row.children("c")) {
        const std::size_t column = ParseAddress(node.attribute("r").value()).column;
        at.column = column > 0 ? column : at.column + 1;
        GridCell cell = ReadCell(node);
        if (rows_merged.contains(at)) cell.rows_merged = rows_merged[at];
        filler_.Put(rows, at.row, at.column - 1, std::move(cell));
      }
    }
    return rows;
  }

  ZipArchive& archive_;
  Diagnostics& diagnostics_;
  GridFiller filler_;
  std::size_t parts_read_ = 0;
  std::vector<std::string> strings_;
  std::vector<bool> is_date_style_;
};

}  // namespace

std::vector<Worksheet> ReadXlsx(ZipArchive& archive, Diagnostics& diagnostics) {
  return XlsxReader(archive, diagnostics).Read();
}

}  // namespace umpire::record
