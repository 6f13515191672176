#include <fmt/core.h>

#include "record/limits.h"
#include "tests/record/army_lists.h"

namespace umpire::record {
namespace {

struct SheetXml {
  std::string attributes, body;
};

// Style 1 is a built-in date, 2 a date of the user's own, and 3 a number with a unit after it.
std::string Xlsx(const std::vector<SheetXml>& sheets, const std::string& strings = "") {
  const auto link = [](const std::string& id, const char* type, const std::string& target) {
    return fmt::format(R"(<Relationship Id="{}" Type="schema/{}" Target="{}"/>)", id, type, target);
  };
  std::map<std::string, std::string> parts{
      {"_rels/.rels",
       "<Relationships>" + link("a", "officeDocument", "/xl/book.xml") + "</Relationships>"},
      {"xl/text.xml", "<sst>" + strings + "</sst>"},
      {"xl/styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="170" formatCode="DD/MM"/>
         <numFmt numFmtId="171" formatCode="[Red]0&quot; mm&quot;"/></numFmts><cellXfs><xf numFmtId="0"/>
         <xf numFmtId="16"/><xf numFmtId="170"/><xf numFmtId="171"/></cellXfs></styleSheet>)"}};
  std::string links = link("t", "sharedStrings", "text.xml") + link("s", "styles", "styles.xml");
  std::string list;
  for (const auto& [attributes, body] : sheets) {
    const std::string id = std::to_string(parts.size());
    parts["xl/" + id + ".xml"] = "<worksheet>" + body + "</worksheet>";
    links += link(id, "worksheet", id + ".xml");
    list += fmt::format(R"(<x:sheet {} r:id="{}"/>)", attributes, id);
  }
  parts["xl/_rels/book.xml.rels"] = "<Relationships>" + links + "</Relationships>";
  parts["xl/book.xml"] = "<x:workbook><x:sheets>" + list + "</x:sheets></x:workbook>";
  return Zipped(parts);
}

std::string Inline(const std::string& text) {
  return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
}

std::string OneUnitSheet(const std::string& name, const std::string& points_cell) {
  return "<sheetData><row>" + Inline("Name") + Inline("Points") + "</row><row>" + Inline(name) +
         points_cell + "</row></sheetData>";
}

std::string Ods(const std::string& rows, const char* kind = "spreadsheet") {
  return Zipped(
      {{"mimetype", std::string("application/vnd.oasis.opendocument.") + kind},
       {"content.xml",
        "<office:document-content><office:body><office:spreadsheet>"
        "<table:table table:name='Army'>" +
            rows + "</table:table></office:spreadsheet></office:body></office:document-content>"}});
}

std::string OdsCell(const std::string& text, const std::string& attributes = "") {
  return "<table:table-cell " + attributes + "><text:p>" + text + "</text:p></table:table-cell>";
}

std::string OdsRow(const std::string& cells, int repeated = 1) {
  return fmt::format("<table:table-row table:number-rows-repeated='{}'>{}</table:table-row>",
                     repeated, cells);
}

TEST(Workbook, OfEitherKindGivesWhatItsCsvGives) {
  const ArmyList csv = Imported(SampleList("blue-brigade.csv"));
  for (const char* name : {"blue-brigade.xlsx", "blue-brigade.ods"}) {
    const ArmyList list = Imported(SampleList(name));
    EXPECT_EQ(list.units, csv.units) << name;
    EXPECT_TRUE(list.warnings.empty()) << name;
  }
}

TEST(Workbook, FromExcelHasGapsStyledTextFormulasAndMergedCells) {
  const ArmyList list =
      Imported(Xlsx({{"name='Army'", R"(<sheetData>
        <row r="2"><c r="B2" t="s"><v>0</v></c><c r="D2" t="s"><v>1</v></c>)" +
                                         Inline("Brigade") + R"(</row>
        <row r="4"><c r="B4" t="s"><v>2</v></c><c r="D4" s="3"><f>9/8</f><v>1.125</v></c>)" +
                                         Inline("Van") + R"(</row>
        <row r="5"><c r="B5"><v>1812</v></c><c r="D5"><v>1.1000000000000001</v></c></row>
        <row r="6"><c r="B6" t="str"><v>Total</v></c><c r="D6"><f>SUM(D4:D5)</f></c></row>
        </sheetData><mergeCells><mergeCell ref="E4:E5"/></mergeCells>)"}},
                    "<si><t>Name</t></si><si><t>Points</t></si><si><r><t>1st</t></r><r><t> "
                    "</t></r><r><t>Jäger</t></r><rPh><t>guide</t></rPh></si>"));
  EXPECT_EQ(NamesAndPoints(list), "1st Jäger=1.125;1812=1.1;");
  EXPECT_EQ(list.units.at(1).formation, "Van");
}

TEST(Workbook, FromLibreOfficeHasRepeatsCommentsAndLocalNumbers) {
  const ArmyList list = Imported(Ods(
      OdsRow("<table:table-cell/>", 3) + "<table:table-header-rows>" +
      OdsRow(OdsCell("Name") + OdsCell("Points") + OdsCell("Bases")) +
      "</table:table-header-rows>" +
      OdsRow(
          "<table:table-cell><office:annotation><text:p>Paint</text:p></office:annotation>"
          "<text:p>Old<text:s/><text:span>Guard</text:span></text:p></table:table-cell>" +
              OdsCell(
                  "3,000",
                  "office:value-type='float' office:value='3' table:number-columns-repeated='2'"),
          2) +
      OdsRow("<table:table-cell table:number-columns-repeated='16384'/>", 1'048'000)));
  EXPECT_EQ(NamesAndPoints(list), "Old Guard=3;Old Guard 2=3;");
  EXPECT_EQ(list.units.at(0).bases.size(), 3U);
  EXPECT_TRUE(Says(list.warnings.at(0), "list:6: the name 'Old Guard' is taken"));
}

TEST(Workbook, WithSeveralSheetsGivesTheOneAskedForOrSaysWhichItTook) {
  const std::string book =
      Xlsx({{"name='Notes'", "<sheetData><row>" + Inline("Paint") + "</row></sheetData>"},
            {"name='Old' state='hidden'", OneUnitSheet("Gone", "<c><v>1</v></c>")},
            {"name='Blue'", OneUnitSheet("Foot", "<c><v>2</v></c>")},
            {"name='Red'", OneUnitSheet("Horse", "<c><v>3</v></c>")}});
  EXPECT_EQ(NamesAndPoints(Imported(book, {.side = "red"})), "Horse=3;");
  EXPECT_EQ(NamesAndPoints(Imported(book, {.side = "Red", .sheet = "blue"})), "Foot=2;");
  const ArmyList guessed = Imported(book, {.side = "French"});
  EXPECT_EQ(NamesAndPoints(guessed), "Foot=2;");
  EXPECT_TRUE(Says(guessed.warnings.at(0), "the sheet 'Blue' is read, and not 'Red'"));
  EXPECT_TRUE(Says(ListRefusal(book, {.sheet = "Bleu"}), "Did you mean 'Blue'?"));
}

TEST(Workbook, CellThatHoldsNoTrueValueIsRefused) {
  const std::pair<const char*, const char*> cases[] = {
      {"<c t='e'><v>#REF!</v></c>", "list:2: Points: this formula gives the error '#REF!'"},
      {"<c><f>2*6</f></c>", "'=2*6' was saved without its result"},
      {"<c s='1'><v>45323</v></c>", "has made a date"},
      {"<c s='2'><v>45323</v></c>", "has made a date"},
      {"<c t='s'><v>7</v></c>", "damaged"}};
  for (const auto& [cell, message] : cases) {
    EXPECT_TRUE(IsOneFault(ListRefusal(Xlsx({{"", OneUnitSheet("Foot", cell)}})), message));
  }
  EXPECT_TRUE(Says(
      ListRefusal(
          Ods(OdsRow(OdsCell("Name")) +
              OdsRow(OdsCell("#N/A", "office:value-type='string' calcext:value-type='error'")))),
      "gives the error"));
}

TEST(Workbook, ThatIsDamagedOfAnotherKindOrPastALimitIsRefused) {
  const std::string book = SampleList("blue-brigade.xlsx");
  const std::pair<std::string, const char*> cases[] = {
      {book.substr(0, book.size() / 2), "damaged, cut short"},
      {Xlsx({{"", "<sheetData><row>"}}), "this workbook is damaged"},
      {"\xD0\xCF\x11\xE0 and so on", "old .xls workbook"},
      {Ods("", "text"), "not a spreadsheet"},
      {Ods(""), "no header row"},
      {book + std::string(limit::kFileBytes, ' '), "larger than 4 MB"},
      {Ods(std::string(limit::kRosterBytes, ' ')), "unpacks to more than 16 MB"},
      {Ods(Repeated("<a/>", limit::kRosterTags)), "tags and attributes"},
      {Ods(Repeated("<a>", 200) + Repeated("</a>", 200)), "nested more than"},
      {Ods(OdsRow(OdsCell("Name") + OdsCell("x", "table:number-columns-repeated='999999999'"))),
       "200 columns"},
      {Ods(OdsRow(OdsCell(std::string(20'000, 'x')), 999'999'999)), "cells come to more than"}};
  for (const auto& [bytes, message] : cases) EXPECT_TRUE(IsOneFault(ListRefusal(bytes), message));
}

}  // namespace
}  // namespace umpire::record
