#include "record/actions_file.h"

#include <set>

#include "tests/record/fixtures.h"
#include "tests/record/saved_forms.h"

namespace umpire::record {
namespace {

std::string AsStored(const std::string& actions) {
  static const Game kGame = GameWithEveryKey();
  std::string text;
  for (const StepWithLine& typed : ParseActions(actions, "a", kGame))
    text += "- " + StepToText(typed.step, kGame) + "\n";
  return text;
}

TEST(ActionsFile, GivesAStepItsValuesAndItsLine) {
  const std::vector<StepWithLine> steps =
      ParseActions(TestData("actions.yaml"), "a", GameWithEveryKey());
  const auto& [step, line] = steps.at(8);
  EXPECT_EQ(line, 10);
  EXPECT_EQ(step.time, 12.5_s);
  EXPECT_EQ(step.origin, Origin::kCamera);
  const auto& move = std::get<action::Move>(std::get<Action>(step.command));
  EXPECT_EQ(move.placement, (Placement{.at = {490_mm, 600_mm}}));
  EXPECT_TRUE(move.via && move.via->empty());
  const auto& place = std::get<action::Place>(std::get<Action>(steps.at(2).step.command));
  EXPECT_EQ(place.placement.assumed, std::vector<std::size_t>{1});
}

// stored-actions.yaml is what matches hold, so it may gain lines but must never change them.
TEST(ActionsFile, EveryFieldOfEveryKindIsStoredAndReadBack) {
  EXPECT_EQ(AsStored(TestData("actions.yaml")), TestData("stored-actions.yaml"));
  EXPECT_EQ(AsStored(TestData("stored-actions.yaml")), TestData("stored-actions.yaml"));
  std::set<std::string_view> kinds;
  for (const StepWithLine& typed :
       ParseActions(TestData("actions.yaml"), "a", GameWithEveryKey())) {
    kinds.insert(NameOf(typed.step.command));
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<Action> + std::variant_size_v<Command> - 1);
}

TEST(ActionsFile, StoresMeasurementsAndFreeTextExactly) {
  const Game game = GameWithEveryKey();
  const Placement placement{{{0.1 + 0.2}, {-1e-7}}, Degrees{1000.0 / 3}};
  const Step moved =
      ParseStep(StepToText({action::Move{.placement = placement}, Seconds{123.456}}, game), game);
  EXPECT_EQ(std::get<action::Move>(std::get<Action>(moved.command)).placement, placement);
  EXPECT_EQ(moved.time, 123.456_s);

  const std::string reason = " two\nlines,\t\"quoted\"\u00A0\u3000\u200B\uFEFF🐎#\\ \x1B ";
  const std::string text = StepToText({correction::Overrule{.reason = reason}}, game);
  EXPECT_EQ(text.find('\n'), std::string::npos);
  EXPECT_EQ(std::get<correction::Overrule>(ParseStep(text, game).command).reason, reason);
}

TEST(ActionsFile, ReadsTheSameHoweverItWasSaved) {
  for (const auto& [form, bytes] : SavedForms(TestData("actions.yaml"))) {
    EXPECT_EQ(AsStored(bytes), TestData("stored-actions.yaml")) << form;
  }
}

TEST(ActionsFile, ReadsTheSameHoweverItWasTyped) {
  const std::pair<const char*, const char*> cases[] = {
      {"- START\n- next:\n- End: true\n- \n- Undo: {}", "[start, next, end, undo]"},
      {"- {time: 1:15, pass: }\n- {time: 3, pass: true}",
       "[{pass: {}, time: 75}, {pass: {}, time: 3}]"},
      {"- pass: red", "- pass: {to: Red}"},
      {"- Neutral Entry\n- march", "- neutral_entry: {}\n- march: {}"},
      {"- remove: {units: JÄGERS}", "- remove: {units: [Jägers]}"},
      {"- Move: {Unit: guns, To: [12,5 cm, 1 1/2\"], Facing: East}",
       "- move: {unit: Guns, to: [125, 38.1], facing: 90}"},
      {"- insert: {before: 1, action: pass}", "- insert: {before: 1, action: {pass: {}}}"},
      {R"([{"remove": {"units": ["J\u00e4gers"]}}, "end"])", "- remove: {unit: Jägers}\n- end"}};
  for (const auto& [typed, clean] : cases) EXPECT_EQ(AsStored(typed), AsStored(clean));
  EXPECT_EQ(AsStored("[]"), "");
}

TEST(ActionsFile, OneSlipIsOneFault) {
  const std::pair<const char*, const char*> cases[] = {
      {"- strat", "a:2: 'strat' is not known. Did you mean 'start'?"},
      {"- mvoe: {unit: Guns, to: [1, 2]}", "a:2: there is no key 'mvoe'. Did you mean 'move'?"},
      {"- move: {unit: Husars, to: [1, 2]}", "Did you mean 'Hussars'?"},

      {"- move: {unit: Guns}", "'to' or 'bases' is missing"},
      {"- move: {unit: Guns, to: [1, 2], via: [3, 4]}", "this needs a list of points"},
      {"- move: {unit: Guns, bases: [{at: [1, 2], facing: 0}, {at: [1, 2], facing: 0}]}",
       "places 2 bases"},
      {"- strike", "a:2: strike: 'step' is missing"},
      {"- {start: , end: }", "has both 'start' and 'end'"},
      {"- {time: 3}", "has no action"},
      {"- next: false", "takes no value"},
      {"- neutral_entry: {die: 7}", "from 1 to 6"},
      {"- remove: {unit: 1st Foot, bases: [0]}", "from 1 to 2"},
      {"- remove: {unit: 1st Foot, bases: []}", "this is empty"},
      {"- remove: {units: [Guns, Hussars], bases: [1]}", "only one unit"},
      {"- retire: {side: Red, units: [Guns, guns]}", "named twice"},
      {"- march: {dice: {Blue vna: 3}}", "Did you mean 'Blue van'?"},
      {"- insert: {before: 1, action: {}}", "this needs one action"},
      {"- argue:\n    player: Red\n    text: \"They run\n- end\n", "a:4: a quote"}};
  for (const auto& [item, message] : cases) {
    const std::string text = std::string("- start\n") + item;
    EXPECT_TRUE(IsOneFault(Refusal([&] { AsStored(text); }), message)) << item;
  }
  EXPECT_TRUE(Says(Refusal([] { AsStored(""); }), "this file is empty"));
  EXPECT_TRUE(Says(Refusal([] { AsStored("table: {}"); }), "not a list of actions"));
}

}  // namespace
}  // namespace umpire::record
