#include "rules/history/history.h"

#include <gtest/gtest.h>

#include <set>

#include "record/actions_file.h"
#include "record/game_file.h"
#include "rules/vocabulary/input_error.h"
#include "tests/rules/battlefield.h"
#include "tests/support/paths.h"

namespace umpire::test {
namespace {

using Steps = std::vector<StepNumber>;

class Corrections : public testing::Test {
 protected:
  Corrections() {
    Do("place: {unit: Foot, at: [500, 100], facing: 0}");
    Do("place: {unit: Horse, at: [500, 1100], facing: 180}");
    Do("start");
  }

  Appended Do(const std::string& action) {
    return history.Append(record::ParseActions("- " + action, "test", history.GetGame()).at(0).step,
                          dice);
  }

  History history{record::ParseGame(R"(
table: {size: [1800, 1200]}
rules: {critical_distance: 200}
units:
  - {name: Foot, side: Blue, bases: [{size: [60, 40]}, {size: [60, 40]}]}
  - {name: Horse, side: Red, base: {diameter: 40}}
)",
                                    "test")};
  DiceSource dice = SeededDice(1);
};

TEST_F(Corrections, AForgottenPassPutInExcusesTheMoveAfterIt) {
  Do("move: {unit: Foot, to: [500, 200]}");
  EXPECT_EQ(Do("move: {unit: Horse, to: [500, 1000]}").ruling.verdict, Verdict::kIllegal);
  const Appended inserted = Do("insert: {before: 5, action: pass}");
  EXPECT_EQ(inserted.ruling.action, "pass");
  EXPECT_EQ(inserted.changed, Steps{5});
  EXPECT_EQ(history.PlayOrder(), (Steps{1, 2, 3, 4, 6, 5}));
  EXPECT_EQ(history.RulingAt(5).verdict, Verdict::kLegal);
  EXPECT_EQ(history.OriginalRulingAt(5).verdict, Verdict::kIllegal);
  EXPECT_EQ(history.CorrectedStateAfter(5).baton, PlayerId{1});
}

TEST_F(Corrections, WorkOnAnEndedMatch) {
  Do("move: {unit: Foot, to: [500, 500]}");
  Do("end");
  EXPECT_EQ(Do("overrule: {step: 4, verdict: legal}").ruling.verdict, Verdict::kLegal);
  EXPECT_EQ(history.RulingAt(4).verdict, Verdict::kLegal);
  Do("undo");
  EXPECT_EQ(history.RulingAt(4).verdict, Verdict::kIllegal);
  Do("change: {step: 4, action: {move: {unit: Foot, to: [500, 200]}}}");
  EXPECT_EQ(history.RulingAt(4).verdict, Verdict::kLegal);
  Do("strike: {step: 4}");
  EXPECT_EQ(history.State().units[UnitId{0}].poses.front().pose.at.y, 100_mm);
  EXPECT_EQ(history.State().phase, Phase::kEnded);
}

TEST_F(Corrections, AChangedPlaceRejudgesTheMoveFromIt) {
  Do("move: {unit: Foot, to: [500, 350]}");
  EXPECT_EQ(
      Do("change: {step: 1, action: {place: {unit: Foot, at: [500, 160], facing: 0}}}").changed,
      (Steps{1, 4}));
  EXPECT_EQ(history.RulingAt(4).length, 190_mm);
  Do("undo");
  EXPECT_EQ(history.RulingAt(4), history.OriginalRulingAt(4));
}

TEST_F(Corrections, AnOverruleKeepsTheEvidenceAndTheLaterPlay) {
  Do("move: {unit: Foot, to: [500, 305]}");
  Do("pass");
  Do("move: {unit: Horse, to: [500, 1000]}");
  EXPECT_EQ(Do("overrule: {step: 4, verdict: legal, reason: Both agreed}").changed, Steps{4});
  EXPECT_EQ(history.RulingAt(4).verdict, Verdict::kLegal);
  EXPECT_EQ(history.RulingAt(4).overruled, (Overruled{Verdict::kIllegal, "Both agreed"}));
  EXPECT_TRUE(FindRule(history.RulingAt(4), Rule::kTooFar));
  EXPECT_EQ(history.State().units[UnitId{1}].poses.front().pose.at.y, 1000_mm);
}

TEST_F(Corrections, AStepThatLosesItsSenseChangesNothing) {
  Do("remove: {unit: Foot, bases: [2]}");
  Do("move: {unit: Foot, bases: [{at: [500, 200], facing: 0}]}");
  EXPECT_EQ(Do("strike: {step: 4}").changed, Steps{5});
  EXPECT_FALSE(history.Stands(4));
  EXPECT_TRUE(FindRule(history.RulingAt(5), Rule::kNotApplicable));
  EXPECT_EQ(history.State(), history.CorrectedStateAfter(3));
}

TEST_F(Corrections, NonsenseIsRefusedAndLeavesNoTrace) {
  const Command nonsense[] = {
      correction::Strike{9},
      correction::Overrule{4},
      correction::Insert{0, action::Pass{}},
      correction::Change{1, action::March{}},
      action::Move{.unit = {0}, .placement = {.bases = {Pose{}}}},
      action::Move{.unit = {0}, .placement = {{{std::nan("")}, 0_mm}}},
      action::Trouble{.chance = {.die = Die{7}}},
      action::Remove{{{0}}, {2}},
      action::NeutralEntry{},
  };
  for (const Command& command : nonsense) {
    EXPECT_THROW(history.Append({command}, dice), InputError) << NameOf(command);
  }
  EXPECT_EQ(history.LastStep(), 3U);
  EXPECT_EQ(history.State(), history.CorrectedStateAfter(3));
}

TEST_F(Corrections, ATrialChangesNothing) {
  EXPECT_EQ(history.Preview(action::Move{{0}, {{500_mm, 350_mm}}}).verdict, Verdict::kIllegal);
  EXPECT_EQ(history.LastStep(), 3U);
}

TEST_F(Corrections, AGameWithOtherUnitsCannotTakeItsPlace) {
  Game game = history.GetGame();
  game.title = "Renamed";
  history.ReplaceGame(game);
  game.units.pop_back();
  EXPECT_THROW(history.ReplaceGame(game), InputError);
  EXPECT_EQ(history.GetGame().title, "Renamed");
}

TEST(SeededDice, AreTheSameOnEveryPlatform) {
  // The C++ standard gives the 10000th number of this engine for this seed.
  const DiceSource dice = SeededDice(5489);
  for (int i = 1; i < 10000; ++i) dice();
  EXPECT_EQ(dice(), static_cast<int>(9981545732273789042ULL % 6) + 1);
}

Game LongMarch() { return record::ReadGame(SourcePath("samples/long-march/game.yaml")); }

TEST(TheLongMarch, UsesEveryActionAndRollsNoDie) {
  History history(LongMarch());
  std::set<std::string_view> used;
  for (const auto& typed :
       record::ReadActions(SourcePath("samples/long-march/actions.yaml"), history.GetGame())) {
    used.insert(NameOf(typed.step.command));
    for (const DieUsed& die : history.Append(typed.step, SeededDice(1)).ruling.dice) {
      EXPECT_FALSE(die.die.by_program) << "line " << typed.line;
    }
  }
  // A game with dice for its neutrals has no treaty, but this one tries for one.
  EXPECT_EQ(used.size(), std::variant_size_v<Action> + std::variant_size_v<Command> - 1);
  EXPECT_EQ(history.State().phase, Phase::kEnded);
}

// Any action at all, sensible or not.
Action WildAction(SeededRandom& random, const Game& game, const MatchState& state) {
  const UnitId unit{random.Below(game.units.size())};
  const UnitId other{random.Below(game.units.size())};
  const EntryId entry{random.Below(game.entry_points.size())};
  const PlayerId player = state.baton.value_or(PlayerId{});
  const UnitPoses& poses = state.units[unit].poses;
  const Placement near{
      random.Near(poses.empty() ? random.On(game.table) : poses.front().pose.at,
                  random.OneIn(3) ? 8_mm : 250_mm),
      random.OneIn(3) ? std::optional(Degrees{random.Between(0, 360)}) : std::nullopt};
  const action::Move move{unit,           near, {}, {random.OneIn(2) ? 1.0 : 0.0}, random.OneIn(2),
                          random.OneIn(9)};
  const std::vector<Action> common{
      move,
      move,
      action::Pass{},
      action::March{},
      action::Start{},
      action::Deploy{unit, near},
      action::Divert{{unit}, entry},
      action::Contest{unit, other, near.at, true},
      action::March{.steer = {{{random.Below(game.march.counters.size())}, entry}}}};
  const std::vector<Action> rare{
      action::Place{unit, near},
      action::Next{},
      action::Arrive{{unit}, entry, 1},
      action::Argue{.player = player, .reveal = {unit}, .remove = {other}},
      action::Trouble{{unit}},
      action::Nominate{{random.Below(game.players.size())}, player, {unit}},
      action::NeutralEntry{},
      action::AlignNeutrals{},
      action::Treaty{},
      action::Melee{unit, other},
      action::Fire{SideId{}, near.at, 60_mm, {{.unit = unit, .bases = {0}}}},
      action::Retire{{}, {unit}},
      action::Remove{{unit}, {0}}};
  return random.OneIn(4) ? rare[random.Below(rare.size())] : common[random.Below(common.size())];
}

Command WildCommand(SeededRandom& random, const History& history) {
  Action action = WildAction(random, history.GetGame(), history.State());
  const Steps& order = history.PlayOrder();
  if (order.size() < 10 || !random.OneIn(8)) return action;
  const StepNumber step = order[order.size() - 1 - random.Below(10)];
  const std::vector<Command> corrections{
      correction::Insert{step, action}, correction::Change{step, action}, correction::Strike{step},
      correction::Overrule{step, static_cast<Verdict>(random.Below(3))}};
  return corrections[random.Below(corrections.size())];
}

void ExpectEveryCounterInAPlaceOfItsOwn(const MatchState& state) {
  std::set<HexId> hexes;
  for (const CounterState& counter : state.counters) {
    EXPECT_TRUE(!counter.hex || hexes.insert(*counter.hex).second);
    EXPECT_TRUE(counter.status != CounterStatus::kOnRoad || counter.hex);
    EXPECT_TRUE(!counter.hex || counter.status == CounterStatus::kOnRoad ||
                counter.status == CounterStatus::kEngaged);
  }
}

TEST(WildPlay, KeepsItsCountersAndUndoesAndReplaysExactly) {
  const Game game = LongMarch();
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    SeededRandom random(seed);
    const DiceSource dice = SeededDice(seed);
    History history(game);
    for (int i = 0; i < 250; ++i) {
      const MatchState before = history.State();
      history.Append({WildCommand(random, history)}, dice);
      ASSERT_EQ(history.State().counters.size(), game.march.counters.size());
      ExpectEveryCounterInAPlaceOfItsOwn(history.State());
      if (!random.OneIn(5)) continue;
      history.Append({correction::Undo{}}, dice);
      ASSERT_TRUE(history.State() == before) << "step " << history.LastStep();
    }
    History replay(game);
    for (StepNumber step = 1; step <= history.LastStep(); ++step) {
      ASSERT_TRUE(replay.Append(history.StepAt(step), nullptr).ruling ==
                  history.OriginalRulingAt(step));
    }
    EXPECT_TRUE(replay.State() == history.State());
  }
}

}  // namespace
}  // namespace umpire::test
