#include "vision/sources/pixel_loops.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <opencv2/core.hpp>
#include <opencv2/core/hal/intrin.hpp>
#include <vector>

#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

// A width that is known at compile time can be vectorised. 0 stands for `width`.
template <int KnownWidth, typename Sum>
inline void AddAcross(const Sum* columns, int width, int count, float gain, float offset,
                      float* means) {
  const std::ptrdiff_t step = KnownWidth > 0 ? KnownWidth : width;
  for (int x = 0; x < count; ++x) {
    Sum sum = 0;
    for (int i = 0; i < step; ++i) sum = static_cast<Sum>(sum + columns[x * step + i]);
    means[x] = gain * static_cast<float>(sum) + offset;
  }
}

template <typename Sample, typename Sum>
inline void FillBlockMeans(const cv::Mat& plane, cv::Size block, float gain, float offset,
                           cv::Mat1f& means) {
  // Reading the picture is most of the cost, and a large block's mean needs only half its rows.
  const int row_step = block.height >= 6 && block.height % 2 == 0 ? 2 : 1;
  const int rows = block.height / row_step;
  gain /= static_cast<float>(rows * block.width);
  std::vector<Sum> wide(plane.cols);
  std::vector<Sum> narrow(plane.cols);
  for (int y = 0; y < means.rows; ++y) {
    Sum* columns = wide.data();
    Sum* spare = narrow.data();
    std::ptrdiff_t count = plane.cols;
    std::copy_n(plane.ptr<Sample>(y * block.height), count, columns);
    for (int row = 1; row < rows; ++row) {
      const auto* samples = plane.ptr<Sample>(y * block.height + row * row_step);
#pragma omp simd
      for (std::ptrdiff_t x = 0; x < count; ++x)
        columns[x] = static_cast<Sum>(columns[x] + samples[x]);
    }
    int width = block.width;
    for (; width % 2 == 0; width /= 2, std::swap(columns, spare)) {
      count /= 2;
#pragma omp simd
      for (std::ptrdiff_t x = 0; x < count; ++x)
        spare[x] = static_cast<Sum>(columns[2 * x] + columns[2 * x + 1]);
    }
    if (width == 3) {
      AddAcross<3>(columns, width, means.cols, gain, offset, means[y]);
    } else {
      AddAcross<0>(columns, width, means.cols, gain, offset, means[y]);
    }
  }
}

constexpr int kTransposeBlock = 16;

// Four rounds of interleaving transpose sixteen rows of sixteen bytes.
inline void TransposeBlock(const std::uint8_t* from, std::ptrdiff_t from_step, std::uint8_t* to,
                           std::ptrdiff_t to_step) {
  std::array<cv::v_uint8x16, kTransposeBlock> rows;
  for (int i = 0; i < kTransposeBlock; ++i) rows[i] = cv::v_load(from + i * from_step);
  for (int round = 0; round < 4; ++round) {
    const auto before = rows;
    for (std::size_t i = 0; i < 8; ++i)
      cv::v_zip(before[i], before[i + 8], rows[2 * i], rows[2 * i + 1]);
  }
  for (int i = 0; i < kTransposeBlock; ++i) cv::v_store(to + i * to_step, rows[i]);
}

// A flip is only a matter of taking the rows of one picture or the other from the bottom up.
cv::Mat TransposedGrey(const cv::Mat& stored, Orientation orientation) {
  cv::Mat upright(stored.cols, stored.rows, CV_8U);
  const auto from_step =
      static_cast<std::ptrdiff_t>(stored.step[0]) * (orientation.flip_across ? -1 : 1);
  const auto to_step =
      static_cast<std::ptrdiff_t>(upright.step[0]) * (orientation.flip_down ? -1 : 1);
  const std::uint8_t* from = stored.ptr(orientation.flip_across ? stored.rows - 1 : 0);
  std::uint8_t* to = upright.ptr(orientation.flip_down ? upright.rows - 1 : 0);
  constexpr int kBand = 4 * kTransposeBlock;  // A whole line of the cache is written at one visit.
  for (int band = 0; band < stored.rows; band += kBand) {
    for (int across = 0; across < stored.cols; across += kTransposeBlock) {
      for (int down = band; down < std::min(band + kBand, stored.rows); down += kTransposeBlock) {
        // The last blocks overlap the ones before them.
        const int x = std::min(across, stored.cols - kTransposeBlock);
        const int y = std::min(down, stored.rows - kTransposeBlock);
        TransposeBlock(from + y * from_step + x, from_step, to + x * to_step + y, to_step);
      }
    }
  }
  return upright;
}

cv::Mat1f BlockMeansLoop(const cv::Mat& plane, cv::Size block, float gain, float offset) {
  cv::Mat1f means(plane.rows / block.height, plane.cols / block.width);
  if (plane.depth() == CV_8U) {
    FillBlockMeans<std::uint8_t, std::uint16_t>(plane, block, gain, offset, means);
  } else {
    FillBlockMeans<std::uint16_t, std::uint32_t>(plane, block, gain, offset, means);
  }
  return means;
}

}  // namespace

cv::Mat1f BlockMeans(const cv::Mat& plane, cv::Size block, float gain, float offset) {
  return Vectorised<BlockMeansLoop>(plane, block, gain, offset);
}

cv::Mat ApplyOrientation(const cv::Mat& stored, Orientation orientation) {
  if (orientation.transpose && stored.type() == CV_8UC1 &&
      std::min(stored.rows, stored.cols) >= kTransposeBlock) {
    return TransposedGrey(stored, orientation);
  }
  cv::Mat turned = orientation.transpose ? cv::Mat(stored.t()) : stored;
  if (!orientation.flip_across && !orientation.flip_down) return turned;
  cv::Mat flipped;
  const int one_way = orientation.flip_across ? 1 : 0;
  cv::flip(turned, flipped, orientation.flip_across && orientation.flip_down ? -1 : one_way);
  return flipped;
}

}  // namespace umpire::vision
