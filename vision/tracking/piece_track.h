// What is believed of one base or token, from one observation to the next.
#pragma once

#include <optional>
#include <vector>

#include "rules/table/table_event.h"
#include "vision/tracking/observation.h"
#include "vision/tracking/options.h"
#include "vision/tracking/piece_spec.h"
#include "vision/tracking/slide_path.h"

namespace umpire::vision {

// A piece has a *rest*, where the game has been told that it stands. When it is read anywhere else
// it has an *arrival*, which becomes its rest once it has settled and been reported. While it is
// not read at its rest it has an *absence*.
class PieceTrack {
 public:
  // Both must outlive this.
  PieceTrack(const PieceSpec& spec, const BeliefOptions& options)
      : spec_(&spec), options_(&options) {}

  [[nodiscard]] const PieceSpec& Spec() const { return *spec_; }

  // Takes it to stand there on someone's word.
  void Assume(const Place& place);
  // Takes it to have gone there unread. Nothing is reported until it is read, or the place is bare.
  void Guess(const Place& place, std::optional<event::Unreadable> worth_asking);

  // The lens model has changed, so the next reading may be off by `slack` without a move.
  void OnResurvey(Millimetres slack);

  [[nodiscard]] Expectation Expected() const;
  void Update(Seconds now, const PieceObservation& seen);
  [[nodiscard]] const PieceObservation& LastObservation() const { return seen_; }

  [[nodiscard]] Presence Whereabouts() const;
  [[nodiscard]] std::optional<Pose> RestPose() const;
  [[nodiscard]] bool IsReadAtRest() const { return rest_ && !absence_ && rest_->reading; }

  // Where it has settled anew, if it has, or else where it is in view at its rest.
  [[nodiscard]] std::optional<PoseEstimate> SettledPlace() const;
  // Its last reading, if it still looks as it did there and cannot be read.
  [[nodiscard]] std::optional<PoseEstimate> UnreadablePlace() const;
  [[nodiscard]] bool HasArrived() const { return arrival_ && arrival_->settled; }
  [[nodiscard]] bool IsArriving() const {
    return arrival_ && !arrival_->settled && arrival_->in_view;
  }
  [[nodiscard]] bool IsJustLetGo() const {
    return IsArriving() && arrival_->free_since &&
           now_ < *arrival_->free_since + options_->steady_for;
  }
  // It lacks only a second reading to have settled.
  [[nodiscard]] bool AwaitsSecondReading() const {
    return IsArriving() && arrival_->readings == 1 && arrival_->free_since &&
           now_ >= *arrival_->free_since + options_->free_of_hands_for;
  }
  [[nodiscard]] bool ArrivedAloft() const { return HasArrived() && arrival_->SeemsAloft(); }
  [[nodiscard]] std::optional<std::vector<TablePoint>> Via() const;
  // If it was read only a while after it must have come.
  [[nodiscard]] std::optional<Seconds> ThereSince() const;
  // For the first view, which cannot wait for a hand to leave or a hand-held camera to steady.
  void SettleUnlessTravelling();
  void CommitArrival();

  // It is not read anywhere or in a hand, its place no longer looks as it did, and it has not been
  // guessed to be elsewhere.
  [[nodiscard]] bool IsUnaccountedFor() const;
  [[nodiscard]] bool IsGuessUnchecked() const { return absence_ && !absence_->is_observed; }
  // Its place has been bare for long enough, and the hand that took it has left.
  [[nodiscard]] bool SeemsTakenOff() const;
  [[nodiscard]] bool HasLongBeenBare() const;
  void CommitDeparture();

  // Why a player should be asked about it, if one should.
  [[nodiscard]] std::optional<event::Unreadable> Unreadable() const;
  // How long it has looked as it did, and yet not been read.
  [[nodiscard]] Seconds UnreadableFor() const;

  // When it came to rest anew, and when it was lifted, if either may yet be reported.
  [[nodiscard]] std::optional<Seconds> ArrivedAt() const;
  [[nodiscard]] std::optional<Seconds> LiftedAt() const;
  // The earliest time that any report of it may still have.
  [[nodiscard]] std::optional<Seconds> PendingSince() const;

  [[nodiscard]] bool NeedsFrames() const;
  // It needs frames, or a hand is at its place.
  [[nodiscard]] bool NeedsFastSampling() const;

 private:
  struct Rest {
    Place place;
    std::optional<PoseEstimate> reading;  // What later readings are held against.
    std::optional<Millimetres> slack;
    bool is_guess = false;
  };
  struct Arrival {
    PoseEstimate place;
    Pose first;
    Seconds since, found_at, read_at;
    std::optional<Seconds> free_since;  // Since when no hand has been at it.
    std::optional<Seconds> touched_at, there_since;
    int readings = 1, lifted_readings = 0;
    bool in_view = true, settled = false;

    [[nodiscard]] bool SeemsAloft() const { return 2 * lifted_readings > readings; }
  };
  struct Absence {
    Seconds since;
    Seconds sight_since, hand_free_since;
    std::optional<Seconds> lifted_at, bare_since, last_bare_at;
    std::optional<event::Unreadable> unreadable;
    bool was_handled = false, is_observed = true;
  };

  [[nodiscard]] bool IsAtRest(const PoseEstimate& seen) const;
  [[nodiscard]] bool MayBeOnlyBlur() const;
  [[nodiscard]] std::optional<Seconds> ElsewhereUntil() const;
  [[nodiscard]] Seconds SteadinessNeeded() const;
  void TakeReading(const MarkerReading& reading);
  void BeginAbsence();
  void JudgeArrival();
  void JudgeAbsence(PlaceAppearance before);

  const PieceSpec* spec_;
  const BeliefOptions* options_;
  Seconds now_;
  PieceObservation seen_;
  std::optional<Rest> rest_;
  std::optional<Arrival> arrival_;
  std::optional<Absence> absence_;
  std::optional<Seconds> taken_off_at_, last_seen_travelling_;
  SlidePath path_;
};

}  // namespace umpire::vision
