// What passes between the belief and a camera's observer. The belief says where to look, and the
// observer says what one frame shows there. It is all on the ground plan, and holds no pixels.
#pragma once

#include <optional>
#include <vector>

#include "vision/markers/pose_estimate.h"

namespace umpire::vision {

struct Place {
  Pose pose;
  Millimetres height;  // Of the piece's marker above the table.
  bool operator==(const Place&) const = default;
};

// Where one piece is believed to be.
struct Expectation {
  std::optional<Place> rest;
  std::optional<Place> arrival;  // Where it was last read, if that is anywhere else.
  bool is_moving = false;        // So search round there.
  bool seems_gone = false;       // So search everywhere, and for anything like it.
};

// How a piece's place looks.
enum class PlaceAppearance {
  kMarker,  // Its marker is read there.
  kBare,    // It shows the ground, or another base stands on it.
  // The rest are the ways of saying "cannot see".
  kUnreadable,  // It looks as it did with the piece there, but the marker cannot be read.
  kReplaced,    // Something of about the piece's size is there, and does not look like it.
  kOccluded,    // Something larger is in the way, or it is out of the picture.
};

struct MarkerReading {
  PoseEstimate place;   // Its bounds take in the doubt in this frame's alignment.
  Seconds still_since;  // By the picture round it.
  // For a piece that is away from its rest, with no hand at it: when a hand was last there, and the
  // earliest that it may have stood there unread.
  std::optional<Seconds> touched_at, there_since;
};

// Something with no readable marker that has been put down since a piece was lifted.
struct LookAlike {
  TablePoint at;
  bool has_its_colours = false;  // If not, it is of the piece's size and lies by its place.
};

struct PieceObservation {
  std::optional<MarkerReading> marker;  // Wherever it is.
  PlaceAppearance rest = PlaceAppearance::kOccluded;
  bool hand_at_rest = false;
  bool hand_at_arrival = false;  // Or at the marker, if that has been read somewhere new.
  bool hand_near_arrival = false;
  bool is_carried = false;  // The hand that was there when it went is still over the table.
  std::optional<Seconds> rest_touched_at;
  bool was_sought_everywhere = false;
  std::optional<LookAlike> look_alike;
};

// The camera has been fitted anew with another lens model, which puts everything a little
// differently.
struct Resurvey {
  Millimetres most_shift;
  bool follows_a_gap = false;  // Pieces may really have been moved meanwhile.
};

struct Observation {
  Seconds time;
  std::vector<PieceObservation> pieces;  // In the order of PieceSpecsOf.
  std::optional<Resurvey> resurvey;
};

}  // namespace umpire::vision
