#pragma once

#include "record/actions_file.h"
#include "record/match.h"
#include "record/ruling_lines.h"
#include "rules/history/history.h"

namespace umpire::record {

// Judges the text of an actions file, and returns the steps as a match keeps them.
inline std::vector<StepToKeep> Play(History& history, const std::string& actions) {
  std::vector<StepToKeep> steps;
  for (const StepWithLine& typed : ParseActions(actions, "actions", history.GetGame())) {
    const Appended appended = history.Append(typed.step, SeededDice(history.LastStep()));
    steps.push_back({history.LastStep(), history.StepAt(history.LastStep()),
                     LatestRulingJson(history, appended.changed)});
  }
  return steps;
}

}  // namespace umpire::record
