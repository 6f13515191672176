#include "record/report/chronicle.h"

#include "record/words.h"

namespace umpire::record {

Chronicle ChronicleOf(const History& history) {
  const Game& game = history.GetGame();
  Chronicle chronicle{.rounds = {RoundOfPlay{.end = history.CorrectedStateAfter(0)}}};
  chronicle.removed_in_round.resize(game.units.size());
  for (const StepNumber step : history.PlayOrder()) {
    const MatchState& before = chronicle.rounds.back().end;
    MatchState after = history.CorrectedStateAfter(step);
    const Happening happening{&history.RulingAt(step),
                              history.ActionAt(step),
                              before.round,
                              before.phase,
                              before.owed,
                              after.owed};
    for (const UnitId unit : game.units.Ids()) {
      if (before.units[unit].status != UnitStatus::kRemoved) {
        chronicle.removed_in_round[unit] = before.round;
      }
    }
    if (happening.round != chronicle.rounds.back().number) {
      chronicle.rounds.push_back({.number = happening.round});
    }
    chronicle.rounds.back().happenings.push_back(happening);
    chronicle.rounds.back().end = std::move(after);
    chronicle.happenings.push_back(happening);
  }
  return chronicle;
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
