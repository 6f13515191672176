// Decides which marker, if any, lies at one place in a picture, and measures it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "calibration/marker_view.h"
#include "vision/markers/codebook.h"
#include "vision/markers/pattern_fit.h"

namespace umpire::vision {

struct Suspects {
  std::span<const Code> expected;  // The game's own, of this size. Only these are reported.
  std::span<const Code> family;    // A stranger among these is not to be taken for one of them.
};

struct Guess {
  const Code* code = nullptr;
  float likeness = 0;  // A correlation, up to 1.
};

// The two codes most like these brightnesses of the inner cells, the better first.
[[nodiscard]] std::array<Guess, 2> GuessCodes(const CellGrid<float>& brightness,
                                              std::span<const Code> codes);

// Starts from `guesses`, and lets the pixels lead it to a better code. Returns nullopt unless the
// cells in plain view all agree with one code, and rule out every other that is expected.
[[nodiscard]] std::optional<calibration::MarkerView> Identify(const cv::Mat& grey,
                                                              const Chart& chart,
                                                              std::span<const Guess> guesses,
                                                              const Suspects& suspects,
                                                              Freedom freedom);

}  // namespace umpire::vision
