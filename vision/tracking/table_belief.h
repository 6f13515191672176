// What is believed of every piece, and when that amounts to an event. It sees only observations,
// and knows nothing of pictures or cameras.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "calibration/bundle/relief.h"
#include "vision/tracking/piece_track.h"

namespace umpire::vision {

// Where pieces stood when a match was last followed. Those that the first view finds within a
// millimetre or so of there give no event; those whose place is bare are taken off in due course.
struct BelievedTable {
  std::map<BaseRef, Pose> bases;
  std::map<MarkerId, TablePoint> tokens;
  calibration::Relief relief;
};

class TableBelief {
 public:
  // `model` and `specs` must outlive this.
  TableBelief(const TableModel& model, std::span<const PieceSpec> specs,
              const BelievedTable& believed, const BeliefOptions& options);
  TableBelief(const TableBelief&) = delete;
  TableBelief& operator=(const TableBelief&) = delete;

  [[nodiscard]] std::vector<Expectation> Expected() const;

  // A unit is reported as a whole, once all of it is at rest.
  [[nodiscard]] std::vector<TableEvent> Update(const Observation& observation);
  // There will be no more observations, so nothing waits any longer.
  [[nodiscard]] std::vector<TableEvent> Finish();

  [[nodiscard]] std::span<const PieceTrack> Pieces() const { return pieces_; }
  // The earliest time that an event still to come may have, if any is pending.
  [[nodiscard]] std::optional<Seconds> PendingSince() const;
  [[nodiscard]] bool NeedsFrames() const;
  // Whether most of the bases stand in plain view, and have not been read for some seconds.
  [[nodiscard]] bool AreMostUnreadable() const;

  [[nodiscard]] std::vector<std::string> TakeWarnings();

 private:
  using Group = std::span<PieceTrack>;  // The marked bases of one unit, or one token.

  [[nodiscard]] Place PlaceAt(const PieceSpec& spec, Pose pose) const;
  void AllowForResurvey(const Observation& observation);
  void GuessHiddenBases(Group group);
  void ReportArrival(Group group, bool hurry, std::vector<TableEvent>& events);
  void ReportDepartures(Group group, bool hurry, std::vector<TableEvent>& events);
  void ReportUnreadable(std::vector<TableEvent>& events);
  [[nodiscard]] std::vector<TableEvent> Report(bool hurry);
  [[nodiscard]] std::vector<TableEvent> ReportFirstView();

  const TableModel& model_;
  BeliefOptions options_;
  std::vector<PieceTrack> pieces_;
  std::vector<Group> groups_;
  std::optional<Seconds> first_seen_at_;
  Seconds now_;
  bool has_first_view_ = false;
  std::set<BaseRef> told_unreadable_;
  std::vector<std::string> warnings_;
};

}  // namespace umpire::vision
