#include "tests/benchmarks/night/pixel_passes.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "vision/vector_code.h"

namespace umpire::night {
namespace {

using Wide = std::uint16_t;

inline uchar Clipped(std::int16_t level) {
  return static_cast<uchar>(std::clamp<std::int16_t>(level, 0, 255));
}

void BrightenLoop(cv::Mat1b plane, const cv::Mat1b& mask, double strength) {
  const auto factor = static_cast<Wide>(strength * 256);
  const int width = plane.cols;
  for (int y = 0; y < plane.rows; ++y) {
    uchar* row = plane[y];
    const uchar* lit = mask[y];
    for (int x = 0; x < width; ++x) {
      const auto share = static_cast<Wide>(static_cast<Wide>(lit[x] * factor) >> 8);
      row[x] =
          Clipped(static_cast<std::int16_t>(row[x] + (static_cast<Wide>(row[x] * share) >> 8)));
    }
  }
}

void CastShadowLoop(cv::Mat1b plane, cv::Point2d tip, cv::Point2d towards, int width) {
  std::vector<Wide> profile(width);
  for (int x = 0; x < width; ++x)
    profile[x] = static_cast<Wide>(std::min(60, 240 * std::min(x, width - x) / width));
  const cv::Point2d along = towards - tip;
  for (int y = 0; y < plane.rows; ++y) {
    const double share = (y - tip.y) / along.y;
    if (share <= 0) continue;
    const auto depth = static_cast<Wide>(256 * std::min(1.0, 4 * std::abs(y - tip.y) / width));
    const int left = cvRound(tip.x + along.x * share) - width / 2;
    const int end = std::min(plane.cols, left + width);
    uchar* row = plane[y];
    const Wide* shade = profile.data();
    for (int x = std::max(0, left); x < end; ++x) {
      const auto kept = static_cast<Wide>(256 - (static_cast<Wide>(shade[x - left] * depth) >> 8));
      row[x] = static_cast<uchar>(static_cast<Wide>(row[x] * kept) >> 8);
    }
  }
}

cv::Mat1b ExposeLoop(const cv::Mat1b& scene, const cv::Matx23d& scene_from_picture, int width,
                     const std::vector<float>& row_gains, const cv::Mat_<schar>& noise) {
  // Within a tile the warp is taken for a shift, which is out by under a tenth of a pixel.
  constexpr int kTileWidth = 96, kTileHeight = 32;
  cv::Mat1b picture(static_cast<int>(row_gains.size()), width);
  CV_Assert(picture.cols % kTileWidth == 0 && picture.rows % kTileHeight == 0);
  const std::vector<schar> no_noise(width);
  for (int top = 0; top < picture.rows; top += kTileHeight) {
    for (int left = 0; left < width; left += kTileWidth) {
      const cv::Vec2d middle((kTileWidth - 1) / 2.0, (kTileHeight - 1) / 2.0);
      const cv::Vec2d from =
          scene_from_picture * cv::Vec3d(left + middle[0], top + middle[1], 1) - middle;
      const int x0 = cvFloor(from[0]), y0 = cvFloor(from[1]);
      CV_Assert(x0 >= 0 && y0 >= 0 && x0 + kTileWidth < scene.cols &&
                y0 + kTileHeight < scene.rows);
      const double across = from[0] - x0, down = from[1] - y0;
      const auto b = static_cast<Wide>(256 * across * (1 - down)),
                 c = static_cast<Wide>(256 * (1 - across) * down),
                 d = static_cast<Wide>(256 * across * down), a = static_cast<Wide>(256 - b - c - d);
      for (int y = 0; y < kTileHeight; ++y) {
        const uchar* upper = scene[y0 + y] + x0;
        const uchar* lower = scene[y0 + y + 1] + x0;
        const schar* grain = (noise.empty() ? no_noise.data() : noise[top + y]) + left;
        uchar* __restrict out = picture[top + y] + left;
        const auto gain = static_cast<Wide>(row_gains[top + y] * 32768);
        for (int x = 0; x < kTileWidth; ++x) {
          const auto level =
              static_cast<Wide>(upper[x] * a + upper[x + 1] * b + lower[x] * c + lower[x + 1] * d);
          const auto lit = static_cast<Wide>((std::uint32_t{level} * gain) >> 16);
          out[x] =
              Clipped(static_cast<std::int16_t>((static_cast<Wide>(lit + 64) >> 7) + grain[x]));
        }
      }
    }
  }
  return picture;
}

void ToColourDifferencesLoop(cv::Mat1b blue, const cv::Mat1b& green, cv::Mat1b red) {
  const int width = blue.cols;
  for (int y = 0; y < blue.rows; ++y) {
    uchar* __restrict b = blue[y];
    uchar* __restrict r = red[y];
    const uchar* g = green[y];
    for (int x = 0; x < width; ++x) {
      const auto cb = static_cast<Wide>(32895 + 128 * b[x] - 85 * g[x] - 43 * r[x]);
      const auto cr = static_cast<Wide>(32895 + 128 * r[x] - 107 * g[x] - 21 * b[x]);
      b[x] = static_cast<uchar>(cb >> 8);
      r[x] = static_cast<uchar>(cr >> 8);
    }
  }
}

}  // namespace

void Brighten(cv::Mat1b plane, const cv::Mat1b& mask, double strength) {
  Vectorised<BrightenLoop>(plane, mask, strength);
}

void CastShadow(cv::Mat1b plane, cv::Point2d tip, cv::Point2d towards, int width) {
  Vectorised<CastShadowLoop>(plane, tip, towards, width);
}

cv::Mat1b Expose(const cv::Mat1b& scene, const cv::Matx23d& scene_from_picture, int width,
                 const std::vector<float>& row_gains, const cv::Mat_<schar>& noise) {
  return Vectorised<ExposeLoop>(scene, scene_from_picture, width, row_gains, noise);
}

void ToColourDifferences(cv::Mat1b blue, const cv::Mat1b& green, cv::Mat1b red) {
  Vectorised<ToColourDifferencesLoop>(blue, green, red);
}

}  // namespace umpire::night
