#include "rules/game/play/reminders.h"

#include "rules/game/march/counters.h"
#include "rules/game/play/casualties.h"
#include "rules/game/play/neutrals.h"
#include "rules/game/play/ruling_context.h"

namespace umpire {
namespace {

void RemindOfDues(const Game& game, const MatchState& state, std::vector<std::string>& lines) {
  for (const SideId side : game.sides.Ids()) {
    if (state.owed[side] > Points{0}) lines.push_back(play::DebtInWords(game, state, side));
  }
  if (state.neutral_entry_round && state.round >= *state.neutral_entry_round &&
      !state.alignment_rolled) {
    lines.push_back(play::AlignmentDueInWords(game));
  }
  if (state.round > state.marched_in_round && march::AnyOnTheRoad(state)) {
    lines.emplace_back(march::kMarchDueText);
  }
}

}  // namespace

std::vector<std::string> Reminders(const Game& game, const MatchState& state) {
  std::vector<std::string> lines;
  if (state.phase == Phase::kEnded) return lines;
  if (game.rules.set) {
    if (state.phase != Phase::kSetup)
      return {"Dice, combat and line of sight are left to the players."};
    return {game.zones.empty() ? "Place the units, and then start."
                               : "Deploy each unit wholly in its zone, and then start."};
  }
  RemindOfDues(game, state, lines);
  if (state.phase == Phase::kSetup) {
    if (!state.counters.empty() && !state.contact) {
      lines.emplace_back("March the counters until real ones of both sides have arrived.");
    }
    lines.emplace_back(
        "Place the units that begin on the table, and then start. Nothing is judged yet.");
    if (!game.neutrals.empty()) {
      lines.emplace_back("Each neutral should have a commander among its units.");
    }
  } else if (state.phase == Phase::kCommand) {
    lines.emplace_back("This is the only time to confer. Allow a fair time for it.");
    lines.emplace_back("Superiors may hand units to their subordinates.");
  } else if (state.phase == Phase::kArgument) {
    lines.emplace_back("Each player may make one Argument, about any unit.");
    lines.emplace_back("Argue now what any risky move has cost.");
  } else {
    if (PassWouldEndSegment(state)) {
      lines.emplace_back("A pass now, with no unit moved, ends this segment for both sides.");
    }
    lines.emplace_back(HasCommandPhase(game) ? "Explain each move aloud, and do not confer."
                                             : "Explain each move aloud.");
    lines.emplace_back("A move may include a change of formation, mounting or launching.");
  }
  return lines;
}

}  // namespace umpire
