#include <random>

#include "app/commands/commands.h"
#include "record/actions_file.h"
#include "record/diagnostics.h"
#include "record/game_file.h"
#include "record/match.h"
#include "record/ruling_lines.h"
#include "rules/history/history.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

std::vector<record::StepToKeep> JudgeActions(const std::string& file, History& history,
                                             const DiceSource& dice) {
  std::vector<record::StepToKeep> judged;
  for (const auto& [step, line] : record::ReadActions(file, history.GetGame(), Warn)) {
    try {
      const Appended appended = history.Append(step, dice);
      judged.push_back({.number = history.LastStep(),
                        .step = history.StepAt(history.LastStep()),
                        .ruling = record::LatestRulingJson(history, appended.changed)});
    } catch (const InputError& error) {
      // What follows would be judged in a state that the writer did not mean.
      record::Diagnostics(file).Stop(line, error.what());
    }
  }
  return judged;
}

void RunJudge(const Arguments& arguments) {
  const std::string& game_file = arguments.One("GAME");
  const std::string typed = record::ReadGameText(game_file, Warn);
  const std::uint64_t seed = arguments.WholeNumber("--seed").value_or(std::random_device()());
  History history(record::ParseGame(typed, game_file, Warn));
  const std::string opening = record::LatestRulingJson(history);
  const auto judged = JudgeActions(arguments.One("ACTIONS"), history, SeededDice(seed));
  if (const auto match = arguments.Optional("--output")) {
    static_cast<void>(record::Match::Create(
        *match,
        {.game = history.GetGame(), .game_as_typed = typed, .seed = seed, .steps = judged}));
  }
  const bool json = arguments.Has("--json");
  record::PrintRuling(opening, json);
  for (const record::StepToKeep& step : judged) record::PrintRuling(step.ruling, json);
}

}  // namespace

Subcommand JudgeCommand() {
  return {.name = "judge",
          .summary = "Rule on typed actions, with no camera",
          .example =
              "umpire judge samples/long-march/game.yaml samples/long-march/actions.yaml -o "
              "battle.match",
          .parameters = {GameParameter(),
                         {.name = "ACTIONS", .help = "The actions file", .required = true},
                         {.name = "-o,--output",
                          .help = "Keep the game as a new match",
                          .value_name = "MATCH"},
                         SeedParameter(),
                         JsonParameter()},
          .run = RunJudge};
}

}  // namespace umpire::app
