// Finds the camera, notices when it is knocked, and finds it again.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vision/markers/marker_reader.h"
#include "vision/sources/frame.h"
#include "vision/tracking/notices.h"
#include "vision/tracking/observer/background_model.h"

namespace umpire::vision {

class CameraPoseMonitor {
 public:
  // All three must outlive it.
  CameraPoseMonitor(const TableModel& model, const MarkerReader& reader, Notices& notices,
                    const std::optional<calibration::Lens>& lens)
      : model_(model), reader_(reader), notices_(notices), lens_(lens) {}

  struct Change {
    Millimetres slack;  // How far a piece that has not moved may now seem to have.
  };

  // Checks the anchors in this frame. Returns a change if there is a new camera.
  [[nodiscard]] std::optional<Change> Check(const Frame& frame, const BackgroundModel& scene);

  // Takes note of any anchors among what a search has found.
  void Offer(std::span<const Sighting> sightings);

  // From now on the lens is kept when the camera moves. Until then it may have been fitted to a
  // camera that was still being aimed.
  void Confirm();

  // Whether the last frame showed the camera to be where Fitted() says.
  [[nodiscard]] bool IsTrusted() const { return trusted_; }
  [[nodiscard]] const calibration::FittedCamera& Fitted() const { return fitted_.value(); }
  [[nodiscard]] const std::shared_ptr<const calibration::Camera>& Shared() const { return shared_; }
  [[nodiscard]] Seconds Since() const { return since_; }
  [[nodiscard]] const std::string& Trouble() const { return trouble_; }
  [[nodiscard]] bool NeedsFrames(const BackgroundModel& scene) const;

 private:
  struct WatchedAnchor {
    enum class State { kSteady, kShifted, kUnread };
    Sighting usual;
    Sighting latest;
    State state = State::kSteady;
    Seconds read_at, state_since;
  };

  void ReadAnchors(const Frame& frame, const BackgroundModel& scene);
  [[nodiscard]] int Count(WatchedAnchor::State state) const;
  void AcceptShiftedAnchors(Seconds now, Seconds after);
  [[nodiscard]] bool IsTimeToTry(Seconds now, const BackgroundModel& scene) const;
  [[nodiscard]] std::optional<Change> Refit(const Frame& frame);
  [[nodiscard]] std::optional<Change> SurveyAnew(const Frame& frame);
  void Adopt(const Frame& frame, calibration::FittedCamera fitted);

  const TableModel& model_;
  const MarkerReader& reader_;
  Notices& notices_;
  std::optional<calibration::Lens> lens_;

  std::optional<calibration::FittedCamera> fitted_;
  std::shared_ptr<const calibration::Camera> shared_;
  std::vector<WatchedAnchor> anchors_;
  std::vector<MarkerId> known_anchors_;  // All that have been seen, whether in the fit or not.
  std::vector<std::string> survey_warnings_;
  Seconds since_;
  std::optional<Seconds> tried_at_, doubted_since_;
  bool trusted_ = false, confirmed_ = false, has_new_anchor_ = false;
  std::string trouble_ = "Waiting for a first still view of the anchors.";
};

}  // namespace umpire::vision
