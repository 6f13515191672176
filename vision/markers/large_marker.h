// Reads a marker whose cells are several pixels wide, though it is not as a printer would make it:
// its ink has spread, its edges are ragged, its margin is cut thin, or it is taped or curled.
//
// Only the middle of each cell is judged, as ArUco's and AprilTag's own decoders do. The place that
// comes of it has a wider standard deviation than that of a clean marker.
#pragma once

#include <optional>

#include "vision/markers/identify.h"

namespace umpire::vision {

// The fewest pixels along a cell that leave it a middle.
constexpr double kLargeCellPixels = 3;

// Returns nullopt unless every cell is plainly ink or paper, they spell an expected code exactly,
// and the border shows against a margin all the way round, so that nothing can be lying across it.
[[nodiscard]] std::optional<calibration::MarkerDetection> ReadLargeMarker(
    const cv::Mat& grey, const CellMapping& mapping, const CodeSets& code_sets, WarpModel freedom);

// Measures a marker that another decoder has read as `code`, with `mapping` on its outline. Returns
// nullopt if the cells are not like that code, as when a piece of a chessboard is taken for one.
[[nodiscard]] std::optional<calibration::MarkerDetection> MeasureDecodedMarker(
    const cv::Mat& grey, const CellMapping& mapping, const Code& code);

}  // namespace umpire::vision
