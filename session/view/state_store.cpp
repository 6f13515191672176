#include "session/view/state_store.h"

#include <algorithm>

namespace umpire::session {

std::shared_ptr<const SessionState> StateStore::Get() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

void StateStore::WaitForChange(const std::shared_ptr<const SessionState>& known,
                               const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop, [&] { return state_ != known; });
}

void StateStore::Update(const std::function<void(SessionState&)>& change) {
  {
    const std::scoped_lock lock(mutex_);
    auto next = std::make_shared<SessionState>(*state_);
    change(*next);
    state_ = std::move(next);
  }
  Announce();
}

std::size_t StateStore::WaitForNews(std::size_t seen, const std::stop_token& stop,
                                    Seconds patience) const {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, stop, std::chrono::duration<double>(patience.value),
                    [&] { return announcements_ != seen; });
  return announcements_;
}

void StateStore::Announce() const {
  {
    const std::scoped_lock lock(mutex_);
    ++announcements_;
  }
  changed_.notify_all();
  if (on_change_) on_change_();
}

void StateStore::ShowMessage(Message message) {
  Update([&](SessionState& state) {
    const auto is_same = [&](const Message& shown) {
      return shown.text == message.text && shown.only_for == message.only_for;
    };
    if (std::ranges::any_of(state.messages, is_same)) return;
    message.id = ++messages_shown_;
    state.messages.push_back(std::move(message));
  });
}

void StateStore::ClearMessage(const std::string& text) {
  Update([&](SessionState& state) {
    std::erase_if(state.messages, [&](const Message& message) { return message.text == text; });
  });
}

}  // namespace umpire::session
