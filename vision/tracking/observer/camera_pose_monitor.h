// Finds the camera, keeps it aligned in every frame, finds it again when it is lost, and says why
// when it cannot.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "calibration/lens.h"
#include "calibration/table_fit/table_fit.h"
#include "vision/tracking/observation.h"
#include "vision/tracking/observer/anchor_tracker.h"
#include "vision/tracking/options.h"

namespace umpire::vision {

class CameraPoseMonitor {
 public:
  // `model` must outlive this.
  CameraPoseMonitor(const TableModel& model, const MarkerReader& reader,
                    const std::optional<calibration::Lens>& lens, const ObserverOptions& options)
      : model_(model), reader_(reader), lens_(lens), options_(options) {}

  // Returns whether the camera is known in this frame. The table may be surveyed again for a better
  // lens model, but only when it `is_quiet`.
  [[nodiscard]] bool Align(const Frame& frame, bool is_quiet);

  // Markers that other cameras have placed. With those, two anchors are enough.
  void SetLandmarks(std::vector<Anchor> landmarks) { landmarks_ = std::move(landmarks); }

  // Takes note of any anchors among what a search has found.
  void Offer(std::span<const Sighting> sightings);

  // As of the last frame that was aligned. There must have been one.
  [[nodiscard]] const AnchorTracker& Aligned() const;
  [[nodiscard]] const calibration::TableEvidence& Evidence() const { return evidence_; }
  [[nodiscard]] bool IsLost() const { return !anchors_ || lost_since_; }
  [[nodiscard]] std::optional<Resurvey> TakeResurvey();

  // The camera for drawing and for the record. It does not follow every tremor.
  [[nodiscard]] const std::shared_ptr<const calibration::Camera>& Published() const {
    return published_;
  }
  [[nodiscard]] Seconds PublishedAt() const { return published_at_; }

  [[nodiscard]] const std::string& Trouble() const { return trouble_; }
  [[nodiscard]] std::vector<std::string> TakeWarnings();

 private:
  [[nodiscard]] bool Recover(const Frame& frame);
  [[nodiscard]] bool Survey(const Frame& frame, std::size_t fewest_anchors);
  void Publish(Seconds now, bool at_once);
  [[nodiscard]] std::string WhyLost(const Frame& frame) const;

  const TableModel& model_;
  MarkerReader reader_;
  std::optional<calibration::Lens> lens_;
  ObserverOptions options_;

  std::vector<Anchor> landmarks_;
  calibration::TableEvidence evidence_;
  std::optional<AnchorTracker> anchors_;
  std::set<MarkerId> anchors_ever_seen_;
  bool has_stood_still_ = false;  // Since the survey. Until then it may have been being aimed.
  bool has_new_anchor_ = false;
  std::optional<Seconds> lost_since_, tried_at_;
  std::optional<Resurvey> resurvey_;
  std::shared_ptr<const calibration::Camera> published_;
  Seconds published_at_;
  std::string trouble_ = "Waiting for a first view of the anchors.";
  std::vector<std::string> survey_warnings_;
  std::set<std::string> warnings_given_;
};

}  // namespace umpire::vision
