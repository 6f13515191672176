// What is believed of one base or token, from glance to context.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rules/table/table_event.h"
#include "vision/markers/located.h"
#include "vision/tracking/observer/appearance_model.h"
#include "vision/tracking/slide_path.h"

namespace umpire::vision {

// A piece has a *rest*, where the game has been told that it stands. When it is read anywhere else
// it has an *arrival*, which becomes its rest once it has settled and been reported. While it
// cannot be read at its rest it has an *absence*.
class PieceTrack {
 public:
  // `kind` must outlive this.
  explicit PieceTrack(const PieceKind& kind) : kind_(&kind) {}

  [[nodiscard]] const PieceKind& Kind() const { return *kind_; }

  // Takes it to stand at `pose` on someone's word. It need not have been seen there.
  void Assume(const TableModel& model, Pose pose);
  void Assume(const FrameContext& context, Pose pose);

  // The camera has been found anew, so the next reading may be off by `slack` without a move.
  void OnCameraRefit(Millimetres slack, const BackgroundModel& scene);

  // These three are called in this order for each context; Offer any number of times.
  void Read(const FrameContext& context);
  void Offer(const FrameContext& context, std::span<const Sighting> sightings);
  void Judge(const FrameContext& context);

  // Where to search for it in this context, if it was on the move a moment ago.
  [[nodiscard]] std::optional<cv::Rect> Pursuit(const FrameContext& context) const;

  void AddClaims(const calibration::Camera& camera, std::vector<PieceRegion>& claims) const;

  [[nodiscard]] Presence Whereabouts() const;
  [[nodiscard]] std::optional<Pose> RestPose() const;
  [[nodiscard]] std::optional<Footprint> RestFootprint(const calibration::Camera& camera) const;

  // Where it has settled anew, if it has, or else where it is in view at its rest.
  [[nodiscard]] std::optional<Located> Place() const;
  [[nodiscard]] bool HasArrived() const { return arrival_ && arrival_->settled; }
  [[nodiscard]] bool IsArriving() const {
    return arrival_ && !arrival_->settled && arrival_->in_view;
  }
  [[nodiscard]] bool ArrivedAloft() const {
    return HasArrived() && SeemsLifted(arrival_->place.seen);
  }
  [[nodiscard]] std::optional<std::vector<TablePoint>> Via() const;
  // For the first view, which cannot wait to see whether a piece that looks high is in a hand.
  void SettleIfSteady(Seconds now);
  void CommitArrival(const FrameContext& context);

  // It cannot be read anywhere, and its place no longer looks as it did.
  [[nodiscard]] bool IsUnaccountedFor() const;
  // Its place has been bare for five seconds, and the hand that took it has left.
  [[nodiscard]] bool IsOverdue(Seconds now) const;
  // Where something like it has been put down since it went, if anywhere.
  [[nodiscard]] std::optional<TablePoint> FindLikeness(const FrameContext& context) const;
  void CommitDeparture();

  // When it came to rest anew, and when it was lifted, if either may yet be reported.
  [[nodiscard]] std::optional<Seconds> ArrivedAt() const;
  [[nodiscard]] std::optional<Seconds> LiftedAt() const;

  [[nodiscard]] bool NeedsFrames(Seconds now) const;

 private:
  struct Rest {
    Pose pose;
    Millimetres height;
    std::optional<Located> reading;  // What later readings are held against.
    std::optional<Millimetres> slack;
    std::optional<AppearanceModel> appearance;
    Seconds modelled_at{-1e9}, read_at{-1e9};
  };
  struct Arrival {
    Located place;
    Pose first;
    Seconds since, read_at;
    std::optional<Seconds> free_since;  // Of hands.
    int readings = 1;
    bool in_view = true, settled = false;
  };
  struct Absence {
    Seconds since;
    cv::Mat3f table;
    PlaceLooks looks = PlaceLooks::kHidden;
    std::optional<Seconds> judged_at, bare_since;
    bool bare_is_sure = false, hand_is_near = false;
    std::optional<TablePoint> carrier;  // The hand that was there when it went.
  };

  [[nodiscard]] std::optional<Located> Locate(const FrameContext& context,
                                              std::span<const Sighting> sightings) const;
  [[nodiscard]] std::optional<Located> ReadAt(const FrameContext& context, Pose pose,
                                              Millimetres height) const;
  [[nodiscard]] bool IsAtRest(const Located& seen) const;
  [[nodiscard]] Footprint ArrivalFootprint(const calibration::Camera& camera) const;
  void Take(const FrameContext& context, const Located& seen, Seconds still_since);
  void BeginAbsence(const FrameContext& context);
  void JudgeArrival(const FrameContext& context);
  void JudgeAbsence(const FrameContext& context);
  void RenewAppearance(const FrameContext& context);

  const PieceKind* kind_;
  std::optional<Rest> rest_;
  std::optional<Arrival> arrival_;
  std::optional<Absence> absence_;
  SlidePath path_;
  bool is_guessed_ =
      false;  // Its rest is where it is thought to be hidden, and was never reported.
};

}  // namespace umpire::vision
