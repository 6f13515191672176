#pragma once

#include <deque>

#include "rules/game/model/game.h"

namespace umpire::session {

// A game that is being edited. Change `game` freely; whatever changes between two calls of Settle
// is one step to undo.
class Draft {
 public:
  explicit Draft(const Game& first) : game(first), settled_(first) {}

  // Also fits a standard march board to the sides and entry points as they now are.
  void Settle();
  [[nodiscard]] const Game& Settled() const { return settled_; }
  // Goes up whenever Settled() changes.
  [[nodiscard]] std::size_t Version() const { return version_; }

  [[nodiscard]] bool CanUndo() const { return !past_.empty() || game != settled_; }
  [[nodiscard]] bool CanRedo() const { return !undone_.empty(); }
  void Undo();
  void Redo();

  Game game;

 private:
  void Swap(std::deque<Game>& from, std::deque<Game>& to);

  Game settled_;
  std::deque<Game> past_, undone_;
  std::size_t version_ = 1;
};

}  // namespace umpire::session
