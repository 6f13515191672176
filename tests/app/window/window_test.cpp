#include "tests/app/window/window_test.h"

#include <fmt/core.h>

#include "record/actions_file.h"
#include "record/game_file.h"
#include "record/ruling_lines.h"
#include "rules/history/history.h"

namespace umpire::test {

void WindowTest::Open(const std::string& command, const std::string& game,
                      const std::string& actions, std::vector<std::string> options,
                      const std::vector<std::string>& environment) {
  {
    History history(record::ParseGame(game, "game.yaml"));
    record::Match match =
        record::Match::Create(MatchFile(), {.game = history.GetGame(), .seed = 7});
    for (const record::StepWithLine& typed :
         record::ParseActions(actions, "actions", history.GetGame())) {
      history.Append(typed.step, [] { return 4; });
      const StepNumber step = history.LastStep();
      match.Append({{step, history.StepAt(step), record::LatestRulingJson(history)}});
    }
  }
  options.insert(options.begin(), {command, MatchFile().string()});
  desk_.Start(options, environment);
  desk_.WaitFor("Phase: ");
}

Ruling WindowTest::Step(const std::function<void()>& act) {
  const StepNumber next = Kept().LastStep() + 1;
  act();
  desk_.WaitFor(fmt::format("Steps: {}.", next));
  return Kept().LoadHistory().RulingAt(next);
}

Ruling WindowTest::StepByKey(const std::string& key) {
  return Step([&] { desk_.Press(key); });
}

Ruling WindowTest::StepByClick(const std::string& label) {
  return Step([&] { desk_.Click(label); });
}

Ruling WindowTest::StepByDrag(TablePoint from, TablePoint to) {
  return Step([&] { desk_.Drag(from, to); });
}

std::string WindowTest::LastStepText() const {
  const record::Match match = Kept();
  return record::StepToText(match.LoadHistory().StepAt(match.LastStep()), match.CurrentGame());
}

}  // namespace umpire::test
