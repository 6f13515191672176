#include "record/report/play_by_round.h"

#include "record/words.h"

namespace umpire::record {

PlayByRound GroupByRound(const History& history) {
  const Game& game = history.GetGame();
  PlayByRound play{.rounds = {RoundOfPlay{.end = history.CorrectedStateAfter(0)}}};
  play.removed_in_round.resize(game.units.size());
  for (const StepNumber step : history.PlayOrder()) {
    const MatchState& before = play.rounds.back().end;
    MatchState after = history.CorrectedStateAfter(step);
    const PlayedStep played{&history.RulingAt(step), history.ActionAt(step),
                            // Under a rule set, a move may open the round that it belongs to.
                            history.RulingAt(step).unit ? after.round : before.round, before.phase,
                            before.owed, after.owed};
    for (const UnitId unit : game.units.Ids()) {
      if (before.units[unit].status != UnitStatus::kRemoved) {
        play.removed_in_round[unit] = before.round;
      }
    }
    if (played.round != play.rounds.back().number) {
      play.rounds.push_back({.number = played.round});
    }
    play.rounds.back().steps.push_back(played);
    play.rounds.back().end = std::move(after);
    play.steps.push_back(played);
  }
  return play;
}

bool IsDisputed(const Ruling& ruling) {
  return ruling.verdict != Verdict::kLegal || ruling.overruled.has_value();
}

const char* ColourOf(const Game& game, Owner owner) {
  if (const auto* neutral = std::get_if<NeutralId>(&owner)) {
    return neutral->index == 0 ? "violet" : "teal";
  }
  const bool red_is_first = NameKey(game.sides.front().name).starts_with("red") ||
                            NameKey(game.sides.back().name).starts_with("blue");
  return (std::get<SideId>(owner).index == 0) == red_is_first ? "red" : "blue";
}

}  // namespace umpire::record
