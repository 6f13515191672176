// Reads a game's own markers: known ids, of known size, lying flat under a known camera.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "calibration/fitted_camera.h"
#include "rules/table/table_model.h"
#include "vision/markers/sighting.h"

namespace umpire::vision {

struct MarkerCatalogue;

enum class Effort {
  kQuick,     // For frame after frame of a film.
  kThorough,  // For a still. OpenCV's detector is run too, which may take a second at 4K.
};

// Pictures are 8-bit grey, of full or limited range, and of the size of the camera's lens. A reader
// never changes, is cheap to copy, and may be used from several threads at once.
class MarkerReader {
 public:
  // Keeps what it needs of `game`.
  explicit MarkerReader(const TableModel& model);

  // Every marker of the game that can be read safely (anchors, bases, cards and tokens), in order
  // of id. An id that lies in two places is there twice. Uses OpenCV's threads.
  [[nodiscard]] std::vector<Sighting> Search(const cv::Mat& grey,
                                             const calibration::FittedCamera& fitted) const;

  // The same for markers whose centres are in `region`, which may reach outside the picture.
  [[nodiscard]] std::vector<Sighting> Search(const cv::Mat& grey,
                                             const calibration::FittedCamera& fitted,
                                             cv::Rect region) const;

  // Measures a marker afresh, if it can still be read within about a sixth of its side of where
  // it was. This takes tens of microseconds. Of `last`, only marker, pose and height are used.
  [[nodiscard]] std::optional<Sighting> Reread(const cv::Mat& grey,
                                               const calibration::FittedCamera& fitted,
                                               const Sighting& last) const;

  [[nodiscard]] const MarkerCatalogue& Catalogue() const { return *catalogue_; }

 private:
  std::shared_ptr<const MarkerCatalogue> catalogue_;
};

}  // namespace umpire::vision
