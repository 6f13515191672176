// The picture that settles a dispute: a close-up that shows the very test that was made.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "calibration/camera.h"
#include "rules/table/table.h"
#include "vision/stills/evidence.h"

namespace umpire::vision {

// Where a spot shows in the picture; nullopt if it cannot.
using PixelFromTable = std::function<std::optional<calibration::PixelPoint>(TablePoint3d)>;

// Returns 8-bit BGR, 1400 pixels wide: the close-up, each end of the line magnified, and a caption.
// `picture` is BGR or grey. Safe on any thread.
[[nodiscard]] cv::Mat DrawEvidence(const Evidence& evidence, const cv::Mat& picture,
                                   const PixelFromTable& pixel_from_table);
[[nodiscard]] cv::Mat DrawEvidence(const Evidence& evidence, const cv::Mat& picture,
                                   const calibration::Camera& camera);

// For a picture that spans exactly the table, with north up.
[[nodiscard]] cv::Mat DrawEvidence(const Evidence& evidence, const cv::Mat& squared,
                                   const Table& table);

}  // namespace umpire::vision
