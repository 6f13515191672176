#include "session/neutral_die.h"

#include <variant>

#include "rules/vocabulary/input_error.h"

namespace umpire::session {

std::optional<StepNumber> FindNeutralEntryRoll(const History& history) {
  for (const StepNumber step : history.PlayOrder()) {
    const Ruling& ruling = history.RulingAt(step);
    const bool may_roll =
        ruling.action == action::Start::kName || ruling.action == action::NeutralEntry::kName;
    if (may_roll && !ruling.dice.empty() && ruling.verdict != Verdict::kIllegal) return step;
  }
  return std::nullopt;
}

std::optional<Step> StepForNeutralDie(const History& history, int face) {
  const Game& game = history.GetGame();
  if (game.neutrals.empty() || game.rules.neutral_alignment != NeutralAlignment::kDice) {
    throw InputError("--neutral-die: this game has no neutrals that enter by dice. Leave it out.");
  }
  const Die thrown{face};
  const std::optional<StepNumber> roll = FindNeutralEntryRoll(history);
  if (!roll) return Step{.command = action::NeutralEntry{.die = thrown}, .time = 0_s};
  if (history.RulingAt(*roll).dice.front().die == thrown) return std::nullopt;
  Action changed = action::NeutralEntry{.die = thrown};
  if (std::holds_alternative<action::Start>(*history.ActionAt(*roll)))
    changed = action::Start{thrown};
  return Step{.command = correction::Change{*roll, changed},
              .time = history.StepAt(*roll).time.value_or(0_s)};
}

}  // namespace umpire::session
