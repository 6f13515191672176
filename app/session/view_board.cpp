#include "app/session/view_board.h"

#include <algorithm>

namespace umpire::app {

std::shared_ptr<const overlay::SessionView> ViewBoard::View() const {
  const std::scoped_lock lock(mutex_);
  return view_;
}

void ViewBoard::Post(const std::function<void(overlay::SessionView&)>& change) {
  {
    const std::scoped_lock lock(mutex_);
    auto next = std::make_shared<overlay::SessionView>(*view_);
    change(*next);
    view_ = std::move(next);
  }
  if (wake_) wake_();
}

void ViewBoard::Tell(const std::string& text, bool is_error) {
  Post([&](overlay::SessionView& view) {
    if (std::ranges::count(view.messages, text, &overlay::Message::text) == 0) {
      view.messages.push_back({.id = ++messages_told_, .is_error = is_error, .text = text});
    }
  });
}

void ViewBoard::Untell(const std::string& text) {
  Post([&](overlay::SessionView& view) {
    std::erase_if(view.messages, [&](const auto& message) { return message.text == text; });
  });
}

}  // namespace umpire::app
