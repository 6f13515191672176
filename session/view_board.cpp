#include "session/view_board.h"

#include <algorithm>

namespace umpire::session {

std::shared_ptr<const SessionView> ViewBoard::View() const {
  const std::scoped_lock lock(mutex_);
  return view_;
}

void ViewBoard::Post(const std::function<void(SessionView&)>& change) {
  {
    const std::scoped_lock lock(mutex_);
    auto next = std::make_shared<SessionView>(*view_);
    change(*next);
    view_ = std::move(next);
  }
  if (wake_) wake_();
}

void ViewBoard::Tell(const std::string& text, bool is_error) {
  Post([&](SessionView& view) {
    if (std::ranges::count(view.messages, text, &Message::text) == 0) {
      view.messages.push_back({.id = ++messages_told_, .is_error = is_error, .text = text});
    }
  });
}

void ViewBoard::Untell(const std::string& text) {
  Post([&](SessionView& view) {
    std::erase_if(view.messages, [&](const auto& message) { return message.text == text; });
  });
}

}  // namespace umpire::session
