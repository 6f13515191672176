#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "session/session.h"

namespace umpire::session {

// Holds the newest view. Any thread may read it, or post a changed copy.
class StateStore {
 public:
  explicit StateStore(Wake wake) : wake_(std::move(wake)) {}

  [[nodiscard]] std::shared_ptr<const SessionView> View() const;

  // The window may be waiting while `change` runs, so it must only assign.
  void Update(const std::function<void(SessionView&)>& change);

  // Shows a message, unless the same is showing already.
  void ShowMessage(const std::string& text, bool is_error);
  void ClearMessage(const std::string& text);

 private:
  Wake wake_;
  mutable std::mutex mutex_;
  std::shared_ptr<const SessionView> view_ = std::make_shared<SessionView>();
  std::size_t messages_told_ = 0;
};

}  // namespace umpire::session
