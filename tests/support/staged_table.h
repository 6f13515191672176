// A painted table on which a test plays out a story, frame by frame.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/painted_table.h"

namespace umpire::test {

constexpr MarkerId kStagedBaton{8};
constexpr MarkerId kStagedShell{9};
constexpr BaseRef kFoot{{0}, 0};
constexpr BaseRef kGuns{{1}, 0};
constexpr BaseRef kLeftHorse{{2}, 0};
constexpr BaseRef kRightHorse{{2}, 1};
constexpr BaseRef kReserve{{3}, 0};

// Those units, on 50 by 36 mm bases with a tab behind, on a table with a hill in its north-east.
[[nodiscard]] TableModel StagedModel(Millimetres width = 900_mm, Millimetres depth = 600_mm);

// Where a piece is, on the table or above it.
struct Held {
  Pose pose;
  Millimetres lift;
};

class StagedTable {
 public:
  // `show` is given each frame. A picture is never changed afterwards, and a still table gives the
  // same one again.
  using Show = std::function<void(Seconds time, const cv::Mat& picture)>;
  StagedTable(TableModel played, const calibration::Camera& seen_by, Show show,
              Seconds period = 0.1_s);

  // Change any of these between frames.
  TableModel model;
  calibration::Camera camera;
  Look look;
  std::map<BaseRef, Held> bases;
  std::map<MarkerId, Held> tokens;
  std::vector<Held> hands;  // Each comes from the nearer long edge, and holds what is at its pose.
  Flats props;

  [[nodiscard]] Seconds Now() const { return period_ * frames_; }

  void Wait(Seconds time);
  void Skip(Seconds time);  // With no frames.

  // One hand comes in to a place, goes to another with what it holds, or leaves.
  void Reach(Pose to);
  void Glide(Held to, Seconds time, Held* carried = nullptr);
  void Withdraw();

  // Whole gestures. They return when the piece was put down, or else when it was lifted.
  Seconds Move(BaseRef base, Pose to) { return Put(bases, base, to); }
  Seconds Move(MarkerId token, TablePoint to) { return Put(tokens, token, {to}); }
  Seconds TakeOff(BaseRef base) { return Take(bases, base); }
  Seconds TakeOff(MarkerId token) { return Take(tokens, token); }

 private:
  template <typename Key>
  Seconds Put(std::map<Key, Held>& pieces, Key key, Pose to) {
    const bool is_on_table = pieces.contains(key);
    if (is_on_table) Reach(pieces[key].pose);
    if (!is_on_table) hands = {pieces[key] = Away(to)};
    return Lay(pieces[key], to);
  }
  template <typename Key>
  Seconds Take(std::map<Key, Held>& pieces, Key key) {
    const Seconds lifted = CarryAway(pieces.at(key));
    pieces.erase(key);
    return lifted;
  }

  [[nodiscard]] Held Away(Pose from) const;
  Seconds Lay(Held& piece, Pose to);
  Seconds CarryAway(Held& piece);
  [[nodiscard]] std::vector<Flats> Things() const;
  void Paint();

  Show show_;
  Seconds period_;
  int frames_ = 0;
  cv::Mat picture_;
  std::vector<Flats> painted_;
  calibration::Camera painted_by_;
  double painted_light_ = 0;
};

}  // namespace umpire::test
