#include "session/view/state_store.h"

#include <algorithm>

namespace umpire::session {

std::shared_ptr<const SessionView> StateStore::View() const {
  const std::scoped_lock lock(mutex_);
  return view_;
}

void StateStore::Update(const std::function<void(SessionView&)>& change) {
  {
    const std::scoped_lock lock(mutex_);
    auto next = std::make_shared<SessionView>(*view_);
    change(*next);
    view_ = std::move(next);
  }
  if (wake_) wake_();
}

void StateStore::ShowMessage(const std::string& text, bool is_error) {
  Update([&](SessionView& view) {
    if (std::ranges::count(view.messages, text, &Message::text) == 0) {
      view.messages.push_back({.id = ++messages_told_, .is_error = is_error, .text = text});
    }
  });
}

void StateStore::ClearMessage(const std::string& text) {
  Update([&](SessionView& view) {
    std::erase_if(view.messages, [&](const auto& message) { return message.text == text; });
  });
}

}  // namespace umpire::session
