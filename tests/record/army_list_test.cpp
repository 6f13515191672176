#include "record/army_list.h"

#include <zip.h>

#include "record/limits.h"
#include "record/numbers.h"
#include "tests/record/fixtures.h"
#include "tests/record/saved_forms.h"

namespace umpire::record {
namespace {

std::string SampleList(const std::string& name) {
  return test::ReadWhole(test::SourcePath("samples/lists/" + name));
}

ArmyList Imported(const std::string& bytes, const ImportOptions& options = {}) {
  return ParseArmyList(bytes, "list", ParseBase("25 mm"), options);
}

std::string ListRefusal(const std::string& bytes) {
  return Refusal([&] { Imported(bytes); });
}

// "Name=points;" for each unit.
std::string NamesAndPoints(const ArmyList& list) {
  std::ostringstream text;
  for (const Unit& unit : list.units) text << unit.name << '=' << unit.points.value << ';';
  return text.str();
}

std::string Zipped(const char* name, const std::string& bytes) {
  const test::Scratch scratch;
  zip_t* archive = zip_open((scratch / "a.zip").c_str(), ZIP_CREATE, nullptr);
  zip_file_add(archive, name, zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  zip_close(archive);
  return test::ReadWhole(scratch / "a.zip");
}

TEST(Spreadsheet, GivesEveryColumnItsMeaning) {
  const ArmyList list = Imported(SampleList("blue-brigade.csv"));
  EXPECT_EQ(NamesAndPoints(list),
            "1st Foot=2;2nd Foot=2;Jägers, 1st company=1.5;Hussars=4;Guns=6;");
  EXPECT_EQ(list.units.at(0), (Unit{.name = "1st Foot",
                                    .points{2},
                                    .range{152.4},
                                    .formation = "Line brigade",
                                    .bases = std::vector(3, ParseBase("60x40"))}));
  EXPECT_EQ(list.units.at(3).type, "cavalry");
  EXPECT_EQ(list.units.at(3).bases.at(1).shape, BaseShape::kOval);
  EXPECT_TRUE(list.warnings.empty());

  const Unit other =
      Imported("Name,Width (cm),Depth (cm),Hidden,Marker\nScouts,6,4,x,30").units.at(0);
  EXPECT_TRUE(other.hidden);
  EXPECT_EQ(other.bases.at(0),
            (Base{BaseShape::kRectangle, 60_mm, 40_mm, {{{30}, {0_mm, -31_mm}}}}));
}

TEST(Spreadsheet, ReadsTheSameHoweverItWasSaved) {
  const std::string text = SampleList("blue-brigade.csv");
  for (const auto& [form, bytes] : SavedForms(text)) {
    EXPECT_EQ(Imported(bytes).units, Imported(text).units) << form;
  }
}

TEST(Spreadsheet, ReadsTheSameHoweverItWasLaidOut) {
  for (const char* text :
       {"Name,Points\nNo,2.5\n1812,40", "NAME;PTS\nNo;2,5\n;\n1812;40 pts\nTotal;42,5",
        "sep=|\nUnit|Cost\nNo|2,5\n1812|40",
        "Army list, by unit\n\n\tpoints\tunit name\n\t2.5\tNo\n\t40\t1812\t\t",
        "\"Name\", \"Points\"\n \"No\" , \"2,5\"\nName,Points\n=\"1812\",40",
        "| Name | Points |\n|---|---|\n| No | 2½ |\n| 1812 | 40 |",
        "Name,Notes,Points\nInfantry\nNo,\"two\nlines, \"\"quoted\"\"\",2.5\n1812,,40"}) {
    EXPECT_EQ(NamesAndPoints(Imported(text)), "No=2.5;1812=40;") << text;
  }
}

TEST(Spreadsheet, SaysWhatItAssumedOrLeftOut) {
  const ArmyList list =
      ParseArmyList("Name,Points,Morale\nHorse\nFoot,2,7\nfoot,,7", "list", std::nullopt);
  EXPECT_EQ(NamesAndPoints(list), "Foot=2;foot 2=1;");
  ASSERT_EQ(list.warnings.size(), 5U);
  EXPECT_TRUE(Says(list.warnings[0], "list:1: the column 'Morale' is not used"));
  EXPECT_TRUE(Says(list.warnings[1], "list:2: the row with 'Horse' is left out"));
  EXPECT_TRUE(Says(list.warnings[2], "list:4: 'foot' has no points"));
  EXPECT_TRUE(Says(list.warnings[3], "is taken"));
  EXPECT_TRUE(Says(list.warnings[4], "60 x 40 mm is used"));
}

TEST(Spreadsheet, WithSeveralSidesGivesTheOneAskedFor) {
  const std::string text = "Side,Name\nBlue,Foot\nRed,Horse";
  EXPECT_EQ(NamesAndPoints(Imported(text, {.side = "red"})), "Horse=1;");
  EXPECT_TRUE(Says(Refusal([&] { Imported(text, {.side = "Bleu"}); }), "Did you mean 'Blue'?"));
}

TEST(Spreadsheet, ThatIsWrongOrAmbiguousIsRefused) {
  const std::pair<const char*, const char*> cases[] = {
      {" \n", "this file is empty"},
      {"Foot,2\nHorse,4", "no header row"},
      {"Name,Points", "has no units"},
      {"Name,Ponits\nFoot,2", "list:1: there is no column 'Ponits'. Did you mean 'points'?"},
      {"Name,Points,Points\nFoot,2,3", "two columns are called"},
      {"Name,Points\nFoot,2,5", "list:2: this row has more cells"},
      {"Name;Points\nFoot;1.250", "could mean 1250"},
      {"Name;Points\nFoot;1,250", "could mean 1250"},
      {"Name,Points\nFoot,-2", "is negative"},
      {"Name,Points\nFoot,2\n\"Horse,4\nGuns,6", "list:3: a quote"},
      {"Name,Base\nFoot,big", "list:2: Base: 'big' is not a base size"},
      {"Name,Marker\nFoot,20\nHorse,20", "already used on line 2"},
      {"Name,Bases\nFoot,201", "past the limits"}};
  for (const auto& [text, message] : cases)
    EXPECT_TRUE(IsOneFault(ListRefusal(text), message)) << text;
  EXPECT_EQ(std::ranges::count(ListRefusal("Name,Points\nA,x\nB,y\nC,z"), '\n'), 2);
  EXPECT_TRUE(
      Says(ListRefusal("Name\n" + Repeated("Foot\n", limit::kUnits + 1)), "past the limits"));
}

TEST(Roster, AddsUpEachUnitWithItsModelsAndWeapons) {
  const ArmyList list = Imported(SampleList("red-host.ros"));
  EXPECT_EQ(NamesAndPoints(list),
            "Captain of the Ford=75;Spearmen=105;Spearmen 2=100;Outriders=135;");
  EXPECT_EQ(list.units.at(1).bases, std::vector{ParseBase("25 mm")});
  EXPECT_EQ(list.units.at(3).bases, std::vector{ParseBase("30x60")});
  EXPECT_EQ(list.units.at(3).type, "cavalry");
  EXPECT_EQ(Imported(SampleList("red-host.ros"), {.base_per_model = true}).units.at(1).bases.size(),
            10U);
}

TEST(Roster, ReadsTheSamePackedOrHoweverItWasSaved) {
  const std::string text = SampleList("red-host.ros");
  EXPECT_EQ(Imported(SampleList("red-host.rosz")).units, Imported(text).units);
  for (const auto& [form, bytes] : SavedForms(text)) {
    EXPECT_EQ(Imported(bytes).units, Imported(text).units) << form;
  }
}

TEST(Roster, OfBrigadesGivesTheirUnitsAndTellsOfPointsLeftOver) {
  const ArmyList list = Imported(R"(<roster><costs><cost name="Points" value="50"/></costs>
    <forces><force><selections><selection name="Brigade" type="upgrade"><selections>
      <selection name="Foot" type="unit"><costs><cost name="Points" value="30"/></costs></selection>
    </selections></selection></selections></force></forces></roster>)");
  EXPECT_EQ(NamesAndPoints(list), "Foot=30;");
  EXPECT_EQ(list.units.at(0).formation, "Brigade");
  EXPECT_TRUE(Says(list.warnings.at(0), "comes to 50 points, but its units to 30 points"));
}

TEST(Roster, ThatIsDamagedOrPastALimitIsRefused) {
  const std::string packed = SampleList("red-host.rosz");
  EXPECT_TRUE(Says(ListRefusal(packed.substr(0, packed.size() / 2)), "damaged, cut short"));
  EXPECT_TRUE(Says(ListRefusal("<roster>\n<forces>\n<force"), "list:3: this roster is damaged"));
  EXPECT_TRUE(Says(ListRefusal("<catalogue/>"), "not a roster"));
  EXPECT_TRUE(Says(ListRefusal(Zipped("[Content_Types].xml", "<a/>")), "Save the sheet as CSV"));
  EXPECT_TRUE(Says(ListRefusal(Zipped("a.ros", std::string(limit::kRosterBytes + 1, ' '))),
                   "unpacks to more than 16 MB"));
  EXPECT_TRUE(Says(ListRefusal(Repeated("<a>", limit::kRosterTags + 1)), "tags and attributes"));
  EXPECT_TRUE(Says(ListRefusal("<roster>" + Repeated("<forces><force>", 40) +
                               Repeated("</force></forces>", 40) + "</roster>"),
                   "nested more than 32"));
}

}  // namespace
}  // namespace umpire::record
