// Keeps each viewer's newest page state ready, for any number of streams to take at their own pace.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "overlay/phones/page_state.h"
#include "overlay/phones/seats.h"
#include "session/session.h"
#include "session/view/announcer.h"

namespace umpire::overlay::phones {

// No stream is ever waited for: one that falls behind gets only the newest state. Any thread may
// use it.
class Broadcast {
 public:
  using State = std::shared_ptr<const std::string>;  // JSON, on one line.

  // Both must outlive it.
  Broadcast(session::Session& running, const Seats& seats);

  // Call it when a seat has changed hands.
  void Publish();
  // The phone's state once that is not `sent`; or null after `patience`, or once this is closed.
  [[nodiscard]] State WaitForState(const std::string& phone, const State& sent, Seconds patience);
  void Close();
  [[nodiscard]] bool IsClosed() const;

 private:
  struct Page {
    std::shared_ptr<const session::Situation> situation;
    std::string game, status;
    PageNews news;
  };
  void PublishFor(const session::View& view, const std::vector<PlayerId>& seats_taken);

  session::Session& session_;
  const Seats& seats_;

  std::mutex publishing_;  // For the three below.
  std::map<session::Viewer, Page> pages_;
  session::Announcer announcer_;
  std::pair<std::size_t, std::string> speech_;

  mutable std::mutex mutex_;
  std::condition_variable published_;
  std::map<session::Viewer, State> states_;
  bool closed_ = false;
  std::jthread thread_;
};

// Seconds on a steady clock.
[[nodiscard]] Seconds SteadyNow();

}  // namespace umpire::overlay::phones
