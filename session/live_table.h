// Brings what the live cameras see to the referee and the screens.
#pragma once

#include <chrono>
#include <deque>
#include <mutex>

#include "session/camera_thread.h"
#include "session/match_clock.h"
#include "session/referee_thread.h"
#include "session/table_picture.h"
#include "vision/tracking/several/view_joiner.h"

namespace umpire::session {

class LiveTable : public MatchClock {
 public:
  // `referee_thread` and `store` must outlive it. `clock_start` is that of the sources.
  LiveTable(std::vector<WatchedCamera> cameras, const vision::BelievedTable& believed,
            Seconds clock_start, RefereeThread& referee_thread, StateStore& store);
  ~LiveTable() override { StopCameras(); }
  LiveTable(const LiveTable&) = delete;
  LiveTable& operator=(const LiveTable&) = delete;

  [[nodiscard]] Seconds Now() const override;
  std::optional<Seconds> Stop() override;

 private:
  // The latest from one camera.
  struct Latest {
    std::shared_ptr<const vision::Frame> frame;
    std::shared_ptr<const calibration::Camera> pose;
    Seconds pose_since;
    std::string trouble = "Waiting for a picture.";
    std::map<BaseRef, Presence> presence;
    bool is_idle = false, has_ended = false;
  };

  void StopCameras();
  void Take(std::size_t camera, CameraNews news, vision::Tracker& tracker);
  void Join(std::size_t camera, CameraNews& news, vision::Tracker& tracker);
  void Report(std::vector<vision::SeenEvent> events, std::optional<vision::Frame> shown_by,
              Seconds complete_until, const calibration::Relief& relief);
  void Show(bool has_new_frame);
  [[nodiscard]] std::shared_ptr<const Picture> NewPicture();
  [[nodiscard]] std::string Trouble() const;

  RefereeThread& referee_thread_;
  StateStore& store_;
  const TableModel model_;
  const Seconds clock_start_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();

  std::mutex mutex_;  // For all but the threads.
  std::vector<Latest> latest_;
  std::optional<vision::ViewJoiner> joiner_;  // For more than one.
  std::vector<Anchor> landmarks_;
  std::size_t relief_revision_, finished_ = 0;
  TablePicture stitched_{kShownPictureSide};
  std::optional<std::chrono::steady_clock::time_point> last_picture_;

  std::deque<CameraThread> threads_;
};

}  // namespace umpire::session
