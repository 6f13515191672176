// What one camera sees of one piece. It remembers how the piece looked, and what it last read, so
// that a place where nothing stirs costs nothing.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vision/tracking/observation.h"
#include "vision/tracking/observer/appearance_model.h"
#include "vision/tracking/observer/frame_context.h"
#include "vision/tracking/observer/past_views.h"

namespace umpire::vision {

class PieceObserver {
 public:
  // `spec` must outlive this.
  explicit PieceObserver(const PieceSpec& spec) : spec_(&spec) {}

  // For each frame: Read, then Offer any number of times, then Observe.
  void Read(const FrameContext& context, const Expectation& expected);
  // Returns whether the sightings have found it.
  bool Offer(const FrameContext& context, std::span<const Sighting> sightings);
  [[nodiscard]] PieceObservation Observe(const FrameContext& context, const PastViews& past);

  void AddRegions(const calibration::Camera& camera, std::vector<PieceRegion>& regions) const;
  [[nodiscard]] bool IsRead() const { return marker_.has_value(); }
  // The readings that it remembers were made through another lens model.
  void ForgetReadings() { read_at_.reset(); }

 private:
  // From when the marker can no longer be read at its rest.
  struct Absence {
    Seconds since;
    CellImage background;
    PlaceAppearance sight = PlaceAppearance::kOccluded;
    std::optional<Seconds> judged_at, touched_at;
    std::optional<TablePoint> carrier;  // The hand that was there when it went.
    Seconds carrier_seen_at;
    bool is_learned = false;  // Its bare place, by the background model.
  };

  void TakeNewRest(const FrameContext& context, const std::optional<Place>& rest);
  [[nodiscard]] std::optional<PoseEstimate> Locate(const FrameContext& context,
                                                   std::span<const Sighting> sightings) const;
  [[nodiscard]] std::optional<PoseEstimate> ReadAt(const FrameContext& context,
                                                   const Place& place) const;
  [[nodiscard]] bool IsDueForReading(const FrameContext& context) const;
  [[nodiscard]] bool IsReadAtRest() const;
  void RenewAppearance(const FrameContext& context, const Footprint& footprint);
  [[nodiscard]] PlaceAppearance JudgeSight(const FrameContext& context, const Footprint& footprint);
  void ObserveAbsence(const FrameContext& context, const Footprint& footprint,
                      PieceObservation& seen);

  const PieceSpec* spec_;
  Expectation expected_;
  std::optional<MarkerReading> marker_;
  std::optional<Seconds> read_at_;  // The last try at its rest.
  std::optional<AppearanceModel> appearance_;
  std::optional<Seconds>
      modelled_at_;  // None while the appearance is of a place where it is unread.
  std::optional<Absence> absence_;
};

}  // namespace umpire::vision
