#include "session/setup/edit/edit_history.h"

#include <utility>

#include "session/setup/edit/march_edits.h"

namespace umpire::session {

void Draft::Settle() {
  constexpr std::size_t kMostSteps = 200;
  if (game == settled_) return;
  if (game.entry_points != settled_.entry_points || game.sides != settled_.sides) RefitMarch(game);
  past_.push_back(std::exchange(settled_, game));
  if (past_.size() > kMostSteps) past_.pop_front();
  undone_.clear();
  ++version_;
}

void Draft::Undo() { Swap(past_, undone_); }

void Draft::Redo() { Swap(undone_, past_); }

void Draft::Swap(std::deque<Game>& from, std::deque<Game>& to) {
  Settle();
  if (from.empty()) return;
  game = std::move(from.back());
  from.pop_back();
  to.push_back(std::exchange(settled_, game));
  ++version_;
}

}  // namespace umpire::session
