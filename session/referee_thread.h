// The referee's own thread. It does the judging and the disk work of a session, in the order asked,
// and posts the outcome once that is on disk.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

#include "session/referee.h"
#include "session/view/state_store.h"

namespace umpire::session {

class RefereeThread {
 public:
  using Job = std::function<void(Referee&)>;

  // `store` must outlive the referee_thread, and holds the match as it stands when this returns.
  RefereeThread(OpenedMatch opened, StateStore& store,
                std::function<void(const std::string&)> on_ruling);

  // Any thread may call these. What a job throws becomes a message.
  void Enqueue(Job job);
  // Takes every request that is not about the picture or the playhead. `now` is the match's clock.
  void Submit(Request request, Seconds now);

  // For a job to call when the camera has seen something.
  void PostSightings();

 private:
  void Work(const std::stop_token& stop);
  void CommitAndPost();
  void PostHistory();
  void PostBookmarks();
  void Handle(const Request& request, Seconds now);
  void Answer(const request::AnswerQuestion& answer, Seconds now);
  void PlaceInstead(Seconds now);
  void KeepEvidence(const request::KeepEvidence& evidence, Seconds now);
  record::Match& KeptMatch();

  StateStore& store_;
  Referee referee_;
  std::set<std::pair<StepNumber, Question::Kind>> answered_;
  std::string disk_fault_;  // The message that is showing while the match cannot be written.
  bool history_changed_ = false;

  std::mutex mutex_;
  std::condition_variable_any given_;
  std::deque<Job> jobs_;
  std::jthread thread_;  // Last, so that it has finished its jobs before the rest is destroyed.
};

}  // namespace umpire::session
