#include <cstring>

#include "record/limits.h"
#include "tests/record/fixtures.h"
#include "tests/record/saved_forms.h"

namespace umpire::record {
namespace {

TEST(GameFaults, OneSlipIsOneFaultThatNamesItsLine) {
  struct Slip {
    const char *right, *wrong, *message;
  };
  const Slip slips[] = {
      {"critical_distance:", "critcal_distance:", "Did you mean 'critical_distance'?"},
      {"sides:", "sidse:", "there is no key 'sidse'. Did you mean 'sides'?"},
      {"tidy: 5", "Tolerance: 5", "'Tolerance' is given twice, here and on line 18"},
      {"tolerance: 3", "tolerance: -3", "tolerance: -3 mm is negative"},
      {"tolerance: 3", "tolerance: .nan", "is not a finite length"},
      {"tolerance: 3", "tolerance: 1,000", "could mean 1000 or 1.000"},
      {"tolerance: 3", "tolerance: [3]", "this needs a single value"},
      {"tolerance: 3", "tolerance: 200 m", "past the limit of 100 m"},
      {"fortify_after: 2", "fortify_after: 1.5", "Give a whole number"},
      {"sequence: free", "sequence: fre", "Did you mean 'free'?"},
      {"premeasuring: false", "premeasuring: maybe", "neither true nor false"},
      {"size: 6x4 ft", "size: [72, 48]", "too small for a table"},
      {"size: 6x4 ft", "size: [1,5,2]", "this needs two lengths"},
      {"apriltag_36h11", "apriltag_36h12", "Did you mean 'apriltag_36h11'?"},
      {"marker: 21", "marker: 587", "587 is not in the family apriltag_36h11"},
      {"marker: 21", "marker: 60", "60 is already on '1st Foot'"},
      {"baton: 8", "baton: 2", "2 is already on an anchor (line 9)"},
      {"{name: Guns", "{name: HUSSARS", "another unit is called 'Hussars'"},
      {"{name: Guns, side: Red", "{name: Guns, side: Rde", "Did you mean 'Red'?"},
      {"{name: Guns, side: Red", "{name: Guns", "'side' is missing"},
      {"{name: Guns,", "{name: Guns, heavy,", "put that text in quotes"},
      {"{diameter: 40}", "{diameter: 0}", "no size at all"},
      {"{diameter: 40}", "{diameter: 40, size: [1, 2]}", "cannot go together"},
      {"{diameter: 40}", "{diameter:40}", "Put a space after the colon"},
      {"points: 2.5", "points: -2", "is negative"},
      {"player: Blue left", "player: Red", "'Red' does not play for 'Blue'"},
      {"{name: Blue general}", "{name: Blue general, reports_to: Blue left}",
       "loops: Blue general > Blue left > Blue general"},
      {"reports_to: Blue general", "reports_to: Red", "is on the other side"},
      {"first_player: Red", "first_player: Blue general", "cannot have the baton first"},
      {"edge: east", "edge: west", "both sides have the west edge"},
      {"at: [0, 600]", "at: [30, 600]", "must be on an edge of the table"},
      {"at: [0, 600]", "at: [0, 0]", "at a corner"},
      {"South road, marker: 12", "South road", "has no place"},
      {"[1500, 100], [1500, 300]", "[1500, 300], [1500, 100]", "this crosses itself"},
      {"[950, 200]", "[950, 100]", "encloses no ground"},
      {"[1300, 900], [1500, 900]", "[1300, 900]", "has no length"},
      {"{cavalry: impassable", "{cavlary: impassable", "Did you mean 'cavalry'?"},
      {"type: artillery", "type: artilery", "Did you mean 'artillery'?"},
      {"r3: back_3", "r4: back_3", "there is no hex on a route called 'r4'"},
      {"[R1, r2, r3]", "[R1, r2, r3, r2]", "comes to 'r2' twice"},
      {"b2: [1, 0]", "b2: [0, 0]", "already has this place"},
      {"start: R1, dummy", "start: B1, dummy", "no start hex of Red called 'B1'"},
      {"[Hussars, Lancers]", "[Hussars, Wagons]", "not on this counter's side"},
      {"[Hussars, Lancers]", "[Hussars, Hussars]", "already in 'Red van'"},
      {"dummy: true", "dummy: true, units: [Guns]", "a dummy holds no units"},
      {"dummy: true", "dummy: false", "holds nothing"},
      {"size: 20}", "size: 20", "a bracket that opens here is not closed"},
      {"  baton: 8", "\tbaton: 8", "indented with a tab"}};
  const std::string text = TestData("game.yaml");
  for (const auto& [right, wrong, message] : slips) {
    SCOPED_TRACE(wrong);
    const std::size_t at = text.find(right);
    ASSERT_NE(at, std::string::npos);
    const std::string refusal =
        GameRefusal(std::string(text).replace(at, std::strlen(right), wrong));
    EXPECT_TRUE(IsOneFault(refusal, message));
    const auto line = 1 + std::ranges::count(text.substr(0, at), '\n');
    EXPECT_TRUE(Says(refusal, "g:" + std::to_string(line) + ": "));
  }
}

TEST(GameFaults, AreAllToldAtOnceInTheOrderOfTheFile) {
  EXPECT_EQ(GameRefusal(R"(units:
  - {name: Foot, side: Bleu, base: {marker: 3, size: [60, -40]}}
tabel: {size: 6x4 ft})"),
            "g:2: side: there is no side or neutral called 'Bleu'. Did you mean 'Blue'?\n"
            "g:2: size: -40 mm is negative. Give a length above 0.\n"
            "g:2: marker: 3 is already on an anchor of the printed kit, which uses 0 to 7, so it "
            "cannot be on 'Foot'. Give each its own marker.\n"
            "g:3: there is no key 'tabel'. Did you mean 'table'?");
}

TEST(GameFaults, OfTheWholeFileSayWhatItShouldBe) {
  const std::string table = "table: {size: 6x4 ft}\n";
  const std::pair<std::string, const char*> cases[] = {
      {"", "this file is empty"},
      {"# nothing\n", "this file is empty"},
      {"- start\n", "this is not a game file"},
      {"title: Ford\n", "'table' is missing"},
      {"table:\n", "'table' is missing"},
      {"table: null\n", "'table' is missing"},
      {"table: {size: NULL}\n", "size"},
      {",", "not valid YAML"},
      {table + "title: \"Ford\ndisplay: in\n", "g:2: a quote"},
      {table + "---\n" + table, "g:3: a second YAML document"},
      {table + "sides: [A, B, C]", "a game has two sides"},
      {table + "neutrals: [{name: A, sector: &s [[0, 0], [9, 0], [9, 9]]}, {name: B, sector: *s}, "
               "{name: C, sector: *s}]",
       "two neutrals at most"},
      {table + "units: &a [*a]", "inside the very value"}};
  for (const auto& [text, message] : cases)
    EXPECT_TRUE(IsOneFault(GameRefusal(text), message)) << text;
}

TEST(GameFaults, NameAFileThatCannotBeRead) {
  const test::Scratch scratch;
  const auto refusal = [](const std::filesystem::path& file) {
    return Refusal([&] { static_cast<void>(ReadGame(file)); });
  };
  EXPECT_TRUE(Says(refusal(scratch / "none.yaml"), "none.yaml: cannot open this game file"));
  EXPECT_TRUE(Says(refusal(scratch.Folder()), "this is a folder"));
  EXPECT_TRUE(Says(refusal(scratch.Write("big", std::string(limit::kFileBytes + 1, '#'))),
                   "larger than 4 MB"));
}

std::string GameOfSize(std::size_t units, std::size_t corners) {
  std::string text = "table: {size: 6x4 ft}\nterrain:\n- name: Bowl\n  outline:\n";
  for (std::size_t i = 0; i < corners; ++i) {
    text += "  - [" + std::to_string(i) + ", " + std::to_string(i * i) + "e-3]\n";
  }
  text += "units:\n";
  for (std::size_t i = 0; i < units; ++i) {
    text += "- {name: U" + std::to_string(i) + ", side: Red, base: {diameter: 25}}\n";
  }
  return text;
}

TEST(GameLimits, AreReachedButNotPassed) {
  const Game game = ParseGame(GameOfSize(limit::kUnits, limit::kOutlineVertices), "g");
  EXPECT_EQ(game.units.size(), limit::kUnits);
  EXPECT_EQ(game.terrain.at(0).points.size(), limit::kOutlineVertices);
  EXPECT_TRUE(IsOneFault(GameRefusal(GameOfSize(limit::kUnits + 1, 3)), "the limit is 2000"));
  EXPECT_TRUE(
      IsOneFault(GameRefusal(GameOfSize(1, limit::kOutlineVertices + 1)), "the limit is 1000"));
}

TEST(GameLimits, StopNestingAliasBombsAndEndlessFaults) {
  EXPECT_TRUE(
      Says(GameRefusal("a: " + Repeated("[", 40) + Repeated("]", 40)), "nested more than 32"));
  EXPECT_TRUE(Says(GameRefusal("a:\n  [" + Repeated("1, ", 100'000) + "]"), "more than 128 KB"));
  std::string bomb = "a0: &a0 [x]\n";
  for (int i = 1; i < 30; ++i) {
    const std::string name = "a" + std::to_string(i);
    bomb +=
        Replaced("N: &N [", "N", name) + Repeated("*a" + std::to_string(i - 1) + ", ", 9) + "]\n";
  }
  EXPECT_TRUE(IsOneFault(GameRefusal(bomb), "more than 400000 values"));
  const std::string many = GameRefusal("table: {size: 6x4 ft}\nunits:\n" + Repeated("- 1\n", 500));
  EXPECT_EQ(std::ranges::count(many, '\n'), static_cast<long>(limit::kFaults));
  EXPECT_TRUE(Says(many, "there may be more faults"));
}

}  // namespace
}  // namespace umpire::record
