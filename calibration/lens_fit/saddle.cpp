#include "calibration/lens_fit/saddle.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace umpire::calibration {
namespace {

constexpr double kArmLength = 0.4;  // In squares.

using OppositePixels = std::pair<cv::Point2d, cv::Point2d>;

// Pairs of places, opposite each other, along the four edges that meet at the corner.
std::vector<OppositePixels> PairsAlongEdges(const cv::Matx33d& pixel_from_board,
                                            double half_width) {
  std::vector<OppositePixels> pairs;
  for (int along = 1; along <= 20; ++along) {
    for (int across = -5; across <= 5; ++across) {
      const double a = kArmLength * along / 20;
      const double b = half_width * across / 5;
      for (const cv::Point2d at : {cv::Point2d(a, b), cv::Point2d(b, a)}) {
        pairs.emplace_back(ApplyHomography(pixel_from_board, at),
                           ApplyHomography(pixel_from_board, -at));
      }
    }
  }
  return pairs;
}

cv::Mat3f BrightnessAndGradient(const cv::Mat& grey) {
  std::array<cv::Mat, 3> planes;
  grey.convertTo(planes[0], CV_32F);
  cv::GaussianBlur(planes[0], planes[0], {5, 5}, 0.7);
  cv::Sobel(planes[0], planes[1], CV_32F, 1, 0, 1, 0.5);
  cv::Sobel(planes[0], planes[2], CV_32F, 0, 1, 1, 0.5);
  cv::Mat merged;
  cv::merge(planes.data(), planes.size(), merged);
  return merged;
}

std::optional<cv::Vec3d> SampleBilinear(const cv::Mat3f& patch, cv::Point2d at) {
  if (!(at.x >= 1 && at.y >= 1 && at.x < patch.cols - 2 && at.y < patch.rows - 2))
    return std::nullopt;
  const cv::Point cell(static_cast<int>(at.x), static_cast<int>(at.y));
  const auto x = static_cast<float>(at.x - cell.x);
  const auto y = static_cast<float>(at.y - cell.y);
  const cv::Vec3f* above = &patch(cell);
  const cv::Vec3f* below = &patch(cell.y + 1, cell.x);
  return (above[0] * (1 - x) + above[1] * x) * (1 - y) + (below[0] * (1 - x) + below[1] * x) * y;
}

struct SaddleStep {
  cv::Vec2d shift;
  double asymmetry = 1;  // 0 where opposite places match, and 1 where they are unrelated.
};

// One Gauss-Newton step. The residuals are the differences between opposite places.
SaddleStep StepToSymmetry(const cv::Mat3f& patch, const std::vector<OppositePixels>& pairs,
                          cv::Point2d offset) {
  cv::Matx22d normal;
  cv::Vec2d gradient;
  double count = 0, sum = 0, squares = 0, differences = 0;
  for (const auto& [one, other] : pairs) {
    const auto a = SampleBilinear(patch, one + offset);
    const auto b = SampleBilinear(patch, other + offset);
    if (!a || !b) continue;
    const cv::Vec3d difference = *a - *b;
    const cv::Vec2d jacobian(difference[1], difference[2]);
    normal += jacobian * jacobian.t();
    gradient -= jacobian * difference[0];
    differences += difference[0] * difference[0];
    count += 2;
    sum += (*a)[0] + (*b)[0];
    squares += (*a)[0] * (*a)[0] + (*b)[0] * (*b)[0];
  }
  constexpr double kLeastContrast = 4;  // Grey levels.
  const double spread = count > 0 ? squares - sum * sum / count : 0;
  if (count < static_cast<double>(pairs.size()) || spread < count * kLeastContrast * kLeastContrast)
    return {};
  return {normal.solve(gradient, cv::DECOMP_LU), differences / spread};
}

}  // namespace

std::optional<cv::Point2d> RefineSaddle(const cv::Mat& grey, const cv::Matx33d& pixel_from_board,
                                        double clear) {
  const cv::Point2d start = ApplyHomography(pixel_from_board, {});
  double reach = 0;
  for (const cv::Point2d arm : {cv::Point2d(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
    reach = std::max(reach, cv::norm(ApplyHomography(pixel_from_board, arm * kArmLength) - start));
  }
  if (!(reach < 200) || !cv::Rect2d({}, cv::Size2d(grey.size())).contains(start))
    return std::nullopt;
  const int half = static_cast<int>(reach) + 6;
  const cv::Rect area =
      cv::Rect(cvRound(start.x) - half, cvRound(start.y) - half, 2 * half, 2 * half) &
      cv::Rect({}, grey.size());
  const cv::Mat3f patch = BrightnessAndGradient(grey(area));
  const std::vector<OppositePixels> pairs =
      PairsAlongEdges(pixel_from_board, std::min(0.6 * clear, 0.12));

  cv::Point2d shift;
  for (int round = 0; round < 20; ++round) {
    const SaddleStep step = StepToSymmetry(patch, pairs, shift - cv::Point2d(area.tl()));
    shift += cv::Point2d(step.shift);
    if (!(cv::norm(shift) < reach / 2)) return std::nullopt;
    if (cv::norm(step.shift) < 0.003)
      return step.asymmetry < 0.06 ? std::optional(start + shift) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace umpire::calibration
