#include "tests/app/window/window_test.h"

namespace umpire::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Forms : public WindowTest {
 protected:
  void Begin(const std::string& action) {
    desk_.Press("a");
    desk_.Click(action);
  }

  std::string Submit() {
    StepByKey("Return");
    return LastStepText();
  }
};

TEST_F(Forms, FireOnANeutralIsPaidForByRetiring) {
  Open("play", kFordGame, kFordOpening);
  desk_.Press("f");
  desk_.ClickAt({1090_mm, 400_mm});
  desk_.Fill("Radius", "wide");
  desk_.Press("Return");
  ASSERT_TRUE(desk_.Shows("Do it")) << "A field that makes no sense must hold the form open.";
  desk_.Fill("Radius", "2 in");
  desk_.Click("Militia");
  desk_.WaitFor("This would be ruled illegal");
  desk_.Screenshot("fire");
  EXPECT_THAT(Submit(), AllOf(HasSubstr("fire"), HasSubstr("50.8"), HasSubstr("Militia")));
  desk_.WaitFor("Penalties: Blue owes 4");

  desk_.Press("i");
  desk_.ClickAt({500_mm, 150_mm});
  EXPECT_THAT(Submit(), AllOf(HasSubstr("retire"), HasSubstr("Foot")));
  desk_.WaitFor("Penalties: None");

  desk_.ClickAt({800_mm, 150_mm});
  desk_.Press("Delete");
  desk_.Click("Base 2");
  Submit();
  EXPECT_EQ(Kept().LoadHistory().State().units[UnitId{1}].poses.size(), 1);

  desk_.ClickAt({800_mm, 150_mm});
  desk_.Press("x");
  desk_.ClickAt({500_mm, 650_mm});
  EXPECT_THAT(Submit(), AllOf(HasSubstr("melee"), HasSubstr("Horse"), HasSubstr("Guard")));
}

TEST_F(Forms, AMoveIsContestedAndAnArgumentRevealsAUnit) {
  Open("play", kFordGame, std::string(kFordOpening) + R"(
- move: {unit: Foot, to: [500, 330]}
- next
- move: {unit: Foot, to: [500, 480]}
)");
  desk_.Press("c");
  desk_.ClickAt({530_mm, 420_mm});
  desk_.Screenshot("contest");
  const Ruling contest = StepByKey("Return");
  EXPECT_EQ(contest.verdict, Verdict::kLegal);
  EXPECT_LT(Distance(contest.pose->at, {500_mm, 420_mm}), 3_mm);

  StepByKey("n");
  desk_.Press("g");
  desk_.Fill("Argues that", "A patrol finds them");
  desk_.Choose("Strength", "Weak, 5+");
  desk_.Click("5");
  desk_.Choose("Reveals", "Scouts");
  desk_.Screenshot("argument");
  const Ruling argued = StepByKey("Return");
  EXPECT_EQ(argued.succeeded, true);
  EXPECT_THAT(LastStepText(), HasSubstr("A patrol finds them"));
  EXPECT_FALSE(Kept().LoadHistory().State().units[UnitId{4}].hidden);

  desk_.Press("o");
  desk_.Fill("Reason", "Too late");
  Submit();
  EXPECT_EQ(Kept().LoadHistory().RulingAt(argued.step).overruled->reason, "Too late");
}

TEST_F(Forms, ThePlayersOwnDieTakesThePlaceOfTheProgramsForTheNeutrals) {
  Open("play", kFordGame, kFordOpening);
  desk_.WaitFor("Neutrals: In round 4");
  desk_.Screenshot("own-die");
  desk_.Click("Use our die");
  desk_.Click("6");
  StepByKey("Return");
  EXPECT_EQ(Kept().LoadHistory().RulingAt(6).dice.at(0).die, (Die{6, false}));
  EXPECT_FALSE(desk_.Shows("Neutrals: In round 4"));
  EXPECT_FALSE(desk_.Shows("Use our die"));
}

TEST_F(Forms, EscapeClosesADropdownAndOnlyThenItsForm) {
  Open("play", kFordGame, kFordOpening);
  desk_.Press("g");
  desk_.Click("Strength");
  desk_.WaitFor("Very weak");
  desk_.Press("Escape");
  EXPECT_FALSE(desk_.Shows("Very weak"));
  EXPECT_TRUE(desk_.Shows("Do it"));
  desk_.Press("Escape");
  EXPECT_FALSE(desk_.Shows("Do it"));
}

TEST_F(Forms, EveryOtherActionHasOne) {
  std::string game = kFordGame;
  game +=
      "sides: [{name: Blue, players: [{name: General}, {name: Colonel, reports_to: General}]},"
      " {name: Red}]\n";
  Open("play", game, "[]");
  desk_.Press("question");
  desk_.WaitFor("Set a waypoint");
  desk_.Screenshot("keys");
  desk_.Press("Escape");
  desk_.Press("a");
  desk_.Screenshot("actions");
  desk_.Press("Escape");

  struct Case {
    std::string title, action;
    bool needs_unit = false;
  };
  const std::vector<Case> cases{
      {"Place", "place"},
      {"Neutrals' round", "neutral_entry"},
      {"Start the battle", "start"},
      {"Nominate", "nominate", true},
      {"Move", "move"},
      {"Arrive", "arrive", true},
      {"Divert", "divert", true},
      {"Deploy", "deploy"},
      {"Trouble Argument", "trouble", true},
      {"Neutrals' sides", "neutral_alignment"},
      {"Treaty", "treaty"},
      {"Pass the baton", "pass"},
      {"Next phase", "next"},
      {"End the game", "end"},
  };
  for (const Case& one : cases) {
    SCOPED_TRACE(one.title);
    Begin(one.title);
    if (one.needs_unit) desk_.Choose("Units", "Reserve");
    if (one.action == "deploy") desk_.Choose("Unit", "Reserve");
    EXPECT_EQ(StepByKey("Return").action, one.action);
  }
  desk_.WaitFor("Phase: Game over");
}

}  // namespace
}  // namespace umpire::test
