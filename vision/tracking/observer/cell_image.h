// A picture on the table's grid, and the loops that go over whole ones.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace umpire::vision {

// Brightness, red and blue, from 0 to 255. More or less light scales each of them.
using CellColour = cv::Vec3f;

// A colour at or above this is clipped by the sensor, and has lost its texture.
constexpr float kClipped = 243;
// Added to both sides of a ratio of colours, so that noise in the dark does not swamp it.
constexpr float kDarkOffset = 12;

// In grey levels: the largest difference in brightness or in either chroma.
inline float ColourGap(float brightness, float red, float blue) {
  const float chroma = std::max(std::abs(red - brightness), std::abs(blue - brightness));
  return std::max(std::abs(brightness), chroma);
}
inline float ColourGap(const CellColour& a, const CellColour& b) {
  return ColourGap(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

// Copies share their planes, as cv::Mat's do.
struct CellImage {
  CellImage() = default;
  explicit CellImage(cv::Size size) : planes{cv::Mat1f(size), cv::Mat1f(size), cv::Mat1f(size)} {}

  [[nodiscard]] const cv::Mat1f& Brightness() const { return planes[0]; }
  [[nodiscard]] cv::Size Size() const { return planes[0].size(); }
  [[nodiscard]] CellColour At(cv::Point cell) const {
    return {planes[0](cell), planes[1](cell), planes[2](cell)};
  }
  [[nodiscard]] CellImage Clone() const;
  // `mask` has the size of `cells`, and covers it.
  void CopyFrom(const CellImage& other, cv::Rect cells, const cv::Mat1b& mask);

  std::array<cv::Mat1f, 3> planes;
};

// The cells that differ by more than `least`, plus `share` of their `contrast`.
[[nodiscard]] cv::Mat1b ChangedCells(const CellImage& a, const CellImage& b, float least,
                                     const cv::Mat1f& contrast, float share);

// The range of values in and around each cell: the morphological gradient.
[[nodiscard]] cv::Mat1f LocalContrast(const cv::Mat1f& plane);

// The median of five along rows, and then along columns (Narendra 1981). It smooths away what is
// one or two cells wide, and keeps a step, such as the edge of a sun patch.
[[nodiscard]] cv::Mat1f SeparableMedian(const cv::Mat1f& plane);

// Fine texture, as each cell's share above or below the median round it. Light does not change it.
[[nodiscard]] cv::Mat1f FineTexture(const cv::Mat1f& brightness);

// `values` must not be empty.
[[nodiscard]] float MedianOf(std::vector<float> values);

// A measure at one in 49 of the cells that are set in `mask`.
template <typename Measure>
std::vector<float> SampleCells(const cv::Mat1b& mask, const Measure& measure) {
  std::vector<float> values;
  for (int y = 3; y < mask.rows; y += 7) {
    for (int x = 3; x < mask.cols; x += 7) {
      if (mask(y, x)) values.push_back(measure(cv::Point(x, y)));
    }
  }
  return values;
}

}  // namespace umpire::vision
