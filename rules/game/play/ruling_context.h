// One action being judged. Each type of action has a Judge, which adds the findings, and then
// changes the state.
#pragma once

#include "rules/game/model/action.h"
#include "rules/game/model/state.h"
#include "rules/game/queries/command.h"
#include "rules/game/queries/placement.h"
#include "rules/vocabulary/words.h"

namespace umpire::play {

struct RulingContext {
  const Game& game;
  MatchState& state;
  Ruling& ruling;
  std::optional<Verdict> imposed;  // By an overrule.
  bool unsure = false;             // It is close even with no finding in doubt.

  Finding& Fault(Rule rule, std::string text, std::optional<Subject> with = std::nullopt);
  Finding& Note(Rule rule, std::string text, std::optional<Subject> with = std::nullopt);

  // Records the die and gives its face. Throws InputError unless that is from 1 to 6.
  int UseDie(const std::optional<Die>& die, std::string purpose);

  [[nodiscard]] Verdict OwnVerdict() const;
  // Gives the ruling its verdict, and sets aside the findings that house rules waive.
  void Conclude();
  [[nodiscard]] Verdict FinalVerdict() const { return imposed.value_or(OwnVerdict()); }
  [[nodiscard]] bool Allowed() const { return FinalVerdict() != Verdict::kIllegal; }

  // Gives whether the action is illegal, and if so sums it up as having changed nothing.
  bool SummariseIfIllegal(std::string_view attempt);

  [[nodiscard]] const std::string& Name(UnitId id) const { return game.units[id].name; }
  [[nodiscard]] const std::string& Name(SideId id) const { return game.sides[id].name; }
  [[nodiscard]] const std::string& Name(PlayerId id) const { return game.players[id].name; }
  [[nodiscard]] const std::string& Name(NeutralId id) const { return game.neutrals[id].name; }
  [[nodiscard]] const std::string& Name(EntryId id) const { return game.entry_points[id].name; }
};

// In the order given, with each unit once.
[[nodiscard]] std::vector<UnitId> Distinct(const std::vector<UnitId>& units);

}  // namespace umpire::play
