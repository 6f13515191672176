// Follows a surveyed camera from frame to frame by its anchors, and notices one that is shifted.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vision/markers/marker_reader.h"
#include "vision/sources/frame.h"
#include "vision/tracking/observer/anchor_alignment.h"

namespace umpire::vision {

// Cheap to copy.
class AnchorTracker {
 public:
  // `frame` is the one that was surveyed. The anchors' places are learned from it.
  AnchorTracker(const MarkerReader& reader, const calibration::FittedCamera& surveyed,
                const Frame& frame, const Table& table);

  // Returns false, and keeps the last camera, if too few anchors are near where they were.
  [[nodiscard]] bool Align(const Frame& frame);
  // The same after a search of the whole picture, which takes tens of milliseconds.
  [[nodiscard]] bool Reacquire(const Frame& frame);

  // Takes note of any anchor among a search's finds that has left its place.
  void Offer(std::span<const Sighting> sightings);

  [[nodiscard]] const calibration::FittedCamera& Fitted() const { return fitted_; }
  [[nodiscard]] Seconds StillSince() const { return still_since_; }
  [[nodiscard]] Millimetres MotionSinceSurvey() const { return from_survey_; }
  // How far a place that is read in this frame may be from where the survey would have put it, as a
  // standard deviation.
  [[nodiscard]] Millimetres SigmaAt(TablePoint point) const;
  [[nodiscard]] std::size_t AnchorsRead() const { return anchors_read_; }

  // Anchors that have been found in a new place, and serve from there. Each is given once.
  [[nodiscard]] std::vector<MarkerId> TakeShiftedAnchors();

 private:
  struct KnownAnchor {
    Sighting usual;
    std::optional<Sighting> astray;  // Where it was last read, if that is somewhere else.
    Seconds astray_since;
  };

  [[nodiscard]] std::optional<AnchorMatch> Match(const KnownAnchor& anchor,
                                                 const std::optional<Sighting>& seen) const;
  [[nodiscard]] std::optional<AnchorMatch> Read(const KnownAnchor& anchor,
                                                const Frame& frame) const;
  [[nodiscard]] std::optional<AnchorMatch> Search(const KnownAnchor& anchor,
                                                  const Frame& frame) const;
  [[nodiscard]] std::vector<AnchorMatch> ReadAll(const Frame& frame) const;
  [[nodiscard]] bool IsInPlace(const AnchorMatch& match) const;
  [[nodiscard]] bool SpotCheck(const Frame& frame);
  void Adopt(Alignment alignment, Seconds now);
  void RelearnStrays(const Frame& frame, std::span<const AnchorMatch> matches);

  MarkerReader reader_;
  const Table* table_;
  calibration::FittedCamera fitted_;
  calibration::Camera surveyed_;
  calibration::Camera reference_;  // Where it last stood still. Alignments are changes from this.
  Alignment alignment_;
  std::vector<KnownAnchor> anchors_;
  std::vector<MarkerId> in_place_, shifted_;
  Seconds still_since_, all_read_at_;
  Millimetres from_survey_;
  std::size_t anchors_read_ = 0, spot_checks_ = 0;
};

// The most that any part of the table would seem to move, from one camera to the other.
[[nodiscard]] Millimetres ApparentMotion(const calibration::Camera& a, const calibration::Camera& b,
                                         const Table& table);

}  // namespace umpire::vision
