#include "vision/tracking/observer/illumination_field.h"

#include <cstdint>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

constexpr int kBlockSide = 4;  // In cells, of the field where it is interpolated.
constexpr float kLeastTextureNoise = 0.006F;

float SampleMedian(std::vector<float> values, float otherwise) {
  return values.empty() ? otherwise : MedianOf(std::move(values));
}

// A residual from a median is often exactly 0, so a median of those would understate the noise.
float TrimmedRootMeanSquare(const std::vector<float>& magnitudes) {
  const float most = 5 * SampleMedian(magnitudes, 0);
  float sum = 0;
  for (const float magnitude : magnitudes)
    sum += std::min(magnitude, most) * std::min(magnitude, most);
  return std::sqrt(sum / std::max(1.0F, static_cast<float>(magnitudes.size())));
}

// Gives the plane divided by `gain`, and its ratio to the background.
cv::Mat1f BalancePlane(const cv::Mat1f& plane, const cv::Mat1f& background, float gain,
                       cv::Mat1f& balanced) {
  cv::Mat1f ratios(plane.size());
  const float* now = plane[0];
  const float* then = background[0];
  float* level = balanced[0];
  float* ratio = ratios[0];
  const float scale = 1 / gain;
  const int count = plane.size().area();
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    level[i] = now[i] * scale;
    ratio[i] = (level[i] + kDarkOffset) / (then[i] + kDarkOffset);
  }
  return ratios;
}

// Positive where the two textures are unrelated, negative where they agree, and about half the
// noise's variance where there is none.
cv::Mat1f TextureMismatch(const cv::Mat1f& now, const cv::Mat1f& then,
                          const cv::Mat1f& brightness) {
  cv::Mat1f scores(now.size());
  const float* a = now[0];
  const float* b = then[0];
  const float* level = brightness[0];
  float* score = scores[0];
  const int count = now.size().area();
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const float mismatch = 0.5F * (a[i] - b[i]) * (a[i] - b[i]) - a[i] * b[i];
    score[i] = level[i] < kClipped - 12 ? mismatch : 0;
  }
  cv::Mat1f mean;
  cv::sepFilter2D(scores, mean, CV_32F, cv::Mat1f(1, 5, 0.2F), cv::Mat1f(1, 5, 0.2F));
  return mean;
}

cv::Mat1b CellsThatAreOnlyRelit(const CellImage& gains, const cv::Mat1f& mismatch, float noise,
                                const IlluminationOptions options) {
  cv::Mat1b lit(gains.Size());
  const std::array gain{gains.planes[0][0], gains.planes[1][0], gains.planes[2][0]};
  const float* score = mismatch[0];
  std::uint8_t* out = lit[0];
  const float most = noise * noise + kLeastTextureNoise * kLeastTextureNoise;
  const int count = gains.Size().area();
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    // Where the texture plainly shows through, the light may be of quite another colour.
    const float kept = score[i] < -most ? 2.0F : 1.0F;
    const float slack = score[i] < most ? kept : 0.0F;
    out[i] = IsGainOfLight(gain[0][i], gain[1][i], gain[2][i], slack, options) ? 255 : 0;
  }
  return lit;
}

// Fills the holes in gains that are premultiplied by their weight, which is the last channel, from
// ever coarser averages: the pull-push method of Gortler and others (1996).
void PullPush(cv::Mat4f& gains) {
  cv::Mat4f coarse(1, 1, cv::Vec4f::all(1));
  if (gains.total() > 1) {
    coarse = cv::Mat4f((gains.rows + 1) / 2, (gains.cols + 1) / 2, cv::Vec4f());
    for (int y = 0; y < gains.rows; ++y) {
      for (int x = 0; x < gains.cols; ++x) coarse(y / 2, x / 2) += gains(y, x);
    }
    for (cv::Vec4f& sum : coarse) sum *= 1 / std::max(1.0F, sum[3]);
    PullPush(coarse);
  }
  for (int y = 0; y < gains.rows; ++y) {
    for (int x = 0; x < gains.cols; ++x) gains(y, x) += coarse(y / 2, x / 2) * (1 - gains(y, x)[3]);
  }
}

// Each block is sampled at its middle, which is enough since `gains` are medians already.
void InterpolateUnmeasured(CellImage& gains, const cv::Mat1b& is_measured) {
  const cv::Size size = gains.Size();
  // The rim of a sleeve may pass for a shadow, and must not be spread over the rest of it.
  cv::Mat1b is_well_inside;
  cv::erode(is_measured, is_well_inside, cv::Mat(), {-1, -1}, 2);
  cv::Mat4f blocks(size.height / kBlockSide + 1, size.width / kBlockSide + 1, cv::Vec4f());
  for (int y = kBlockSide / 2; y < size.height; y += kBlockSide) {
    for (int x = kBlockSide / 2; x < size.width; x += kBlockSide) {
      if (!is_well_inside(y, x)) continue;
      const CellColour gain = gains.At({x, y});
      blocks(y / kBlockSide, x / kBlockSide) = cv::Vec4f(gain[0], gain[1], gain[2], 1) * 0.5F;
    }
  }
  PullPush(blocks);
  for (int y = 0; y < size.height; ++y) {
    const std::uint8_t* row = is_measured[y];
    const std::uint8_t* end = row + size.width;
    for (const std::uint8_t* at = std::find(row, end, 0); at != end;
         at = std::find(at + 1, end, 0)) {
      const auto x = static_cast<int>(at - row);
      for (int i = 0; i < 3; ++i) gains.planes[i](y, x) = blocks(y / kBlockSide, x / kBlockSide)[i];
    }
  }
}

// Replaces `gains` by the plane with them divided out.
void DivideOut(const cv::Mat1f& plane, cv::Mat1f& gains) {
  const float* level = plane[0];
  float* gain = gains[0];
  const int count = plane.size().area();
#pragma omp simd
  for (int i = 0; i < count; ++i)
    gain[i] = std::max(0.0F, (level[i] + kDarkOffset) / gain[i] - kDarkOffset);
}

}  // namespace

IlluminationField EstimateIllumination(const CellImage& picture, const CellImage& background,
                                       const cv::Mat1b& likely_clear,
                                       const IlluminationOptions& options) {
  IlluminationField field{.balanced = CellImage(picture.Size())};
  CellImage gains;
  for (std::size_t i = 0; i < gains.planes.size(); ++i) {
    const cv::Mat1f& now = picture.planes[i];
    const cv::Mat1f& then = background.planes[i];
    const auto ratio = [&](cv::Point cell) { return (now(cell) + 1) / (then(cell) + 1); };
    const float gain = std::clamp(SampleMedian(SampleCells(likely_clear, ratio), 1), 0.1F, 10.0F);
    if (i == 0) field.clipped_at = kClipped / gain;
    gains.planes[i] =
        SeparableMedian(Vectorised<BalancePlane>(now, then, gain, field.balanced.planes[i]));
  }

  const cv::Mat1f texture = FineTexture(field.balanced.Brightness());
  const cv::Mat1f known_texture = FineTexture(background.Brightness());
  const auto gap = [&](cv::Point cell) { return std::abs(texture(cell) - known_texture(cell)); };
  field.texture_noise = TrimmedRootMeanSquare(SampleCells(likely_clear, gap));
  field.is_measured = Vectorised<CellsThatAreOnlyRelit>(
      gains, Vectorised<TextureMismatch>(texture, known_texture, picture.Brightness()),
      field.texture_noise, options);
  // Here and there the cloth has too little texture to show that it is hidden.
  cv::morphologyEx(field.is_measured, field.is_measured, cv::MORPH_OPEN, cv::Mat(), {-1, -1}, 2);

  InterpolateUnmeasured(gains, field.is_measured);
  for (std::size_t i = 0; i < gains.planes.size(); ++i)
    Vectorised<DivideOut>(field.balanced.planes[i], gains.planes[i]);
  field.relit = std::move(gains);
  return field;
}

}  // namespace umpire::vision
