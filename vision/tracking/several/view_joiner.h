// Makes one story of the events that each of several cameras' trackers gives. A move that two see
// is one move; so is one that leaves one picture and ends in another.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "vision/tracking/several/joint_measure.h"
#include "vision/tracking/tracker.h"

namespace umpire::vision {

// A TrackedEvent without its frame.
struct SeenEvent {
  TableEvent event;
  Seconds seen_at;  // The time of that frame.
  std::shared_ptr<const CameraView> view;
};

struct CameraProgress {
  Seconds looked_at;         // Its last frame.
  Seconds given_until;       // Whatever it had seen by then has been added.
  Seconds complete_until;    // As Tracker::CompleteUntil.
  bool is_following = true;  // One that is lost, or has ended, is not waited for.
  std::set<MarkerId> in_view;
};

enum class EventOrder { kAsSoonAsKnown, kByTime };

// All times are on one clock. One thread at a time.
class ViewJoiner {
 public:
  ViewJoiner(TableModel model, std::size_t cameras, const BelievedTable& believed,
             EventOrder order);
  ViewJoiner(const ViewJoiner&) = delete;
  ViewJoiner& operator=(const ViewJoiner&) = delete;

  void Add(std::size_t camera, SeenEvent seen);
  void NoteProgress(std::size_t camera, CameraProgress progress);

  // The events that no other camera need still be heard on.
  [[nodiscard]] std::vector<SeenEvent> TakeEvents();
  [[nodiscard]] Seconds CompleteUntil() const { return complete_until_; }

  [[nodiscard]] const calibration::Relief& Ground() const { return measure_.Ground(); }
  [[nodiscard]] std::vector<std::string> TakeWarnings() { return std::exchange(warnings_, {}); }

 private:
  struct Pending {
    std::size_t camera = 0;
    SeenEvent seen;
    bool is_first_view = false;
  };
  struct Witness {
    CameraProgress progress;
    std::optional<calibration::Camera> camera;
    std::optional<Seconds> first_view_at;
    std::set<MarkerId> reported;  // Where they are told to be.
    std::set<MarkerId> missed;    // They have gone elsewhere since it last reported them.
    std::map<MarkerId, std::map<Seconds, bool>> in_view_from;

    [[nodiscard]] bool Reads(MarkerId piece, Seconds time) const;
    [[nodiscard]] bool Covers(TablePoint at) const;
  };

  [[nodiscard]] bool OpenIfDue(std::vector<SeenEvent>& told);
  [[nodiscard]] bool IsReady(const Pending& pending) const;
  [[nodiscard]] bool IsSameArrival(const Pending& one, const Pending& other) const;
  [[nodiscard]] bool IsPartlyUnaccountedFor(const Pending& pending) const;
  [[nodiscard]] bool IsReadByAnother(std::size_t camera, MarkerId piece, Seconds time) const;
  void Tell(std::size_t index, std::vector<SeenEvent>& told);
  void TellArrival(const std::vector<Pending>& reports, std::vector<SeenEvent>& told);
  [[nodiscard]] bool IsNews(const std::vector<Pending>& reports, MarkerId piece,
                            const BoundedPose& place) const;
  void NoteMove(MarkerId piece, const std::set<std::size_t>& seen_by);
  void AddBasesSeenElsewhere(SeenEvent& seen) const;
  [[nodiscard]] bool NoteDeparture(const Pending& pending, MarkerId piece);
  void TellDeparture(Pending pending, std::vector<SeenEvent>& told);
  void TellReadability(const Pending& pending, BaseRef base, std::vector<SeenEvent>& told);

  TableModel model_;
  EventOrder order_;
  std::vector<Witness> witnesses_;
  JointMeasure measure_;
  std::deque<Pending> pending_;  // In order of time.
  std::map<MarkerId, BoundedPose> told_;
  std::map<MarkerId, BaseRef> told_unreadable_;
  bool is_open_ = false;
  Seconds complete_until_;
  std::vector<std::size_t> dissenters_;
  std::vector<std::string> warnings_;
};

}  // namespace umpire::vision
