#include "session/setup/edit/edit_history.h"

#include <utility>

#include "session/setup/edit/march_edits.h"

namespace umpire::session {

void EditHistory::Change(Game game) {
  current_ = game == *committed_ ? committed_ : std::make_shared<const Game>(std::move(game));
}

void EditHistory::Commit() {
  constexpr std::size_t kMostSteps = 200;
  if (current_ == committed_) return;
  if (current_->entry_points != committed_->entry_points || current_->sides != committed_->sides) {
    Game game = *current_;
    RefitMarch(game);
    Change(std::move(game));
  }
  past_.push_back(std::exchange(committed_, current_));
  if (past_.size() > kMostSteps) past_.pop_front();
  undone_.clear();
}

void EditHistory::Step(std::deque<Version>& from, std::deque<Version>& to) {
  Commit();
  if (from.empty()) return;
  current_ = from.back();
  from.pop_back();
  to.push_back(std::exchange(committed_, current_));
}

}  // namespace umpire::session
