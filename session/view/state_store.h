// What a session's threads know, secrets and all. Views are made from it.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "session/picture.h"
#include "session/view/view.h"

namespace umpire::session {

struct SessionState : SessionStatus {
  std::shared_ptr<const History> history;  // A copy. The pointer changes only when it does.
  std::optional<StepNumber> shown_step;    // In a replay, the last at or before the playhead.
  std::shared_ptr<const Picture> picture;
  // Where the camera last saw each base, which counts nudges that are too small to be moves.
  std::map<BaseRef, SeenBase> seen;
};

// Holds the newest state, which is swapped whole. Any thread may use it.
class StateStore {
 public:
  // `on_change` may be empty.
  explicit StateStore(std::function<void()> on_change) : on_change_(std::move(on_change)) {}

  [[nodiscard]] std::shared_ptr<const SessionState> Get() const;
  // Returns once the state is no longer `known`, or a stop is asked for.
  void WaitForChange(const std::shared_ptr<const SessionState>& known, const std::stop_token& stop);
  // Returns how many announcements there have been, once that is not `seen`, or `patience` is over.
  std::size_t WaitForNews(std::size_t seen, const std::stop_token& stop, Seconds patience) const;

  // A screen may be waiting while `change` runs, so it must only assign.
  void Update(const std::function<void(SessionState&)>& change);
  // Has the screens look again, though the state is as it was.
  void Announce() const;

  // It gives the message its id. One that is showing already is not repeated.
  void ShowMessage(Message message);
  void ClearMessage(const std::string& text);

 private:
  std::function<void()> on_change_;
  mutable std::mutex mutex_;
  mutable std::condition_variable_any changed_;
  mutable std::size_t announcements_ = 1;
  std::shared_ptr<const SessionState> state_ = std::make_shared<SessionState>();
  std::size_t messages_shown_ = 0;
};

}  // namespace umpire::session
