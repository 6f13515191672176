// From sightings of markers to the places of pieces, with bounds that hold 95 times in 100.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "calibration/bundle/place_errors.h"
#include "calibration/fitted_camera.h"
#include "rules/table/table_model.h"
#include "vision/markers/sighting.h"

namespace umpire::vision {

// A base, a card or a token.
struct PoseEstimate {
  Pose pose;               // Of its centre.
  Millimetres plus_minus;  // On the place of its centre, with the doubt in the camera.
  // The same without the camera's part: what two readings through one camera may differ by.
  Millimetres own_plus_minus;
  Millimetres level_plus_minus;  // And without the doubt in its height.
  Sighting seen;  // What it rests on. Two markers of one base are merged into one here.
  // Only a survey works these out, and only if none of what is stated was in doubt.
  std::optional<calibration::PlaceErrors> errors;
};

struct LocatedBase {
  BaseRef base;
  PoseEstimate place;
};

// A card or token, whose centre is its marker's.
[[nodiscard]] PoseEstimate LocateMarker(const calibration::FittedCamera& fitted,
                                        const Sighting& sighting);

// Uses those of `sightings` that are of this base's markers. Returns nullopt when there is none,
// or they contradict each other, as one id in two places does.
[[nodiscard]] std::optional<PoseEstimate> LocateBase(const Base& base,
                                                     const calibration::FittedCamera& fitted,
                                                     std::span<const Sighting> sightings);

// For a place that was found through this camera alone.
[[nodiscard]] calibration::PlaceErrors ErrorsOf(const PoseEstimate& place,
                                                const calibration::FittedCamera& fitted,
                                                Millimetres tab_error);

}  // namespace umpire::vision
