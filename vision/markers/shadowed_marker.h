// Reads a marker that lies under hard shadows, where shaded paper is as dark as lit ink.
#pragma once

#include <optional>

#include "vision/markers/identify.h"

namespace umpire::vision {

// A quick look at the grey levels of a ring's cells: whether the light on its margin is uneven.
[[nodiscard]] bool MayBeShaded(const CellGrid<float>& brightness, int side);

// A picture divided by the right pattern leaves only the light, which has little total variation.
// Any other pattern leaves the cells in which it differs. Returns nullopt unless the marker's ring
// shows all the way round, so that nothing hides it, and one expected code leaves far fewer edges
// than the rest.
[[nodiscard]] std::optional<calibration::MarkerDetection> ReadShadowedMarker(
    const cv::Mat& grey, const CellMapping& mapping, const CodeSets& code_sets, WarpModel freedom);

}  // namespace umpire::vision
