#include <fmt/core.h>

#include "record/limits.h"
#include "tests/record/army_lists.h"
#include "tests/record/saved_forms.h"

namespace umpire::record {
namespace {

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
  EXPECT_TRUE(Says(ListRefusal(Zipped({{"a.ros", ""}, {"b.ros", ""}})), "holds 2 rosters"));
  EXPECT_TRUE(Says(ListRefusal(Zipped({{"a.ros", std::string(limit::kRosterBytes + 1, ' ')}})),
                   "unpacks to more than 16 MB"));
  EXPECT_TRUE(Says(ListRefusal(Repeated("<a>", limit::kRosterTags + 1)), "tags and attributes"));
  EXPECT_TRUE(Says(ListRefusal("<roster>" + Repeated("<forces><force>", 40) +
                               Repeated("</force></forces>", 40) + "</roster>"),
                   "nested more than 32"));
}

// "bases x frontage x depth type;" for each unit of a roster with these selections.
std::string Pieces(const std::string& selections) {
  std::ostringstream text;
  const std::string roster = R"({"roster": {"forces": [{"selections": [)" + selections + "]}]}}";
  for (const Unit& unit : Imported(Replaced(roster, "'", "\""), {.base_per_model = true}).units) {
    text << unit.bases.size() << 'x' << unit.bases[0].frontage.value << 'x'
         << unit.bases[0].depth.value << ' ' << unit.type << ';';
  }
  return text.str();
}

std::string Selection(const std::string& name, const std::string& type, int number,
                      const std::string& inner = "", const std::string& more = "") {
  return "{'name': '" + name + "', 'type': '" + type + "', 'number': " + std::to_string(number) +
         ", 'selections': [" + inner + "]" + more + "}";
}

std::string TypeAndBase(const std::string& category, const std::string& base) {
  return ", 'categories': [{'name': '" + category +
         "'}], 'profiles': [{'characteristics': [{'name': 'Base Size', '$text': '" + base + "'}]}]";
}

TEST(Roster, InJsonGivesWhatItsXmlGives) {
  const ImportOptions options{.base_per_model = true};
  for (const auto& [form, bytes] : SavedForms(SampleList("red-host.json"))) {
    EXPECT_EQ(Imported(bytes, options).units, Imported(SampleList("red-host.ros"), options).units)
        << form;
  }
}

TEST(Roster, CountsTheModelsInANameButNotACalibre) {
  const std::pair<std::string, int> cases[] = {
      {Selection("10 Spearmen", "model", 2), 20},   {Selection("2x Drone", "model", 1), 2},
      {Selection("10 Spearmen", "upgrade", 1), 10}, {Selection("3 Spearmen", "unit", 1), 3},
      {Selection("5 Models", "upgrade", 1), 5},     {Selection("25 pdr gun", "model", 2), 2},
      {Selection("2x Javelin", "upgrade", 1), 1},   {Selection("2. Spear song", "upgrade", 1), 1}};
  for (const auto& [inner, bases] : cases) {
    EXPECT_EQ(Pieces(Selection("Spears", "unit", 1, inner)),
              std::to_string(bases) + "x25x25 infantry;")
        << inner;
  }
}

TEST(Roster, PutsRiderAndMountOnOneBaseAndCommandInTheRanks) {
  for (const bool marked : {true, false}) {
    const std::string horses = Selection("Warhorse", marked ? "mount" : "model", 5, "",
                                         TypeAndBase("Heavy Cavalry", "30x60"));
    const std::string riders =
        Selection("Knight", "model", 5, horses, TypeAndBase("Regular Infantry", "25x25"));
    const std::string musician =
        Selection("Musician", "model", 1, "", marked ? ", 'subType': 'crew'" : "");
    EXPECT_EQ(Pieces(Selection("Knights", "unit", 1, fmt::format("{},{}", musician, riders))),
              "5x30x60 cavalry;");
  }
  const std::string crew = Selection("Crew", "model", 3, "", TypeAndBase("Crew", "25x25"));
  EXPECT_EQ(Pieces(Selection("Cannon", "model", 1, crew, TypeAndBase("War Machine", "50x75"))),
            "1x50x75 artillery;");
}

TEST(Roster, GivesADetachmentAUnitOfItsOwn) {
  const std::string archers = Selection("Archers", "unit", 1, Selection("Archer", "model", 5));
  EXPECT_EQ(
      Pieces(Selection("Pikes", "unit", 1, Selection("Pikeman", "model", 20) + "," + archers)),
      "20x25x25 infantry;5x25x25 infantry;");
}

TEST(Roster, LeavesOutWhatASpellSummons) {
  const std::string spell = Selection("Summon", "upgrade", 1, Selection("Portal", "unit", 1));
  EXPECT_EQ(
      Pieces(Selection("Lore", "upgrade", 1, spell) + "," + Selection("Mage", "model", 1, spell)),
      "1x25x25 infantry;");
}

TEST(Roster, InAnotherFormOrBadJsonIsRefusedForWhatItIs) {
  const std::pair<std::string, const char*> cases[] = {
      {"<!DOCTYPE html>\n<html><body><p>Spearmen<br>", "this is a web page"},
      {"<?xml version='1.0'?><HTML></HTML>", "this is a web page"},
      {"{\"roster\":\n{\"forces\": [", "list:2: this roster is damaged"},
      {"{\"name\": \"Host\", \"core\": []}", "not a roster"},
      {"{\"roster\": 1e999}", "far too large"},
      {"{\"roster\": " + Repeated("[", 200) + Repeated("]", 200) + "}", "nested more than"},
      {"{\"roster\": [" + Repeated("1,", limit::kRosterTags) + "1]}", "which is the limit"}};
  for (const auto& [text, message] : cases) EXPECT_TRUE(IsOneFault(ListRefusal(text), message));
}

}  // namespace
}  // namespace umpire::record
