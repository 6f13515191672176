// The reader's two halves, apart, for the survey: it fits the camera between them.
#pragma once

#include <optional>
#include <vector>

#include "calibration/marker_view.h"
#include "vision/markers/knowledge.h"
#include "vision/markers/pattern_fit.h"

namespace umpire::vision {

// The markers whose centres are in `region`, in order of id.
[[nodiscard]] std::vector<calibration::MarkerView> SearchViews(
    const MarkerReader::Knowledge& known, const cv::Mat& grey,
    const calibration::FittedCamera& fitted, cv::Rect region, Freedom freedom);

// Reads the marker that should lie at `pose`, `height` above the table.
[[nodiscard]] std::optional<calibration::MarkerView> ViewAt(const MarkerReader::Knowledge& known,
                                                            const cv::Mat& grey,
                                                            const calibration::FittedCamera& fitted,
                                                            MarkerId marker, Pose pose,
                                                            Millimetres height);

// Puts a marker on the table or a hill, whichever its place and its apparent size agree with.
// Returns nullopt for one of quite another size than the game gives it.
[[nodiscard]] std::optional<Sighting> SightingOf(const MarkerReader::Knowledge& known,
                                                 const calibration::FittedCamera& fitted,
                                                 const calibration::MarkerView& view);

}  // namespace umpire::vision
