// Decides which marker, if any, lies at one place in a picture, and measures it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "calibration/marker_detection.h"
#include "vision/markers/codebook.h"
#include "vision/markers/pattern_fit.h"

namespace umpire::vision {

struct CodeSets {
  std::span<const Code> expected;  // The game's own, of this size. Only these are reported.
  std::span<const Code> family;    // A stranger among these is not to be taken for one of them.
};

struct CodeReading {
  calibration::MarkerDetection view;
  // Other expected markers that differ from it only where it is hidden. With any, the id is unsafe.
  std::vector<MarkerId> rivals;
};

// Starts from `guesses`, and lets the pixels lead it to a better code. Returns nullopt unless the
// cells in plain view all agree with an expected code.
[[nodiscard]] std::optional<CodeReading> Identify(const cv::Mat& grey, const CellMapping& mapping,
                                                  std::span<const CodeGuess> guesses,
                                                  const CodeSets& code_sets, WarpModel freedom);

}  // namespace umpire::vision
