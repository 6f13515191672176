#include "vision/markers/ring_probe.h"

#include <algorithm>
#include <utility>

#include "vision/markers/patch.h"

namespace umpire::vision {

inline float RingProbe::Sample(cv::Point2f at) const {
  const int column = static_cast<int>(at.x);
  const int row = static_cast<int>(at.y);
  const float right = at.x - static_cast<float>(column);
  const std::uint8_t* above = picture_.data + row * picture_.step[0] + column;
  const std::uint8_t* below = above + picture_.step[0];
  const auto between = [right](const std::uint8_t* two) {
    return static_cast<float>(two[0]) + right * static_cast<float>(two[1] - two[0]);
  };
  const float top = between(above);
  return top + (at.y - static_cast<float>(row)) * (between(below) - top);
}

RingProbe::Pairs RingProbe::PairsAt(const RingPose& pose) const {
  const cv::Matx22f turned = pixels_from_cells_ * Rotation(pose.angle);
  cv::Point2f along(turned(0, 0), turned(1, 0));
  cv::Point2f out(turned(0, 1), turned(1, 1));
  const float half = static_cast<float>(side_) / 2;
  Pairs pairs;
  for (int side = 0; side < 4; ++side) {
    cv::Point2f border = cv::Point2f(pose.centre) + out * (half - 0.5F) - along * (half - 1.5F);
    for (int cell = 0; cell < side_ - 2; ++cell, border += along) {
      pairs.black[pairs.count] = Sample(border);
      pairs.white[pairs.count++] = Sample(border + out);
    }
    along = -std::exchange(out, along);
  }
  return pairs;
}

float RingProbe::RingContrast(const RingPose& pose) const {
  const Pairs pairs = PairsAt(pose);
  float sum = 0;
  for (int i = 0; i < pairs.count; ++i) sum += std::max(0.0F, pairs.white[i] - pairs.black[i]);
  return sum;
}

// Whether enough of the ring has its border this much darker than its margin.
bool RingProbe::IsRing(float least_contrast, float least_share) const {
  const Pairs pairs = PairsAt(pose_);
  int clear = 0;
  for (int i = 0; i < pairs.count; ++i) {
    // Burnt-out paper is brighter than it looks, so any step down from it is a large one.
    const float least_step =
        pairs.white[i] >= kSaturationLevel ? 6 : least_contrast * pairs.white[i] + 4;
    clear += pairs.white[i] - pairs.black[i] > least_step ? 1 : 0;
  }
  return static_cast<float>(clear) >= least_share * static_cast<float>(pairs.count);
}

// Along each axis and in angle, goes to the top of the parabola through three trials.
void RingProbe::StepUphill(double cells) {
  const cv::Matx22d turned = pixels_from_cells_ * Rotation(pose_.angle) * cells;
  const std::array<RingPose, 3> steps{{{{turned(0, 0), turned(1, 0)}, 0},
                                       {{turned(0, 1), turned(1, 1)}, 0},
                                       {{}, cells * 2.5 / side_}}};
  const RingPose start = pose_;
  const float here = RingContrast(start);
  for (const RingPose& step : steps) {
    const float ahead = RingContrast({start.centre + step.centre, start.angle + step.angle});
    const float behind = RingContrast({start.centre - step.centre, start.angle - step.angle});
    const float bend = std::max(1e-3F, 2 * here - ahead - behind);
    const double share = std::clamp((ahead - behind) / (2 * bend), -1.0F, 1.0F);
    pose_ = {pose_.centre + step.centre * share, pose_.angle + step.angle * share};
  }
}

bool RingProbe::Refine() {
  if (!IsRing(0.06F, 0.55F)) return false;
  StepUphill(0.4);
  if (!IsRing(0.1F, 0.6F)) return false;
  StepUphill(0.3);
  return true;
}

CellGrid<float> RingProbe::Brightness() const {
  const cv::Matx22d turned = pixels_from_cells_ * Rotation(pose_.angle);
  CellGrid<float> seen;
  for (int row = -1; row <= side_; ++row) {
    for (int column = -1; column <= side_; ++column) {
      const cv::Point2d cell(column - (side_ - 1) / 2.0, row - (side_ - 1) / 2.0);
      seen(row, column) = Sample(pose_.centre + turned * cell);
    }
  }
  return seen;
}

}  // namespace umpire::vision
