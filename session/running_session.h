// The one kind of Session: a referee, a clock, and a maker of views for each viewer.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "session/match_clock.h"
#include "session/match_exports.h"
#include "session/referee_thread.h"
#include "session/session.h"
#include "session/view/view_maker.h"

namespace umpire::session {

class RunningSession : public Session {
 public:
  using MakeClock = std::function<std::unique_ptr<MatchClock>(RefereeThread&, StateStore&)>;

  RunningSession(OpenedMatch opened, SessionKind kind, Wake wake,
                 std::function<void(const std::string&)> on_ruling, const MakeClock& make_clock);
  ~RunningSession() override;

  [[nodiscard]] Snapshot SnapshotFor(Viewer viewer) override;
  void Submit(Request request) override;
  [[nodiscard]] View Glance(Viewer viewer, std::optional<StepNumber> step,
                            const std::optional<RulerPins>& ruler) override;
  std::size_t WaitForNews(std::size_t seen, const std::stop_token& stop,
                          Seconds patience) override {
    return store_.WaitForNews(seen, stop, patience);
  }
  void Close() override;

 private:
  ViewMaker& ViewMakerOf(Viewer viewer);
  void KeepEvidence(Viewer by, const RulerPins& pins);
  void EndSitting();

  StateStore store_;
  MatchExports exports_;
  RefereeThread referee_;
  std::unique_ptr<MatchClock> clock_;
  bool ended_ = false;
  std::mutex viewers_mutex_;
  std::map<Viewer, ViewMaker> viewers_;
};

}  // namespace umpire::session
