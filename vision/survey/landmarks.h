// Finds a camera that sees too few anchors, by markers that another camera has placed.
#pragma once

#include <map>
#include <span>

#include "vision/markers/pose_estimate.h"
#include "vision/survey/camera_search.h"

namespace umpire::vision {

constexpr Millimetres kHighestLandmark{8};

// The markers of those that lie low, as if they were anchors.
[[nodiscard]] std::vector<Anchor> LandmarksAmong(const std::map<MarkerId, PoseEstimate>& places);

// The camera is good to a millimetre or two, until it is joined with the others. Returns nullopt
// unless four landmarks or anchors are seen, and agree.
[[nodiscard]] std::optional<FoundCamera> FindCameraByLandmarks(
    const TableModel& model, const cv::Mat& grey, const std::optional<calibration::Lens>& lens,
    std::span<const Anchor> landmarks);

}  // namespace umpire::vision
