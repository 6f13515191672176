#pragma once

#include <deque>
#include <memory>

#include "rules/game/model/game.h"

namespace umpire::session {

// A game that is being edited, with undo and redo. Whatever changes between two commits is one step
// to undo. Each version is immutable, so its address tells it from the others.
class EditHistory {
 public:
  using Version = std::shared_ptr<const Game>;

  explicit EditHistory(const Game& first)
      : current_(std::make_shared<const Game>(first)), committed_(current_) {}

  [[nodiscard]] const Version& Current() const { return current_; }
  [[nodiscard]] const Version& Committed() const { return committed_; }

  void Change(Game game);
  // Also fits a standard march board to the sides and entry points as they now are.
  void Commit();

  [[nodiscard]] bool CanUndo() const { return !past_.empty() || current_ != committed_; }
  [[nodiscard]] bool CanRedo() const { return !undone_.empty(); }
  void Undo() { Step(past_, undone_); }
  void Redo() { Step(undone_, past_); }

 private:
  void Step(std::deque<Version>& from, std::deque<Version>& to);

  Version current_, committed_;
  std::deque<Version> past_, undone_;
};

}  // namespace umpire::session
