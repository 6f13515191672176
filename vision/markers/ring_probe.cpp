#include "vision/markers/ring_probe.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "vision/markers/patch.h"
#include "vision/vector_code.h"

namespace umpire::vision {

namespace {

constexpr int kLanes = 8;
constexpr int kMostSamples = (kMostCellsWithMargin * kMostCellsWithMargin / kLanes + 1) * kLanes;

// Places in cells from a marker's centre. The count is padded to whole vectors, with the centre.
struct SamplePlaces {
  alignas(32) std::array<float, kMostSamples> x{}, y{};
  int count = 0;

  void Add(cv::Point2f at) {
    x[count] = at.x;
    y[count++] = at.y;
  }
};

struct ProbePlaces {
  SamplePlaces ring;  // The margin's cells, and then the border's beside them, but for the corners.
  SamplePlaces cells;  // Row by row, with the margin.
};

const ProbePlaces& PlacesFor(int side) {
  static const auto kPlaces = [] {
    std::array<ProbePlaces, kMostCells + 1> all;
    for (int cells = 3; cells <= kMostCells; ++cells) {
      const float border = static_cast<float>(cells - 1) / 2;
      for (const float out : {border + 1, border}) {
        for (int cell = 1; cell < cells - 1; ++cell) {
          const float along = static_cast<float>(cell) - border;
          for (const cv::Point2f at :
               {cv::Point2f(along, out), {-out, along}, {along, -out}, {out, along}})
            all[cells].ring.Add(at);
        }
      }
      for (int row = -1; row <= cells; ++row) {
        for (int column = -1; column <= cells; ++column)
          all[cells].cells.Add(cv::Point2f(cv::Point(column, row)) - cv::Point2f(border, border));
      }
    }
    return all;
  }();
  return kPlaces.at(side);
}

// Bilinear. Only the fetching of the pixels is done one at a time.
void SampleAll(const cv::Mat& picture, cv::Point2f centre, cv::Matx22f turned,
               const SamplePlaces& places, float* levels) {
  const int count = (places.count + kLanes - 1) / kLanes * kLanes;
  const int step = static_cast<int>(picture.step[0]);
  alignas(32) std::array<int, kMostSamples> offsets;
  alignas(32) std::array<float, kMostSamples> right, down;
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const float x = centre.x + turned.val[0] * places.x[i] + turned.val[1] * places.y[i];
    const float y = centre.y + turned.val[2] * places.x[i] + turned.val[3] * places.y[i];
    const int column = static_cast<int>(x), row = static_cast<int>(y);
    offsets[i] = row * step + column;
    right[i] = x - static_cast<float>(column);
    down[i] = y - static_cast<float>(row);
  }
  alignas(32) std::array<std::uint32_t, kMostSamples> fours;
  const std::uint8_t *above = picture.data, *below = above + step;
#pragma GCC unroll 8
  for (int i = 0; i < count; ++i) {
    std::uint16_t upper = 0, lower = 0;
    std::memcpy(&upper, above + offsets[i], 2);
    std::memcpy(&lower, below + offsets[i], 2);
    fours[i] = upper | std::uint32_t{lower} << 16U;
  }
  static_assert(std::endian::native == std::endian::little);
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const auto level = [&](unsigned byte) {
      return static_cast<float>(static_cast<int>(fours[i] >> 8 * byte & 255U));
    };
    const float top = level(0) + right[i] * (level(1) - level(0));
    levels[i] = top + down[i] * (level(2) + right[i] * (level(3) - level(2)) - top);
  }
}

}  // namespace

RingProbe::Pairs RingProbe::PairsAt(cv::Point2d centre, const cv::Matx22d& turned) const {
  Pairs pairs;
  pairs.count = 4 * (side_ - 2);
  Vectorised<SampleAll>(picture_, centre, turned, PlacesFor(side_).ring, pairs.levels.data());
  return pairs;
}

float RingProbe::Pairs::Contrast() const {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < count; ++i) sum += std::max(0.0F, levels[i] - levels[count + i]);
  return sum;
}

// Whether enough of the ring has its border this much darker than its margin.
bool RingProbe::Pairs::IsRing(float least_contrast, float least_share) const {
  int clear = 0;
  for (int i = 0; i < count; ++i) {
    // Burnt-out paper is brighter than it looks, so any step down from it is a large one.
    const float least_step = levels[i] >= kSaturationLevel ? 6 : least_contrast * levels[i] + 4;
    clear += levels[i] - levels[count + i] > least_step ? 1 : 0;
  }
  return static_cast<float>(clear) >= least_share * static_cast<float>(count);
}

// Along each axis and in angle, goes to the top of the parabola through three trials.
void RingProbe::StepUphill(double cells, float here) {
  const auto share_towards = [here](const Pairs& one_way, const Pairs& other_way) -> double {
    const float ahead = one_way.Contrast(), behind = other_way.Contrast();
    const float bend = std::max(1e-3F, 2 * here - ahead - behind);
    return std::clamp((ahead - behind) / (2 * bend), -1.0F, 1.0F);
  };
  const cv::Point2d centre = centre_;
  for (const int axis : {0, 1}) {
    const cv::Point2d step = cv::Point2d(turned_(0, axis), turned_(1, axis)) * cells;
    centre_ +=
        step * share_towards(PairsAt(centre + step, turned_), PairsAt(centre - step, turned_));
  }
  const double turn = cells * 2.5 / side_;
  const cv::Matx22d rotation = Rotation(turn);
  angle_ += turn * share_towards(PairsAt(centre, turned_ * rotation),
                                 PairsAt(centre, turned_ * rotation.t()));
  turned_ = pixels_from_cells_ * Rotation(angle_);
}

bool RingProbe::Refine() {
  const Pairs first = PairsAt(centre_, turned_);
  if (!first.IsRing(0.06F, 0.55F)) return false;
  StepUphill(0.4, first.Contrast());
  const Pairs second = PairsAt(centre_, turned_);
  if (!second.IsRing(0.1F, 0.6F)) return false;
  StepUphill(0.3, second.Contrast());
  return true;
}

CellGrid<float> RingProbe::Brightness() const {
  std::array<float, kMostSamples> levels;
  Vectorised<SampleAll>(picture_, centre_, turned_, PlacesFor(side_).cells, levels.data());
  CellGrid<float> seen;
  for (std::ptrdiff_t row = 0; row < side_ + 2; ++row)
    std::copy_n(levels.begin() + row * (side_ + 2), side_ + 2,
                &seen(static_cast<int>(row) - 1, -1));
  return seen;
}

}  // namespace umpire::vision
