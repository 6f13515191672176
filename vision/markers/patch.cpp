#include "vision/markers/patch.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>
#include <span>

#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

using calibration::PixelPoint;

// A cubic's coefficients, lowest first.
using Cubic = std::array<double, 4>;

// The cubic with these values at 0, 1, 2 and 3.
Cubic CubicThrough(const std::array<double, 4>& v) {
  return {v[0], (-11 * v[0] + 18 * v[1] - 9 * v[2] + 2 * v[3]) / 6,
          (2 * v[0] - 5 * v[1] + 4 * v[2] - v[3]) / 2, (-v[0] + 3 * v[1] - 3 * v[2] + v[3]) / 6};
}

double CubicAt(const Cubic& c, double t) { return c[0] + t * (c[1] + t * (c[2] + t * c[3])); }

// A smooth function over a box, from its values on a grid of four by four. A mapping costs too much
// to ask at every pixel, and a wide lens bends it too much for a homography.
class Bicubic {
 public:
  explicit Bicubic(const std::array<std::array<double, 4>, 4>& rows) {
    std::array<Cubic, 4> along;
    for (int row = 0; row < 4; ++row) along[row] = CubicThrough(rows[row]);
    for (int k = 0; k < 4; ++k) {
      down_[k] = CubicThrough({along[0][k], along[1][k], along[2][k], along[3][k]});
    }
  }

  [[nodiscard]] Cubic Row(double t) const {
    return {CubicAt(down_[0], t), CubicAt(down_[1], t), CubicAt(down_[2], t), CubicAt(down_[3], t)};
  }

 private:
  std::array<Cubic, 4> down_;
};

// Blur mixes light, not grey levels, so the camera's gamma is taken out again.
const std::array<float, 256>& LightOfLevel() {
  static const auto kLight = [] {
    std::array<float, 256> light{};
    for (int level = 0; level < 256; ++level) {
      light[level] = static_cast<float>(std::pow(level / 255.0, 2.2));
    }
    return light;
  }();
  return kLight;
}

std::optional<cv::Rect> BoxAround(const cv::Mat& grey, const CellMapping& mapping, double reach) {
  double left = grey.cols;
  double top = grey.rows;
  double right = 0;
  double bottom = 0;
  for (const CellPoint corner : {CellPoint{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
    const auto pixel = mapping.to_pixel({corner.x * reach, corner.y * reach});
    if (!pixel) return std::nullopt;
    left = std::min(left, std::max(0.0, pixel->u));
    top = std::min(top, std::max(0.0, pixel->v));
    right = std::max(right, std::min<double>(grey.cols, pixel->u + 1));
    bottom = std::max(bottom, std::min<double>(grey.rows, pixel->v + 1));
  }
  if (right - left < 6 || bottom - top < 6) return std::nullopt;
  return cv::Rect(cv::Point(cvFloor(left), cvFloor(top)), cv::Point(cvCeil(right), cvCeil(bottom)));
}

// Cells to a pixel, for x and for y.
std::optional<CellPoint> CellsPerPixel(const CellMapping& mapping) {
  const auto centre = mapping.to_pixel({});
  if (!centre) return std::nullopt;
  const auto right = mapping.to_cells({centre->u + 1, centre->v});
  const auto down = mapping.to_cells({centre->u, centre->v + 1});
  if (!right || !down) return std::nullopt;
  return CellPoint{std::hypot(right->x, down->x), std::hypot(right->y, down->y)};
}

void FillRow(const Cubic& cubic, float step, int count, float* values) {
  const cv::Vec4f c = cv::Vec4d(cubic.data());
  for (int i = 0; i < count; ++i) {
    const float t = static_cast<float>(i) * step;
    values[i] = c.val[0] + t * (c.val[1] + t * (c.val[2] + t * c.val[3]));
  }
}

// Unlike cv::resize, this is quick for any whole factor, and starts no threads.
cv::Mat Binned(const cv::Mat& pixels, int merge) {
  cv::Mat merged(pixels.size() / merge, CV_8U);
  std::vector<int> sums(pixels.cols);
  const float share = 1 / static_cast<float>(merge * merge);
  for (int row = 0; row < merged.rows; ++row) {
    std::ranges::fill(sums, 0);
    for (int part = 0; part < merge; ++part) {
      const auto* levels = pixels.ptr<std::uint8_t>(row * merge + part);
      for (std::size_t column = 0; column < sums.size(); ++column) sums[column] += levels[column];
    }
    auto* out = merged.ptr<std::uint8_t>(row);
    for (auto first = sums.begin(); first != sums.end(); first += merge) {
      *out++ = static_cast<std::uint8_t>(
          cvRound(static_cast<float>(std::accumulate(first, first + merge, 0)) * share));
    }
  }
  return merged;
}

// Burnt-out paper is a plateau at the top of the patch's values. That is white, unless the picture
// was dimmed after it was clipped. Lower down, even paper in a sharp picture makes a plateau too,
// and only ink that is washed out tells the two apart.
std::optional<float> CeilingOf(std::span<const float> values) {
  constexpr std::size_t kSamples = 128;
  constexpr float kPlateau = 0.94F;  // Of the top. Compression scatters it this far.
  constexpr float kCeiling = 0.92F;
  std::array<float, kSamples> samples;
  for (std::size_t i = 0; i < kSamples; ++i) samples[i] = values[i * values.size() / kSamples];
  const auto top = samples.end() - kSamples / 12;
  std::ranges::nth_element(samples, top);
  const auto share_from = [&](float least) {
    const auto count =
        std::ranges::count_if(samples, [least](float value) { return value >= least; });
    return static_cast<double>(count) / kSamples;
  };
  const double plateau = share_from(kPlateau * *top);
  const bool is_white = *top >= LightOfLevel()[kSaturationLevel];
  const bool is_full_white = *top >= LightOfLevel()[252];
  const bool is_washed_out = share_from(0.25F * *top) > 0.85;
  const bool is_burnt = (is_full_white && plateau >= 0.2) || (is_washed_out && plateau >= 0.3) ||
                        (is_white && plateau >= 0.42);
  if (!is_burnt) return std::nullopt;
  return kCeiling * *top;
}

void TakePixels(const cv::Mat& pixels, const Bicubic& xs, const Bicubic& ys, double reach,
                PixelPatch& patch) {
  const auto& light = LightOfLevel();
  for (auto* array : {&patch.x, &patch.y, &patch.value}) array->resize(pixels.total() + 1);
  const int width = pixels.cols;
  const float across = 3 / static_cast<float>(width - 1);
  const auto limit = static_cast<float>(reach);
  std::size_t count = 0;
  for (int row = 0; row < pixels.rows; ++row) {
    float* x = &patch.x[count];
    float* y = &patch.y[count];
    const double down = 3.0 * row / (pixels.rows - 1);
    FillRow(xs.Row(down), across, width, x);
    FillRow(ys.Row(down), across, width, y);
    // A row crosses the square in one run.
    const auto outside = [&](int i) { return std::max(std::abs(x[i]), std::abs(y[i])) >= limit; };
    int first = 0;
    int end = width;
    while (first < end && outside(first)) ++first;
    while (first < end && outside(end - 1)) --end;
    std::memmove(x, x + first, (end - first) * sizeof *x);
    std::memmove(y, y + first, (end - first) * sizeof *y);
    const auto* levels = pixels.ptr<std::uint8_t>(row);
    for (int column = first; column < end; ++column) patch.value[count++] = light[levels[column]];
  }
  if (count > 0) patch.ceiling = CeilingOf({patch.value.data(), count});
  patch.mask.assign(count, 1);
  for (auto* array : {&patch.x, &patch.y, &patch.value, &patch.mask}) {
    array->resize(count);
    array->resize((count + PixelPatch::kBlock - 1) / PixelPatch::kBlock * PixelPatch::kBlock);
  }
}

}  // namespace

int BinningFor(double cell_pixels, double wanted) {
  return static_cast<int>(std::clamp(cell_pixels / wanted, 1.0, 1000.0));
}

std::optional<PixelPatch> ExtractPatch(const cv::Mat& grey, const CellMapping& mapping,
                                       double reach, double cell_pixels) {
  auto box = BoxAround(grey, mapping, reach);
  const auto rates = CellsPerPixel(mapping);
  if (!box || !rates) return std::nullopt;
  const int merge = BinningFor(1 / std::max(rates->x, rates->y), cell_pixels);
  const cv::Size size(box->width / merge, box->height / merge);
  if (size.width < 6 || size.height < 6) return std::nullopt;
  cv::Mat pixels = grey(cv::Rect(box->tl(), size * merge));
  if (merge > 1) pixels = Binned(pixels, merge);

  std::array<std::array<double, 4>, 4> xs{};
  std::array<std::array<double, 4>, 4> ys{};
  const auto node = [merge](int start, int count, int i) {
    return start + (merge - 1) / 2.0 + merge * (count - 1) * i / 3.0;
  };
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      const auto at = mapping.to_cells(
          PixelPoint{node(box->x, size.width, column), node(box->y, size.height, row)});
      if (!at) return std::nullopt;
      xs[row][column] = at->x;
      ys[row][column] = at->y;
    }
  }
  PixelPatch patch{.step_x = static_cast<float>(rates->x * merge),
                   .step_y = static_cast<float>(rates->y * merge),
                   .merged = merge};
  Vectorised<TakePixels>(pixels, Bicubic(xs), Bicubic(ys), reach, patch);
  if (patch.x.size() <= PixelPatch::kBlock) return std::nullopt;
  return patch;
}

}  // namespace umpire::vision
