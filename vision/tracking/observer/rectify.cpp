#include "vision/tracking/observer/rectify.h"

#include <algorithm>
#include <array>
#include <limits>
#include <opencv2/core.hpp>
#include <opencv2/core/hal/intrin.hpp>
#include <vector>

#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

// A lens bends slowly, so only every eighth cell is projected, and the rest are interpolated.
constexpr int kLatticeStep = 8;

// Where the lattice's points are in a thumbnail. Those that the camera cannot see are NaN.
cv::Mat2f ProjectLattice(const calibration::Camera& camera, const TableGrid& grid, int side) {
  cv::Mat2f lattice(grid.All().height / kLatticeStep + 2, grid.All().width / kLatticeStep + 2);
  for (int y = 0; y < lattice.rows; ++y) {
    for (int x = 0; x < lattice.cols; ++x) {
      const auto pixel = Project(camera, grid.GroundAt(cv::Point(x, y) * kLatticeStep));
      lattice(y, x) = pixel
                          ? cv::Vec2d((pixel->u + 0.5) / side - 0.5, (pixel->v + 0.5) / side - 0.5)
                          : cv::Vec2d::all(std::numeric_limits<double>::quiet_NaN());
    }
  }
  return lattice;
}

// Reads one float past the four thumbnail cells round (u, v).
inline void SampleThumbnail(const cv::Mat3f& thumbnail, float u, float v, float* out) {
  const int column = static_cast<int>(u);
  const int row = static_cast<int>(v);
  const float right = u - static_cast<float>(column);
  const float down = v - static_cast<float>(row);
  const float* upper = thumbnail[row][column].val;
  const float* lower = thumbnail[row + 1][column].val;
  cv::v_float32x4 sum = cv::v_setzero_f32();
  sum = cv::v_muladd(cv::v_load(upper), cv::v_setall_f32((1 - right) * (1 - down)), sum);
  sum = cv::v_muladd(cv::v_load(upper + 3), cv::v_setall_f32(right * (1 - down)), sum);
  sum = cv::v_muladd(cv::v_load(lower), cv::v_setall_f32((1 - right) * down), sum);
  sum = cv::v_muladd(cv::v_load(lower + 3), cv::v_setall_f32(right * down), sum);
  cv::v_store(out, sum);
}

void ResampleRow(const cv::Mat3f& thumbnail, const cv::Mat2f& lattice, int y,
                 std::vector<float>& samples, RectifiedFrame& out) {
  const int width = out.in_picture.cols;
  const auto last_u = static_cast<float>(thumbnail.cols - 2);
  const auto last_v = static_cast<float>(thumbnail.rows - 1);
  const float down = static_cast<float>(y % kLatticeStep) / kLatticeStep;
  const cv::Vec2f* upper = lattice[y / kLatticeStep];
  const cv::Vec2f* lower = lattice[y / kLatticeStep + 1];
  std::uint8_t* seen = out.in_picture[y];
  float* sample = samples.data();
  for (int x = 0, node = 0; x < width; ++node) {
    cv::Vec2f at = upper[node] * (1 - down) + lower[node] * down;
    const cv::Vec2f step =
        (upper[node + 1] * (1 - down) + lower[node + 1] * down - at) / kLatticeStep;
    for (const int end = std::min(width, x + kLatticeStep); x < end; ++x, at += step, sample += 4) {
      const bool is_inside = at[0] >= 0 && at[1] >= 0 && at[0] < last_u && at[1] < last_v;
      seen[x] = is_inside ? 255 : 0;
      if (is_inside) {
        SampleThumbnail(thumbnail, at[0], at[1], sample);
      } else {
        std::fill_n(sample, 4, 0.0F);
      }
    }
  }
  const float* colours = samples.data();
  float* brightness = out.colours.planes[0][y];
  float* red = out.colours.planes[1][y];
  float* blue = out.colours.planes[2][y];
  // From YCbCr, by ITU-R BT.601.
#pragma omp simd
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    brightness[x] = std::max(0.0F, colours[4 * x]);
    blue[x] = std::max(0.0F, colours[4 * x] + 1.772F * colours[4 * x + 1]);
    red[x] = std::max(0.0F, colours[4 * x] + 1.402F * colours[4 * x + 2]);
  }
}

}  // namespace

RectifiedFrame Rectify(const Frame& frame, const calibration::Camera& camera,
                       const TableGrid& grid) {
  const cv::Size size = grid.All().size();
  const TablePoint middle = grid.GroundAt(cv::Point(size / 2));
  const double pixels = grid.CellSpan() / PixelSpan(camera, middle).value_or(1_mm);
  const int side = 2 * std::clamp(cvRound(pixels / 2), 1, kLargestThumbnailSide / 2);
  const cv::Mat3f thumbnail = frame.Thumbnail(side);
  const cv::Mat2f lattice = ProjectLattice(camera, grid, side);
  RectifiedFrame rectified{frame.Time(), CellImage(size), cv::Mat1b(size)};
  std::vector<float> samples(std::size_t{4} * size.width);
  for (int y = 0; y < size.height; ++y)
    Vectorised<ResampleRow>(thumbnail, lattice, y, samples, rectified);
  return rectified;
}

cv::Rect PixelsOf(cv::Rect cells, const calibration::Camera& camera, const TableGrid& grid) {
  cv::Rect pixels;
  for (const double across : {0.0, 0.5, 1.0}) {
    for (const double down : {0.0, 0.5, 1.0}) {
      const cv::Point2d cell(cells.x + across * cells.width - 0.5,
                             cells.y + down * cells.height - 0.5);
      const auto pixel = Project(camera, grid.GroundAt(cell));
      if (!pixel) continue;
      pixels |= cv::Rect(cvRound(std::clamp<double>(pixel->u, 0, camera.lens.width)),
                         cvRound(std::clamp<double>(pixel->v, 0, camera.lens.height)), 1, 1);
    }
  }
  return pixels;
}

}  // namespace umpire::vision
