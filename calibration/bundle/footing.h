// What a piece stands on: the level, a slope, or something else. Each is fitted, and they are
// weighed by how well they explain the pictures. So a piece on level ground loses nothing by there
// being hills.
#pragma once

#include <optional>

#include "calibration/bundle/piece_fit.h"

namespace umpire::calibration {

struct Footing {
  Pose pose;
  GroundGuess ground;
  PlaceErrors errors;
  double chance_of_level = 1;
};

// Returns nullopt if the piece cannot be fitted.
[[nodiscard]] std::optional<Footing> FindFooting(const PieceInViews& piece, const Rig& rig,
                                                 const Relief& relief);

// What a piece says of the ground by itself.
struct OwnFooting {
  PieceFit fit;   // On the level if that is likely, and else on any ground.
  PieceFit free;  // On any ground.
  bool is_level = true;
  std::optional<GroundSample> sample;  // None on top of a traced hill.
};

// `relief` only says how likely a hill is there, and which way to begin.
[[nodiscard]] std::optional<OwnFooting> FindOwnFooting(const PieceInViews& piece, const Rig& rig,
                                                       const Relief& relief);

}  // namespace umpire::calibration
