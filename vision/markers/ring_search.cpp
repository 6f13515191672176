#include "vision/markers/ring_search.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>
#include <optional>

#include "vision/markers/ring_probe.h"
#include "vision/markers/ring_score.h"
#include "vision/markers/tune.h"

namespace umpire::vision {
namespace {

constexpr int kTile = kRingRun;
constexpr double kAngleStep = std::numbers::pi / 2 / kRingAngles;
// Each place is searched at the level where a cell has from this many pixels to twice as many.
#define kLeastCellPixels TUNE(LEVELPX, 1.6)
constexpr double kHopelessCellPixels = 0.9;

// A square of one level, over which markers look much the same.
struct Tile {
  int level = 0;
  cv::Point corner;
  cv::Matx22d pixels_from_cells;  // Of a marker that faces north.
};

// Pixels in a cell, along the direction in which there are fewest.
double NarrowestCell(const cv::Matx22d& m) {
  return std::abs(std::hypot(m(0, 0) + m(1, 1), m(1, 0) - m(0, 1)) -
                  std::hypot(m(0, 0) - m(1, 1), m(1, 0) + m(0, 1))) /
         2;
}

std::optional<Tile> TileAt(const Pyramid& pyramid, const calibration::Camera& camera,
                           const RingTarget& target, int level, cv::Point corner) {
  const cv::Size size = pyramid.Level(level).size();
  const cv::Point2d middle((corner.x + std::min(size.width, corner.x + kTile)) / 2.0,
                           (corner.y + std::min(size.height, corner.y + kTile)) / 2.0);
  const auto here = Locate(camera, pyramid.ToPicture(level, middle));
  const auto right = Locate(camera, pyramid.ToPicture(level, middle + cv::Point2d(1, 0)));
  const auto down = Locate(camera, pyramid.ToPicture(level, middle + cv::Point2d(0, 1)));
  if (!here || !right || !down) return std::nullopt;
  const TableVector a = *right - *here;
  const TableVector b = *down - *here;
  const TableVector reach = TableVector{Abs(a.x) + Abs(b.x), Abs(a.y) + Abs(b.y)} * (kTile / 2.0);
  if (here->x + reach.x < target.south_west.x || here->x - reach.x > target.north_east.x ||
      here->y + reach.y < target.south_west.y || here->y - reach.y > target.north_east.y) {
    return std::nullopt;
  }
  const Millimetres cell = target.cell;
  return Tile{level, corner, cv::Matx22d(a.x / cell, b.x / cell, -a.y / cell, -b.y / cell).inv()};
}

// Goes down the pyramid from one tile until cells are large enough, so that every place is
// searched once.
void PlanTiles(const Pyramid& pyramid, const calibration::Camera& camera, const RingTarget& target,
               int level, cv::Point corner, std::vector<Tile>& tiles) {
  if (!cv::Rect({}, pyramid.Level(level).size()).contains(corner)) return;
  const auto tile = TileAt(pyramid, camera, target, level, corner);
  if (tile) {
    const double cell = NarrowestCell(tile->pixels_from_cells);
    if (cell >= (level > 0 ? kLeastCellPixels : kHopelessCellPixels)) {
      tiles.push_back(*tile);
      return;
    }
  }
  if (level == 0) return;
  for (const cv::Point quarter : {cv::Point(0, 0), {kTile, 0}, {0, kTile}, {kTile, kTile}}) {
    PlanTiles(pyramid, camera, target, level - 1, corner * 2 + quarter, tiles);
  }
}

RingOffsets OffsetsFor(const Tile& tile, int side, int stride) {
  RingOffsets offsets;
  const double half = side / 2.0;
  for (int angle = 0; angle < kRingAngles; ++angle) {
    cv::Matx22d turned = tile.pixels_from_cells * Turning(angle * kAngleStep);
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

// The best-scoring pixels of a tile, at least `apart` pixels from each other.
std::vector<Peak> PeaksOf(const cv::Mat& padded, int pad, const RingOffsets& offsets, int rows,
                          double apart) {
  const int least_score = static_cast<int>(TUNE(SCORE, 12));
  std::array<std::array<std::uint8_t, kTile>, kTile> scores;
  std::array<std::array<std::uint8_t, kTile>, kTile> angles;
  std::array<std::uint8_t, kTile> highest{};
  for (int row = 0; row < rows; ++row) {
    highest[row] =
        ScoreRings(padded.ptr(pad + row) + pad, offsets, scores[row].data(), angles[row].data());
  }
  std::vector<Peak> peaks;
  for (int row = 0; row < rows; ++row) {
    if (highest[row] < least_score) continue;
    for (int column = 0; column < kTile; ++column) {
      const int score = scores[row][column];
      if (score < least_score) continue;
      if (score < std::max({scores[row][std::max(0, column - 1)],
                            scores[row][std::min(kTile - 1, column + 1)],
                            scores[std::max(0, row - 1)][column],
                            scores[std::min(rows - 1, row + 1)][column]})) {
        continue;
      }
      peaks.push_back({{column, row}, score, angles[row][column]});
    }
  }
  std::ranges::stable_sort(peaks, std::greater(), &Peak::score);
  std::vector<Peak> kept;
  for (const Peak& peak : peaks) {
    const auto is_near = [&](const Peak& other) { return cv::norm(other.at - peak.at) < apart; };
    if (std::ranges::none_of(kept, is_near)) kept.push_back(peak);
  }
  return kept;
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

std::vector<Ring> RingsInTile(const Pyramid& pyramid, const calibration::Camera& camera,
                              const Tile& tile, int side) {
  const cv::Mat& picture = pyramid.Level(tile.level);
  const cv::Matx22d& m = tile.pixels_from_cells;
  const double widest = std::max(std::hypot(m(0, 0), m(0, 1)), std::hypot(m(1, 0), m(1, 1)));
  const double reach = RingProbe::Reach(side) * widest + 2;
  if (!(reach < 2 * kTile)) return {};
  const int pad = cvCeil(reach);
  const cv::Mat padded = PaddedTile(picture, tile.corner, pad);
  const RingOffsets offsets = OffsetsFor(tile, side, static_cast<int>(padded.step));
  const int rows = std::min(kTile, picture.rows - tile.corner.y);

  std::vector<Ring> rings;
  for (const Peak& peak :
       PeaksOf(padded, pad, offsets, rows, TUNE(APART, 1.8) * NarrowestCell(m))) {
    RingProbe probe(padded, m, side, peak.at + cv::Point(pad, pad), peak.angle * kAngleStep);
    if (!probe.Settle()) continue;
    const cv::Point2d centre = probe.Centre() + cv::Point2d(tile.corner - cv::Point(pad, pad));
    if (const auto at = Locate(camera, pyramid.ToPicture(tile.level, centre))) {
      rings.push_back({{*at, FromRadians(probe.Angle())}, probe.Brightness()});
    }
  }
  return rings;
}

}  // namespace

std::vector<Ring> FindRings(const Pyramid& pyramid, const calibration::Camera& camera,
                            const RingTarget& target) {
  std::vector<Tile> tiles;
  const int top = pyramid.Levels() - 1;
  for (int y = 0; y < pyramid.Level(top).rows; y += kTile) {
    for (int x = 0; x < pyramid.Level(top).cols; x += kTile) {
      PlanTiles(pyramid, camera, target, top, {x, y}, tiles);
    }
  }
  std::vector<std::vector<Ring>> by_tile(tiles.size());
  cv::parallel_for_({0, static_cast<int>(tiles.size())}, [&](const cv::Range& range) {
    for (int i = range.start; i < range.end; ++i) {
      by_tile[i] = RingsInTile(pyramid, camera, tiles[i], target.side);
    }
  });
  std::vector<Ring> rings;
  for (const auto& found : by_tile) rings.insert(rings.end(), found.begin(), found.end());
  return rings;
}

}  // namespace umpire::vision
