#include "vision/markers/ring_search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <opencv2/core.hpp>
#include <opencv2/core/hal/intrin.hpp>
#include <optional>

#include "vision/markers/patch.h"
#include "vision/markers/ring_probe.h"
#include "vision/markers/ring_score.h"
#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

constexpr int kTile = 2 * kRingRun;
constexpr double kAngleStep = std::numbers::pi / 2 / kRingAngles;
// Each place is searched at the level where a cell has from this many pixels to twice as many.
constexpr double kLeastCellPixels = 1.45;
constexpr double kHopelessCellPixels = 0.9;

// Part of one level, at most kTile across, over which markers look much the same.
struct Tile {
  int level = 0;
  cv::Rect box;
  cv::Matx22d pixels_from_cells;  // Of a marker that faces north.
};

// Pixels in a cell, along the direction in which there are fewest.
double NarrowestCell(const cv::Matx22d& m) {
  return std::abs(std::hypot(m(0, 0) + m(1, 1), m(1, 0) - m(0, 1)) -
                  std::hypot(m(0, 0) - m(1, 1), m(1, 0) + m(0, 1))) /
         2;
}

// Covers the ground that is searched with tiles, each place once.
class TilePlan {
 public:
  TilePlan(const Pyramid& pyramid, const calibration::Camera& camera, const RingTarget& target)
      : pyramid_(pyramid), camera_(camera), target_(target) {
    const int top = pyramid.Levels() - 1;
    for (int y = 0; y < pyramid.Level(top).rows; y += kTile) {
      for (int x = 0; x < pyramid.Level(top).cols; x += kTile) Descend(top, {x, y}, std::nullopt);
    }
  }

  [[nodiscard]] const std::vector<Tile>& Tiles() const { return tiles_; }

 private:
  static constexpr std::array<std::array<int, 2>, 4> kQuarters{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

  // The ground at one pixel, and the steps to it from the next pixel along and the next down.
  struct PixelFootprint {
    TablePoint at;
    TableVector along, down;
  };

  [[nodiscard]] std::optional<PixelFootprint> FootprintAt(int level, cv::Point2d pixel) const {
    const auto here = Locate(camera_, pyramid_.ToPicture(level, pixel));
    const auto along = Locate(camera_, pyramid_.ToPicture(level, pixel + cv::Point2d(1, 0)));
    const auto down = Locate(camera_, pyramid_.ToPicture(level, pixel + cv::Point2d(0, 1)));
    if (!here || !along || !down) return std::nullopt;
    return PixelFootprint{*here, *along - *here, *down - *here};
  }

  [[nodiscard]] cv::Matx22d CellsFromPixels(const PixelFootprint& foot) const {
    const Millimetres cell = target_.cell;
    return {foot.along.x / cell, foot.down.x / cell, -foot.along.y / cell, -foot.down.y / cell};
  }

  [[nodiscard]] std::optional<Tile> TileOver(int level, cv::Rect box) const {
    const auto foot = FootprintAt(level, cv::Point2d(box.tl() + box.br()) / 2);
    if (!foot) return std::nullopt;
    const TableVector reach = TableVector{Abs(foot->along.x) + Abs(foot->down.x),
                                          Abs(foot->along.y) + Abs(foot->down.y)} *
                              (0.6 * std::max(box.width, box.height));
    const TablePoint low = foot->at - reach;
    const TablePoint high = foot->at + reach;
    if (high.x < target_.south_west.x || low.x > target_.north_east.x ||
        high.y < target_.south_west.y || low.y > target_.north_east.y) {
      return std::nullopt;
    }
    return Tile{level, box, CellsFromPixels(*foot).inv()};
  }

  // Goes down the pyramid until cells are large enough. `above` is the tile that this one is a
  // quarter of, whose middle is one of this one's corners.
  void Descend(int level, cv::Point corner, const std::optional<Tile>& above) {
    const cv::Rect box =
        cv::Rect(corner, cv::Size(kTile, kTile)) & cv::Rect({}, pyramid_.Level(level).size());
    if (box.empty()) return;
    const auto tile = TileOver(level, box);
    const bool is_even =
        tile && above &&
        ShapeMismatch(tile->pixels_from_cells, above->pixels_from_cells.inv() * 0.5) < 0.3;
    const double least_cell = level > 0 ? kLeastCellPixels : kHopelessCellPixels;
    if (tile && NarrowestCell(tile->pixels_from_cells) >= least_cell) {
      is_even ? tiles_.push_back(*tile) : Divide(*tile);
    } else if (level > 0 && (tile || level > 2)) {
      for (const auto [x, y] : kQuarters)
        Descend(level - 1, corner * 2 + cv::Point(x, y) * kTile, tile);
    }
  }

  // Over 1 when a marker of one shape would not be found as the other.
  [[nodiscard]] double ShapeMismatch(const cv::Matx22d& pixels_from_cells,
                                     const cv::Matx22d& cells_from_pixels) const {
    return cv::norm(pixels_from_cells * cells_from_pixels - cv::Matx22d::eye()) * target_.side /
           0.7;
  }

  // Under strong perspective, one shape of marker will not do for a whole tile.
  void Divide(const Tile& tile) {
    const cv::Rect box = tile.box;
    const auto is_alike_at = [&](cv::Point corner) {
      const auto foot = FootprintAt(tile.level, corner);
      return foot && ShapeMismatch(tile.pixels_from_cells, CellsFromPixels(*foot)) < 1;
    };
    if (std::max(box.width, box.height) <= kTile / 8 ||
        (is_alike_at(box.tl()) && is_alike_at({box.br().x, box.y}))) {
      tiles_.push_back(tile);
      return;
    }
    const cv::Size half((box.width + 1) / 2, (box.height + 1) / 2);
    for (const auto [x, y] : kQuarters) {
      const cv::Rect quarter =
          cv::Rect(box.tl() + cv::Point(x * half.width, y * half.height), half) & box;
      if (quarter.empty()) continue;
      if (const auto part = TileOver(tile.level, quarter)) Divide(*part);
    }
  }

  const Pyramid& pyramid_;
  const calibration::Camera& camera_;
  const RingTarget& target_;
  std::vector<Tile> tiles_;
};

RingOffsets OffsetsFor(const Tile& tile, int side, int stride) {
  RingOffsets offsets;
  const double half = side / 2.0;
  for (int angle = 0; angle < kRingAngles; ++angle) {
    cv::Matx22d turned = tile.pixels_from_cells * Rotation(angle * kAngleStep);
    for (RingSide& spots : offsets[angle]) {
      const auto offset = [&](double along, double out) {
        const cv::Vec2d at = turned * cv::Vec2d(along, out);
        return cvRound(at[1]) * stride + cvRound(at[0]);
      };
      for (int i = 0; i < 4; ++i) {
        const double along = (i - 1.5) / 1.5 * (half - 1.1);
        spots.white[i] = offset(along, half + 0.5);
        spots.black[i] = offset(along, half - 0.5);
      }
      turned = turned * cv::Matx22d(0, -1, 1, 0);
    }
  }
  return offsets;
}

struct Peak {
  cv::Point at;  // In its tile.
  int score = 0, angle = 0;
};

// Whether nearly all that is bright in a tile is at the very top of its range.
bool IsTileBurntOut(const cv::Mat& padded, int lightest) {
  int at_top = 0;
  int bright = 0;
  for (int row = 0; row < padded.rows; row += 2) {
    const auto* levels = padded.ptr<std::uint8_t>(row);
    for (int column = 0; column < padded.cols; ++column) {
      at_top += levels[column] >= lightest - 4 ? 1 : 0;
      bright += levels[column] >= lightest - 16 ? 1 : 0;
    }
  }
  return at_top >= 30 && at_top > 0.3 * bright;
}

// The brighter the paper in a tile, the clearer its markers' rings are.
int LeastScore(const cv::Mat& padded) {
  constexpr int kRun = cv::v_uint8x16::nlanes;
  cv::v_uint8x16 darks = cv::v_setall_u8(255), lights = cv::v_setzero_u8();
  for (int row = 0; row < padded.rows; row += 2) {
    for (int first = 0; first < padded.cols; first += kRun) {
      const cv::v_uint8x16 levels =
          cv::v_load(padded.ptr(row) + std::min(first, padded.cols - kRun));
      darks = cv::v_min(darks, levels);
      lights = cv::v_max(lights, levels);
    }
  }
  const int darkest = cv::v_reduce_min(darks), lightest = cv::v_reduce_max(lights);
  constexpr int kFaintest = 8;
  if (lightest >= kSaturationLevel && Vectorised<IsTileBurntOut>(padded, lightest))
    return kFaintest;
  return std::max(kFaintest, cvRound(0.1 * (lightest - darkest)));
}

// The best of the peaks, each at least `apart` pixels from any that is better.
std::vector<Peak> Apart(std::vector<Peak> peaks, double apart) {
  std::ranges::sort(peaks, {}, [](const Peak& peak) {
    return ((255 - peak.score) * kTile + peak.at.y) * kTile + peak.at.x;
  });
  static_assert(kTile == 64);
  std::array<std::uint64_t, kTile> near_one_kept{};  // A bit for each pixel.
  const int reach = std::min(kTile / 2 - 1, cvCeil(apart) - 1);
  std::vector<Peak> kept;
  for (const Peak& peak : peaks) {
    if (near_one_kept[peak.at.y] >> peak.at.x & 1U) continue;
    kept.push_back(peak);
    for (int row = std::max(0, peak.at.y - reach); row <= std::min(kTile - 1, peak.at.y + reach);
         ++row) {
      const int half = std::min(
          reach, cvCeil(std::sqrt(apart * apart - (row - peak.at.y) * (row - peak.at.y))) - 1);
      const std::uint64_t run = (std::uint64_t{2} << 2 * half) - 1;
      near_one_kept[row] |=
          peak.at.x >= half ? run << (peak.at.x - half) : run >> (half - peak.at.x);
    }
  }
  return kept;
}

// The best-scoring pixels of a tile, at least `apart` pixels from each other. A marker's margin is
// at most `reach` pixels from its centre.
std::vector<Peak> PeaksOf(const cv::Mat& padded, int pad, const RingOffsets& offsets, cv::Size size,
                          int reach, double apart) {
  const int rows = size.height;
  const auto least_score = static_cast<std::uint8_t>(LeastScore(padded));
  // With a border of zeros, so that every pixel has four neighbours.
  std::array<std::array<std::uint8_t, kTile + 2>, kTile + 2> scores{};
  std::array<std::array<std::uint8_t, kTile>, kTile> angles;
  std::vector<cv::Point> promising;  // The first pixel of each such run.
  for (int row = 0; row < rows; ++row) {
    for (int first = 0; first < size.width; first += kRingRun) {
      if (ScoreRings(padded.ptr(pad + row) + pad + first, offsets, reach, least_score,
                     &scores[row + 1][first + 1], &angles[row][first]) >= least_score) {
        promising.emplace_back(first, row);
      }
    }
    std::fill(scores[row + 1].begin() + 1 + size.width, scores[row + 1].end(), 0);
  }

  std::vector<Peak> peaks;
  for (const auto [first, row] : promising) {
    const std::uint8_t *above = &scores[row][first + 1], *here = &scores[row + 1][first + 1],
                       *below = &scores[row + 2][first + 1];
    for (int half = 0; half < kRingRun; half += cv::v_uint8x16::nlanes) {
      const auto at = [half](const std::uint8_t* run) { return cv::v_load(run + half); };
      const cv::v_uint8x16 around =
          cv::v_max(cv::v_max(at(above), at(below)), cv::v_max(at(here - 1), at(here + 1)));
      const cv::v_uint8x16 highest =
          cv::v_max(cv::v_max(around, cv::v_setall_u8(least_score)), at(here));
      // One bit for each pixel that is as high as any of those.
      auto tops = static_cast<unsigned>(cv::v_signmask(cv::v_sub_wrap(
          cv::v_min(cv::v_absdiff(highest, at(here)), cv::v_setall_u8(1)), cv::v_setall_u8(1))));
      for (; tops != 0; tops &= tops - 1) {
        const int i = half + std::countr_zero(tops);
        peaks.push_back({{first + i, row}, here[i], angles[row][first + i]});
      }
    }
  }
  return Apart(std::move(peaks), apart);
}

// The tile with `pad` pixels all round. Past the picture's edge, the edge is repeated.
cv::Mat PaddedTile(const cv::Mat& picture, cv::Point corner, int pad) {
  const cv::Rect wanted(corner.x - pad, corner.y - pad, kTile + 2 * pad, kTile + 2 * pad);
  const cv::Rect held = wanted & cv::Rect({}, picture.size());
  if (held == wanted) return picture(held);
  cv::Mat padded;
  cv::copyMakeBorder(picture(held), padded, held.y - wanted.y, wanted.br().y - held.br().y,
                     held.x - wanted.x, wanted.br().x - held.br().x,
                     cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  return padded;
}

std::vector<Ring> RingsInTile(const Pyramid& pyramid, const Tile& tile, int side) {
  const cv::Mat& picture = pyramid.Level(tile.level);
  const cv::Matx22d& m = tile.pixels_from_cells;
  const double widest = std::max(std::hypot(m(0, 0), m(0, 1)), std::hypot(m(1, 0), m(1, 1)));
  const double reach = RingProbe::Reach(side) * widest + 2;
  if (!(reach < 2 * kTile)) return {};
  const int pad = cvCeil(reach);
  const cv::Mat padded = PaddedTile(picture, tile.box.tl(), pad);
  const RingOffsets offsets = OffsetsFor(tile, side, static_cast<int>(padded.step));

  std::vector<Ring> rings;
  for (const Peak& peak :
       PeaksOf(padded, pad, offsets, tile.box.size(), cvCeil((side / 2.0 + 0.5) * 1.2 * widest),
               1.8 * NarrowestCell(m))) {
    RingProbe probe(padded, m, side, peak.at + cv::Point(pad, pad), peak.angle * kAngleStep);
    if (!probe.Refine()) continue;
    const cv::Point2d centre = probe.Centre() + cv::Point2d(tile.box.tl() - cv::Point(pad, pad));
    rings.push_back(
        {pyramid.ToPicture(tile.level, centre), FromRadians(probe.Angle()), probe.Brightness()});
  }
  return rings;
}

}  // namespace

std::vector<Ring> FindRings(const Pyramid& pyramid, const calibration::Camera& camera,
                            const RingTarget& target) {
  const TilePlan plan(pyramid, camera, target);
  const std::vector<Tile>& tiles = plan.Tiles();
  std::vector<std::vector<Ring>> by_tile(tiles.size());
  cv::parallel_for_({0, static_cast<int>(tiles.size())}, [&](const cv::Range& range) {
    for (int i = range.start; i < range.end; ++i) {
      by_tile[i] = RingsInTile(pyramid, tiles[i], target.side);
    }
  });
  std::vector<Ring> rings;
  rings.reserve(std::transform_reduce(by_tile.begin(), by_tile.end(), std::size_t{0}, std::plus(),
                                      std::ranges::size));
  for (const auto& found : by_tile) rings.insert(rings.end(), found.begin(), found.end());
  return rings;
}

}  // namespace umpire::vision
