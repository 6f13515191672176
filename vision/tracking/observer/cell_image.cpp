#include "vision/tracking/observer/cell_image.h"

#include <cassert>
#include <cstdint>
#include <opencv2/imgproc.hpp>

#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

// By value, unlike the standard ones, so that the loops become vector code.
inline float Lesser(float a, float b) { return a < b ? a : b; }
inline float Greater(float a, float b) { return a > b ? a : b; }

inline float MedianOfFive(float a, float b, float c, float d, float e) {
  const float low = Greater(Lesser(a, b), Lesser(c, d));
  const float high = Lesser(Greater(a, b), Greater(c, d));
  return Greater(Lesser(low, high), Lesser(Greater(low, high), e));
}

void CopyChosenCells(std::array<cv::Mat1f, 3>& planes, const CellImage& other, cv::Rect cells,
                     const cv::Mat1b& mask) {
  assert(mask.size() == cells.size());
  for (std::size_t i = 0; i < planes.size(); ++i) {
    for (int y = 0; y < cells.height; ++y) {
      const float* from = other.planes[i][cells.y + y] + cells.x;
      float* to = planes[i][cells.y + y] + cells.x;
      const std::uint8_t* chosen = mask[y];
#pragma omp simd
      for (int x = 0; x < cells.width; ++x) {
        const float offered = from[x];
        const float kept = to[x];
        to[x] = chosen[x] != 0 ? offered : kept;
      }
    }
  }
}

cv::Mat1b ChangedCellsLoop(const CellImage& a, const CellImage& b, float least,
                           const cv::Mat1f& contrast, float share) {
  assert(a.Size() == b.Size() && a.Size() == contrast.size());
  cv::Mat1b changed(a.Size());
  const std::array from{a.planes[0][0], a.planes[1][0], a.planes[2][0]};
  const std::array to{b.planes[0][0], b.planes[1][0], b.planes[2][0]};
  const float* range = contrast[0];
  std::uint8_t* out = changed[0];
  const int count = a.Size().area();
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const float gap =
        ColourGap(from[0][i] - to[0][i], from[1][i] - to[1][i], from[2][i] - to[2][i]);
    out[i] = gap > least + share * range[i] ? 255 : 0;
  }
  return changed;
}

cv::Mat1f SeparableMedianLoop(const cv::Mat1f& plane) {
  cv::Mat1f median(plane.size());
  const int width = plane.cols;
  std::vector<float> padded(width + 4);
  float* line = padded.data() + 2;
  for (int y = 0; y < plane.rows; ++y) {
    std::array<const float*, 5> rows{};
    for (int i = 0; i < 5; ++i) rows[i] = plane[std::clamp(y + i - 2, 0, plane.rows - 1)];
#pragma omp simd
    for (int x = 0; x < width; ++x)
      line[x] = MedianOfFive(rows[0][x], rows[1][x], rows[2][x], rows[3][x], rows[4][x]);
    line[-2] = line[-1] = line[0];
    line[width] = line[width + 1] = line[width - 1];
    float* out = median[y];
#pragma omp simd
    for (int x = 0; x < width; ++x)
      out[x] = MedianOfFive(line[x - 2], line[x - 1], line[x], line[x + 1], line[x + 2]);
  }
  return median;
}

cv::Mat1f FineTextureLoop(const cv::Mat1f& brightness) {
  // So that one marker or die does not outweigh the cloth round it.
  constexpr float kMostTexture = 0.12F;
  cv::Mat1f texture = SeparableMedian(brightness);
  const int width = texture.cols;
  for (int y = 0; y < texture.rows; ++y) {
    const float* own = brightness[y];
    float* out = texture[y];
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      const float share = (own[x] - out[x]) / (out[x] + kDarkOffset);
      out[x] = Greater(-kMostTexture, Lesser(kMostTexture, share));
    }
  }
  return texture;
}

}  // namespace

CellImage CellImage::Clone() const {
  CellImage copy;
  for (std::size_t i = 0; i < planes.size(); ++i) copy.planes[i] = planes[i].clone();
  return copy;
}

void CellImage::CopyFrom(const CellImage& other, cv::Rect cells, const cv::Mat1b& mask) {
  Vectorised<CopyChosenCells>(planes, other, cells, mask);
}

cv::Mat1b ChangedCells(const CellImage& a, const CellImage& b, float least,
                       const cv::Mat1f& contrast, float share) {
  return Vectorised<ChangedCellsLoop>(a, b, least, contrast, share);
}

cv::Mat1f LocalContrast(const cv::Mat1f& plane) {
  cv::Mat1f contrast;
  cv::morphologyEx(plane, contrast, cv::MORPH_GRADIENT, cv::Mat());
  return contrast;
}

cv::Mat1f SeparableMedian(const cv::Mat1f& plane) { return Vectorised<SeparableMedianLoop>(plane); }

cv::Mat1f FineTexture(const cv::Mat1f& brightness) {
  return Vectorised<FineTextureLoop>(brightness);
}

float MedianOf(std::vector<float> values) {
  assert(!values.empty());
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace umpire::vision
