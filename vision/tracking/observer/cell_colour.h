// The mean colour of a few millimetres of table, as Frame::Thumbnail gives it.
#pragma once

#include <algorithm>
#include <cmath>
#include <opencv2/core/matx.hpp>
#include <vector>

namespace umpire::vision {

// Brightness, then the blue and red differences. More or less light scales all three alike.
using CellColour = cv::Vec3f;

// In grey levels. Colour differences span a smaller range than brightness, so they count for more.
inline float ColourGap(const CellColour& a, const CellColour& b) {
  const auto gap = [&](int i) { return std::abs(a.val[i] - b.val[i]); };
  const float colour = 1.5F * (gap(1) > gap(2) ? gap(1) : gap(2));
  return gap(0) > colour ? gap(0) : colour;
}

constexpr float kSameColour = 12;

// Whether a fair share of `others` have this colour. A few would be a die or a tuft.
inline bool IsAmong(const CellColour& colour, const std::vector<CellColour>& others) {
  const auto alike = [&](const CellColour& other) {
    return ColourGap(colour, other) < kSameColour;
  };
  return std::ranges::count_if(others, alike) * 25 > std::ssize(others);
}

// How much brighter `now` is, without dividing by black.
inline float LightRatio(const CellColour& now, const CellColour& then) {
  return (now[0] + 1) / (then[0] + 1);
}

// Whether `now` is just `then` in other light. Greys cannot tell, and are taken not to be.
inline bool IsRelit(const CellColour& now, const CellColour& then) {
  const float ratio = LightRatio(now, then);
  const bool has_colour = std::abs(then[1]) + std::abs(then[2]) > 6;
  return has_colour && ratio > 0.4F && ratio < 1.8F && ColourGap(now, then * ratio) < 7;
}

// `values` must not be empty.
inline float MedianOf(std::vector<float> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace umpire::vision
