// Reads one still picture with care, and says why any marker that was seen cannot be placed.
//
// A tracker can watch a marker until it settles. A still has only its look to go by, and one that
// looks too large may be printed so, or may stand on a hill that the game file lacks. Such a marker
// is placed by the likelier cause, with a bound that covers the other, or else is left out.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "calibration/fitted_camera.h"
#include "vision/markers/marker_reader.h"
#include "vision/markers/sighting.h"

namespace umpire::vision {

enum class MarkerDoubt {
  // These are left out.
  kSeenTwice,
  kIdUnsure,     // The cells that would tell it from another listed id are hidden or burnt out.
  kOffItsLevel,  // By `lift`: too far above or below the ground to be put down to its printing.
  kWrongSize,
  // These are placed, with a wider bound.
  kOnUnevenGround,
  kSlightlyOffSize,
};

struct DoubtedMarker {
  MarkerDoubt doubt;
  Sighting seen;
  Millimetres apparent_size;  // Its side, if it lies at its stated height.
};

// A marker, from a fit that was free to be other than square.
struct MarkerShape {
  calibration::MarkerDetection view;
  Millimetres level;  // Of the table or the traced hill that it seems to be on.
  bool is_at_a_brink = false;
};

// `seen` is as a search gave it. Returns nullopt if it cannot be read again.
[[nodiscard]] std::optional<MarkerShape> ReadShape(const MarkerCatalogue& catalogue,
                                                   const cv::Mat& grey,
                                                   const calibration::FittedCamera& fitted,
                                                   const Sighting& seen);

struct StillReading {
  std::vector<Sighting> sightings;     // All that were read, in order of id.
  std::vector<Sighting> trusted;       // Those of them that a piece may be placed by.
  bool shows_uneven_ground = false;    // Some marker is tilted, or raised with its neighbours.
  std::vector<MarkerShape> shapes;     // Of the bases and cards that are seen once.
  std::vector<DoubtedMarker> doubted;  // In order of id. One that is seen twice is here twice.
  // How many times brighter the paper is than the camera can show, for a typical marker. At
  // least 1.
  double overexposure = 1;
};

[[nodiscard]] StillReading ReadStill(const MarkerReader& reader, const cv::Mat& grey,
                                     const calibration::FittedCamera& fitted, Effort effort);

}  // namespace umpire::vision
