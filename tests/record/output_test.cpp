// Rulings as JSON, text and CSV, and the battle report.
#include <nlohmann/json.hpp>

#include "record/lists/csv.h"
#include "record/report.h"
#include "record/report/html.h"
#include "tests/record/fixtures.h"
#include "tests/record/played.h"
#include "tests/record/saved_forms.h"

namespace umpire::record {
namespace {

// `foot` names the unit that comes 20 mm too close at step 4.
class Skirmish {
 public:
  explicit Skirmish(const std::string& foot = "Foot", const std::string& more = "")
      : history_(ParseGame(Replaced(kGame, "FOOT", foot), "game")),
        steps_(Play(history_, Replaced(kActions + more, "FOOT", foot))) {}

  [[nodiscard]] const std::string& Line(StepNumber step) const {
    return steps_.at(step - 1).ruling;
  }
  [[nodiscard]] nlohmann::json Parsed(StepNumber step) const {
    return nlohmann::json::parse(Line(step));
  }

  [[nodiscard]] std::string Report(const std::function<void(Match&)>& add = [](Match&) {}) const {
    const test::Scratch scratch;
    Match match = Match::Create(scratch / "m", {history_.GetGame()});
    std::vector<StepToKeep> steps = steps_;
    steps.at(3).picture = "a JPEG!";
    match.Append(steps);
    add(match);
    return BattleReport(match);
  }

 private:
  static constexpr const char* kGame = R"(
title: FOOT
table: {size: [1800, 1200]}
rules: {critical_distance: 200, sequence: free}
neutrals:
  - {name: Eastmark, sector: [[1500, 400], [1800, 400], [1800, 800]]}
  - {name: Westmark, sector: [[0, 400], [300, 400], [0, 800]]}
units:
  - {name: FOOT, side: Blue, points: 5, base: {size: [60, 40]}}
  - {name: Hussars, side: Red, base: {size: [60, 40]}}
  - {name: Militia, side: Eastmark, points: 2, base: {diameter: 40}})";
  static constexpr const char* kActions = R"(
- place: {unit: FOOT, at: [900, 200], facing: -0.001}
- place: {unit: Hussars, at: [900, 600], facing: 180}
- start
- {move: {unit: FOOT, to: [900, 380], facing: 0}, time: 75.5}
)";

  History history_;
  std::vector<StepToKeep> steps_;
};

TEST(RulingJson, HoldsTheActionItsEvidenceAndTheState) {
  const Skirmish skirmish;
  EXPECT_EQ(skirmish.Parsed(1)["facing"], 0);
  const nlohmann::json move = skirmish.Parsed(4);
  const nlohmann::json expected = nlohmann::json::parse(R"({
    "step": 4, "action": "move", "unit": "Foot", "at": [900, 380], "facing": 0, "length_mm": 180,
    "time_s": 75.5, "verdict": "illegal",
    "findings": [{"rule": "critical-distance-stop", "with": "Hussars", "by_mm": 20, "stop_at": [900, 360]}],
    "state": {"round": 1, "phase": "uncontested", "baton": null, "move_cap": null, "contact": false,
              "owed": {"Blue": 0, "Red": 0}, "neutrals": {"Eastmark": null, "Westmark": null}}})")
                                      .flatten();
  for (const auto& [path, value] : expected.items()) {
    EXPECT_EQ(move.at(nlohmann::json::json_pointer(path)), value) << path;
  }
  EXPECT_EQ(move["notes"], nlohmann::json::array());
  EXPECT_EQ(move["state"]["counters"], nlohmann::json::object());
}

TEST(RulingJson, MarksTheProgramsDice) {
  const nlohmann::json dice = Skirmish().Parsed(3)["dice"];
  ASSERT_EQ(dice.size(), 1U);
  EXPECT_EQ(dice[0]["by_program"], true);
}

TEST(RulingJson, OfACorrectionListsTheRulingsThatItChanged) {
  const Skirmish skirmish("Foot",
                          "- change: {step: 2, action: {place: {unit: Hussars, at: [900, 900]}}}");
  const nlohmann::json revised = skirmish.Parsed(5)["revised"];
  ASSERT_EQ(revised.size(), 2U);
  EXPECT_EQ(revised[1]["step"], 4);
  EXPECT_EQ(revised[1]["verdict"], "legal");
  EXPECT_TRUE(Says(RulingText(skirmish.Line(5)), "Step 4 is now legal"));
}

TEST(RulingText, GivesTheStepTimeVerdictAndEachFinding) {
  const std::string text = RulingText(Skirmish().Line(4));
  EXPECT_TRUE(text.starts_with("   4    1:15  ILLEGAL  Foot")) << text;
  EXPECT_TRUE(Says(text.substr(text.find('\n')), "20 mm"));
  EXPECT_TRUE(text.ends_with("[critical-distance-stop]"));
}

TEST(RulingText, LeadsWithTheOneRemedyWhenThereAreSeveralFindings) {
  const Skirmish skirmish("Foot", "- undo\n- move: {unit: FOOT, to: [900, 450], via: []}");
  const nlohmann::json ruling = skirmish.Parsed(6);
  ASSERT_EQ(ruling["findings"].size(), 2U);
  EXPECT_NEAR(ruling["remedy"]["at"][1].get<double>(), 360, 2);
  const std::string remedy = ruling["remedy"]["text"];
  const std::string text = RulingText(skirmish.Line(6));
  EXPECT_LT(text.find("= " + remedy), text.find("! ")) << text;
  EXPECT_TRUE(Says(skirmish.Report(), "<b>" + Html(remedy).Markup()));
}

TEST(RulingText, PassesNothingToATerminalAndRefusesWhatIsNoRuling) {
  EXPECT_EQ(RulingText(R"({"text": "a\u001b[2J\nb"})").find_first_of("\x1B\n"), std::string::npos);
  EXPECT_THROW(static_cast<void>(RulingText("{")), InputError);
  EXPECT_THROW(static_cast<void>(RulingText(Repeated("{\"a\":", 100'000))), InputError);
}

TEST(RulingsCsv, KeepsNamesAsTextAndNumbersAsNumbers) {
  const std::string csv = Replaced(RulingsCsv({Skirmish("'=SUM(1,\"2\");@A1'").Line(4)}), "\r", "");
  Diagnostics diagnostics("csv");
  const Grid rows = ParseCsv(csv, ',', diagnostics);
  const std::vector<GridCell>& header = rows.at(0).cells;
  const std::vector<GridCell>& row = rows.at(1).cells;
  const auto cell = [&](const char* column) {
    return row.at(std::ranges::find(header, column, &GridCell::text) - header.begin()).text;
  };
  EXPECT_EQ(cell("unit"), "'=SUM(1,\"2\"); @A1");
  EXPECT_EQ(cell("y_mm"), "380.0");
  EXPECT_EQ(cell("rules"), "critical-distance-stop");
  for (const GridCell& any : row) EXPECT_NE(any.text.find_first_of("=+-@"), 0U) << any.text;
  EXPECT_EQ(rows.size(), 2U);
}

std::string SectionOfPage(const std::string& page, const std::string& id) {
  const std::size_t start = page.find("<section id=\"" + id + "\"");
  return start == std::string::npos ? ""
                                    : page.substr(start, page.find("</section>", start) - start);
}

TEST(Report, TellsEachPartOfTheBattle) {
  const Skirmish skirmish("Foot", R"(
- overrule: {step: 4, verdict: legal, reason: The cloth slipped}
- fire: {side: Blue, at: [1700, 600], radius: 60, casualties: [Militia]}
- next
- next
- argue: {player: Red, text: The bridge is mined, strength: very_weak, die: 2}
- next
- retire: {side: Blue, units: [Foot]})");
  const std::string page =
      skirmish.Report([](Match& match) { match.AddEvidence({9_s, 4, "The gap", "\x89PNG"}); });
  const std::pair<const char*, const char*> parts[] = {
      {"armies", "Retired in round 2"},
      {"armies", "Lost in round 1"},
      {"rounds", "The table after round 2"},
      {"rounds", "class=\"shaft blue\""},
      {"arguments", "The bridge is mined"},
      {"arguments", "Rated very weak"},
      {"calls", "The cloth slipped"},
      {"calls", "data:image/jpeg;base64,YSBKUEVHIQ=="},
      {"penalties", "+4"},
      {"penalties", "Every penalty was paid"},
      {"corrections", "Step 4 first read"},
      {"kept", "data:image/png;base64,iVBORw=="}};
  for (const auto& [section, part] : parts) EXPECT_TRUE(Says(SectionOfPage(page, section), part));
}

TEST(Report, LeavesOutWhatWasUndone) {
  EXPECT_TRUE(Says(SectionOfPage(Skirmish().Report(), "calls"), "id=\"step-4\""));
  EXPECT_TRUE(
      Says(SectionOfPage(Skirmish("Foot", "- undo").Report(), "calls"), "No call was disputed"));
}

TEST(Report, KeepsPlayersWordsAsTextAndLoadsNothing) {
  const std::string words = "\"><script>{}&amp;";
  const std::string page = Skirmish("'" + words + "'", "- trouble: {units: [FOOT], text: FOOT}")
                               .Report([&](Match& match) {
                                 match.AddBookmark(1_s, words);
                                 match.AddEvidence({1_s, 0, words, words});
                               });
  EXPECT_TRUE(Says(page, "<h1>&#34;&#62;&#60;script&#62;{}&#38;amp;</h1>"));
  for (const char* outside : {"<script", "<link", "://", "url(", "@import"}) {
    EXPECT_EQ(page.find(outside), std::string::npos) << outside;
  }
}

}  // namespace
}  // namespace umpire::record
