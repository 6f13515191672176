// A game and every step taken in it. Steps are only ever added: a correction is one more.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "rules/game/model/action.h"
#include "rules/game/model/dice.h"
#include "rules/game/model/game.h"
#include "rules/game/model/state.h"
#include "rules/rulings/ruling.h"

namespace umpire {

struct Appended {
  Ruling ruling;
  // Earlier steps that still stand and whose rulings are now different, in play order.
  std::vector<StepNumber> changed;
};

// Steps are numbered from 1 as they are appended; step 0 is the ruling on the game. An `insert`
// is itself the inserted action's number. A changed step keeps its number and its place. `undo`
// takes back the last step that is neither an undo nor undone, corrections included.
//
// A reference that it returns lasts until the next Append or ReplaceGame. Const calls may run on
// several threads at once. A number past LastStep() throws std::out_of_range.
class History {
 public:
  explicit History(Game game);
  History(const History& other);
  History(History&& other) noexcept;
  History& operator=(const History& other);
  History& operator=(History&& other) noexcept;
  ~History();

  // Rolls the dice that the step needs and lacks, judges it, and keeps it. Throws InputError for
  // a step that makes no sense, and is then unchanged; the caller adds the file and the line.
  // Appending the stored steps to a new History gives the same rulings, and rolls nothing.
  Appended Append(Step step, const DiceSource& dice);

  // The ruling that the action would get now, with any missing die taken as a 1. Throws as above.
  [[nodiscard]] Ruling Preview(const Action& action) const;

  // Takes a game that differs only in what the rules do not count: entry points' places, markers,
  // seats, names. Steps already taken keep the game that they were taken in, even when they are
  // judged again, so a replay must call this at the same point. Throws InputError if a list has
  // changed length.
  void ReplaceGame(Game game);

  [[nodiscard]] const Game& GetGame() const;
  [[nodiscard]] StepNumber LastStep() const;

  // As stored, with its dice. There is none for step 0.
  [[nodiscard]] const Step& StepAt(StepNumber step) const;
  // The action that the step now holds, after any `change`. Null for step 0, and for a correction
  // other than `insert`.
  [[nodiscard]] const Action* ActionAt(StepNumber step) const;

  // As it was last judged, and as it was first given.
  [[nodiscard]] const Ruling& RulingAt(StepNumber step) const;
  [[nodiscard]] const Ruling& OriginalRulingAt(StepNumber step) const;

  // False once it has been undone or struck out.
  [[nodiscard]] bool Stands(StepNumber step) const;
  // The steps that hold an action and still stand, in the order of play.
  [[nodiscard]] const std::vector<StepNumber>& PlayOrder() const;
  // The step that `undo` would take back.
  [[nodiscard]] std::optional<StepNumber> NextToUndo() const;

  [[nodiscard]] const MatchState& State() const;
  // The state that goes with RulingAt: after that step in the play as it has been corrected.
  [[nodiscard]] MatchState CorrectedStateAfter(StepNumber step) const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace umpire
