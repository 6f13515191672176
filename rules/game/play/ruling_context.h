// One action being judged. Each kind has a Hear, which lists the findings first and then makes
// the action's changes to the state, if it is to have any.
#pragma once

#include "rules/queries.h"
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
  [[nodiscard]] Verdict FinalVerdict() const { return imposed.value_or(OwnVerdict()); }
  [[nodiscard]] bool Allowed() const { return FinalVerdict() != Verdict::kIllegal; }

  // Gives whether the action is illegal, and if so sums it up as having changed nothing.
  bool Refuses(std::string_view attempt);

  [[nodiscard]] const std::string& Name(UnitId id) const { return game.units[id].name; }
  [[nodiscard]] const std::string& Name(SideId id) const { return game.sides[id].name; }
  [[nodiscard]] const std::string& Name(PlayerId id) const { return game.players[id].name; }
  [[nodiscard]] const std::string& Name(NeutralId id) const { return game.neutrals[id].name; }
  [[nodiscard]] const std::string& Name(EntryId id) const { return game.entry_points[id].name; }
};

constexpr std::string_view kGameOverText = "The game is over: undo its end to go on.";

// These throw InputError for a number that is not finite, or is far beyond any table.
void RequireSane(TablePoint point);
void RequireSane(Millimetres length, std::string_view what);

// In the order given, with each unit once.
[[nodiscard]] std::vector<UnitId> Distinct(const std::vector<UnitId>& units);

// sequence.cpp
void Judge(RulingContext& context, const action::Start& start);
void Judge(RulingContext& context, const action::Pass& pass);
void Judge(RulingContext& context, const action::Next& next);
void Judge(RulingContext& context, const action::End& end);
// The first move or pass ends a command phase.
void LeaveCommandPhase(RulingContext& context);

// command.cpp
void Judge(RulingContext& context, const action::Nominate& nominate);
void CheckCommanders(RulingContext& context);

// arguments.cpp
void Judge(RulingContext& context, const action::Argue& argue);
void Judge(RulingContext& context, const action::Trouble& trouble);

// moves.cpp
void Judge(RulingContext& context, const action::Place& place);
void Judge(RulingContext& context, const action::Move& move);
void Judge(RulingContext& context, const action::Deploy& deploy);
void ShowPoses(Ruling& ruling, UnitId unit, const UnitPoses& poses);

// contest.cpp
void Judge(RulingContext& context, const action::Contest& contest);
void NoteContest(RulingContext& context, UnitId unit);
[[nodiscard]] bool HaltedAtTerrain(const Game& game, const MatchState& state, UnitId unit,
                                   const MoveRecord& move);

// arrivals.cpp
void Judge(RulingContext& context, const action::Arrive& arrive);
void Judge(RulingContext& context, const action::Divert& divert);

// neutrals.cpp
void Judge(RulingContext& context, const action::NeutralEntry& entry);
void Judge(RulingContext& context, const action::AlignNeutrals& align);
void Judge(RulingContext& context, const action::Treaty& treaty);
void Judge(RulingContext& context, const action::Melee& melee);
void CheckNeutralStrength(RulingContext& context);
// Gives the round of entry.
int RollNeutralEntry(RulingContext& context, const std::optional<Die>& die);
// Joins any neutral that was waiting for the baton to be where it now is.
void KeepPromises(RulingContext& context);
[[nodiscard]] bool NeutralsUseDice(const Game& game);
[[nodiscard]] std::string AlignmentDueInWords(const Game& game);

// casualties.cpp
void Judge(RulingContext& context, const action::Fire& fire);
void Judge(RulingContext& context, const action::Retire& retire);
void Judge(RulingContext& context, const action::Remove& remove);
void RemoveUnit(MatchState& state, UnitId unit);
void FaultRemovedUnit(RulingContext& context, UnitId unit);
[[nodiscard]] std::string DebtInWords(const Game& game, const MatchState& state, SideId side);

// ../march/march_turn.cpp
void Judge(RulingContext& context, const action::March& orders);
void CheckCounters(RulingContext& context);

}  // namespace umpire::play
