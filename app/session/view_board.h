#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "app/session/session.h"

namespace umpire::app {

// Holds the newest view. Any thread may read it, or post a changed copy.
class ViewBoard {
 public:
  explicit ViewBoard(Wake wake) : wake_(std::move(wake)) {}

  [[nodiscard]] std::shared_ptr<const overlay::SessionView> View() const;

  // The window may be waiting while `change` runs, so it must only assign.
  void Post(const std::function<void(overlay::SessionView&)>& change);

  // Shows a message, unless the same is showing already.
  void Tell(const std::string& text, bool is_error);
  void Untell(const std::string& text);

 private:
  Wake wake_;
  mutable std::mutex mutex_;
  std::shared_ptr<const overlay::SessionView> view_ = std::make_shared<overlay::SessionView>();
  std::size_t messages_told_ = 0;
};

}  // namespace umpire::app
