#include "record/limits.h"
#include "tests/record/army_lists.h"
#include "tests/record/saved_forms.h"

namespace umpire::record {
namespace {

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
  EXPECT_EQ(other.bases.at(0), (Base{BaseShape::kRectangle,
                                     60_mm,
                                     40_mm,
                                     {{{30}, {0_mm, -31_mm}}},
                                     {},
                                     0.3_mm,
                                     Mount::kTabBehind}));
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

TEST(Spreadsheet, KeepsInchMarksAndQuotesWithinANameToTheirOwnCell) {
  const ArmyList list =
      Imported("Name,Points,Range\n\"Iron\" Brigade,3,6\"\nThe \"Buffs\",4,\"12\"\"\"");
  EXPECT_EQ(NamesAndPoints(list), "Iron Brigade=3;The \"Buffs\"=4;");
  EXPECT_EQ(list.units.at(0).range, 152.4_mm);
  EXPECT_EQ(list.units.at(1).range, 304.8_mm);
}

TEST(Spreadsheet, QueriesATypeThatIsNearlyAUsualOne) {
  const ArmyList list =
      Imported("Name,Points,Type\nA,1,infantry.\nB,1,Cav.\nC,1,infantry.\nD,1,camelry");
  ASSERT_EQ(list.warnings.size(), 2U);
  EXPECT_TRUE(Says(list.warnings[0], "list:2: the type 'infantry.' is not the same as 'infantry'"));
  EXPECT_TRUE(Says(list.warnings[1], "'cav.' is not the same as 'cavalry'"));
}

TEST(Spreadsheet, InAnotherCodePageIsRefusedUntilThatIsNamed) {
  const std::string polish =
      "Name;Points\r\nU\xB3"
      "ani z \xA3odzi;4\r\n";
  EXPECT_TRUE(Says(ListRefusal(polish), "list:2: cannot tell which alphabet"));
  EXPECT_TRUE(Says(ListRefusal(polish), "--encoding"));
  EXPECT_EQ(NamesAndPoints(Imported(polish, {.encoding = "cp1250"})), "Ułani z Łodzi=4;");
  EXPECT_EQ(NamesAndPoints(Imported("Name\n\x8BR\x95\xBA", {.encoding = "shift_jis"})), "騎兵=1;");
  EXPECT_TRUE(Says(ListRefusal(polish, {.encoding = "polish"}), "no encoding called 'polish'"));
  const ArmyList western = Imported("Name;Points;Base\nSm\xE5lands L\xE9g\xE8re;4;1\xBD\x94");
  EXPECT_EQ(NamesAndPoints(western), "Smålands Légère=4;");
  EXPECT_TRUE(Says(western.warnings.at(0), "list:2: this is read as Windows-1252: 'Smålands"));
}

}  // namespace
}  // namespace umpire::record
