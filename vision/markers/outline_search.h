// Finds markers by tracing their outlines. Unlike the search for rings this needs no camera, size
// or height, but it misses markers that are small or partly hidden.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "calibration/marker_detection.h"
#include "vision/markers/identify.h"
#include "vision/markers/marker_catalogue.h"
#include "vision/markers/pyramid.h"

namespace umpire::vision {

// A dark shape with four straight sides, clockwise, in the pixels of the whole picture.
using DarkQuad = std::array<cv::Point2f, 4>;

// Those in one level of a pyramid that are large enough for a marker of `side` cells.
[[nodiscard]] std::vector<DarkQuad> DarkQuads(const Pyramid& pyramid, int level, int side);

// Adds to `views` those of `quads` that are expected markers, and lie where it has none already.
void AddTracedMarkers(const cv::Mat& grey, std::span<const DarkQuad> quads,
                      const CodeSets& code_sets, bool mirrored,
                      std::vector<calibration::MarkerDetection>& views);

// The same for `codes`, by OpenCV's ArUco detector in one level of a pyramid of a whole picture, so
// that whatever that reads is read here too.
void AddOpenCvMarkers(const MarkerCatalogue& catalogue, std::span<const Code> codes,
                      const Pyramid& pyramid, int level,
                      std::vector<calibration::MarkerDetection>& views);

// The levels in which outlines are worth tracing, the coarsest first.
[[nodiscard]] std::vector<int> OutlineLevels(const Pyramid& pyramid);

}  // namespace umpire::vision
