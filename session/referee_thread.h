// The referee's own thread. It does the judging and the disk work of a session, in the order asked,
// and publishes the outcome once that is on disk.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "session/measuring/ruler_measurement.h"
#include "session/referee.h"
#include "session/request.h"
#include "session/view/state_store.h"

namespace umpire::session {

class RefereeThread {
 public:
  using Job = std::function<void(Referee&)>;

  // `store` must outlive it, and holds the match as it stands when this returns.
  RefereeThread(OpenedMatch opened, StateStore& store,
                std::function<void(const std::string&)> on_ruling);

  // Any thread may call these. What a job throws becomes a message, for `asker` alone if there is
  // one. `now` is the match's clock.
  void Enqueue(Job job, std::optional<Viewer> asker = {});
  void Submit(Viewer by, MatchRequest request, Seconds now);
  void KeepEvidence(Viewer by, RulerEvidence evidence, Seconds now);

  // For a job to call when the camera has seen something.
  void NoteTableChanged() { table_changed_ = true; }

  // Does the jobs that are left, and ends the thread. Throws as Session::Close does.
  void Finish();

 private:
  void Work(const std::stop_token& stop);
  void CommitAndPublish();
  void Publish();
  void PublishBookmarks();
  [[nodiscard]] std::vector<Question> QuestionsToAsk();
  void Handle(Viewer by, const MatchRequest& request, Seconds now);
  void RequireSeen(std::optional<StepNumber> last_step_seen) const;
  void Do(Command command, Seconds now);
  void TakeMarchOrders(Viewer by, const request::GiveMarchOrders& given, Seconds now);
  void KeepPicture(const request::KeepPicture& picture, Seconds now, std::optional<Viewer> tell);
  void Answer(const request::AnswerQuestion& answer, Seconds now);
  void PlaceInstead(Seconds now);
  record::Match& MatchForBookmarks();

  StateStore& store_;
  Referee referee_;
  std::string read_only_because_;
  std::set<std::pair<StepNumber, std::string>> dismissed_;  // Questions, by step and kind.
  std::map<SideId, action::March> march_orders_;            // They wait for the other side's.
  int orders_are_for_turn_ = 0;
  std::string write_error_, write_error_message_;  // While the match cannot be written.
  bool history_changed_ = true, table_changed_ = false;

  std::mutex mutex_;
  std::condition_variable_any enqueued_;
  std::deque<std::pair<Job, std::optional<Viewer>>> jobs_;
  std::jthread thread_;  // Last, so that it has finished its jobs before the rest is destroyed.
};

}  // namespace umpire::session
