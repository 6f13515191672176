#include "vision/tracking/observer/appearance_model.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <utility>

namespace umpire::vision {
namespace {

using Sample = AppearanceModel::Sample;
using Palette = std::vector<CellColour>;

constexpr Millimetres kRingWidth{42};
constexpr Millimetres kCloseBy{16};
// FineTexture looks this many cells each way, so beside a piece it changes when the piece goes.
constexpr double kTextureReach = 2;
constexpr float kSameColour = 12;
constexpr float kSameLight = 0.15F;  // Flicker and faint shadows stay within this share.
constexpr std::size_t kLeastRingCells = 12;

// Whether a fair share of the palette has this colour. A few cells would be a die or a tuft.
bool IsAmong(const CellColour& colour, const Palette& palette) {
  std::size_t alike = 0;
  for (const CellColour& other : palette) {
    if (ColourGap(colour, other) < kSameColour && ++alike * 25 > palette.size()) return true;
  }
  return false;
}

bool IsBehindAny(std::span<const Footprint> neighbours, TablePoint ground,
                 Millimetres margin = 3_mm) {
  return std::ranges::any_of(neighbours,
                             [&](const Footprint& other) { return other.Covers(ground, margin); });
}

// Beside the edge of a patch of sun, the fine texture is the light's and not the cloth's.
cv::Mat1b NearStrongEdges(const cv::Mat1f& brightness) {
  constexpr float kStrongEdge = 1.3F;
  const cv::Mat1f smooth = SeparableMedian(brightness);
  cv::Mat1f brightest;
  cv::Mat1f darkest;
  cv::dilate(smooth, brightest, cv::Mat(), {-1, -1}, static_cast<int>(kTextureReach));
  cv::erode(smooth, darkest, cv::Mat(), {-1, -1}, static_cast<int>(kTextureReach));
  return cv::Mat1b(brightest > kStrongEdge * darkest);
}

struct ThenAndNow {
  Sample then;
  CellColour colour;
  float texture = 0;

  [[nodiscard]] float Gain(int plane) const {
    return (colour[plane] + kDarkOffset) / (then.colour[plane] + kDarkOffset);
  }
};

// The regression of the texture now on the texture then. Its slope is 1 for the same ground in any
// light, and 0 for anything laid over it.
class TextureRegression {
 public:
  void Add(const ThenAndNow& cell, float most) {
    const double then = std::clamp(*cell.then.texture, -most, most);
    const double now = std::clamp(cell.texture, -most, most);
    ++count_;
    then_then_ += then * then;
    then_now_ += then * now;
    now_now_ += now * now;
  }

  [[nodiscard]] bool IsKept(double noise) const {
    const std::optional<Slope> slope = SlopeOf(noise);
    return slope && slope->value > std::max(0.5, 3.5 * slope->sigma);
  }
  [[nodiscard]] bool IsLost(double noise) const {
    const std::optional<Slope> slope = SlopeOf(noise);
    return slope && slope->value < 1 - std::max(0.7, 2.5 * slope->sigma);
  }

 private:
  struct Slope {
    double value = 0, sigma = 0;
  };

  // Nullopt for ground that has no texture to speak of. What was only noise then cannot come again.
  [[nodiscard]] std::optional<Slope> SlopeOf(double noise) const {
    constexpr double kFaintestTexture = 0.008;
    const double signal = then_then_ - count_ * noise * noise;
    if (count_ < 10 || signal < count_ * std::pow(std::max(kFaintestTexture, 0.7 * noise), 2))
      return std::nullopt;
    return Slope{then_now_ / signal, std::sqrt(then_then_ * now_now_ / count_) / signal};
  }

  double count_ = 0, then_then_ = 0, then_now_ = 0, now_now_ = 0;
};

bool IsOnlyRelit(const ThenAndNow& cell, float noise, const IlluminationOptions& options) {
  const float slack = 1 + 3 * noise / options.least_colour_cast;
  return IsGainOfLight(cell.Gain(0), cell.Gain(1), cell.Gain(2), slack, options);
}

// Noise excuses the odd colour of one cell, but not the same odd colour in many. Sun and shade are
// warmer or cooler, but neither greener nor pinker, unless the picture is clipped.
bool HaveAnotherHue(const std::vector<ThenAndNow>& cells, const BalancedGridImage& view,
                    const IlluminationOptions& options) {
  constexpr float kNearlyClipped = 0.8F;
  if (cells.size() < 6) return false;
  const auto median = [&](const auto& of) {
    std::vector<float> values(cells.size());
    std::ranges::transform(cells, values.begin(), of);
    return MedianOf(std::move(values));
  };
  const float brightest =
      median([](const ThenAndNow& cell) { return std::max(cell.colour[0], cell.then.colour[0]); });
  if (brightest > kNearlyClipped * view.clipped_at) return false;
  const auto gain = [&](int plane) {
    return median([plane](const ThenAndNow& cell) { return cell.Gain(plane); });
  };
  const float tint = (gain(1) + gain(2)) / (2 * gain(0)) - 1;
  return std::abs(tint) > options.most_tint ||
         !IsGainOfLight(gain(0), gain(1), gain(2), 1.5F, options);
}

bool HasHue(const CellColour& colour) {
  return std::abs(colour[1] - colour[0]) + std::abs(colour[2] - colour[0]) > 0.25F * colour[0];
}

struct RingTexture {
  TextureRegression whole;
  std::array<TextureRegression, 4> sides;
};

RingTexture TextureOf(std::vector<ThenAndNow> ring, const BalancedGridImage& view,
                      const IlluminationOptions& options) {
  std::erase_if(ring, [&](const ThenAndNow& cell) {
    const bool is_clipped = std::max(cell.colour[0], cell.then.colour[0]) > view.clipped_at - 12;
    return !cell.then.texture || is_clipped || !IsOnlyRelit(cell, view.texture_noise, options);
  });
  RingTexture texture;
  if (ring.empty()) return texture;
  // A die or a tuft would outweigh the cloth, so the texture is trimmed.
  std::vector<float> magnitudes(ring.size());
  std::ranges::transform(ring, magnitudes.begin(),
                         [](const ThenAndNow& cell) { return std::abs(*cell.then.texture); });
  const float most = 3.5F * MedianOf(std::move(magnitudes));
  for (const ThenAndNow& cell : ring) {
    texture.whole.Add(cell, most);
    texture.sides[cell.then.side].Add(cell, most);
  }
  return texture;
}

// The ground that the ring still shows.
struct RingGround {
  Palette then, now;
  float gain = 1;
  bool is_open = false;           // On every side, so that nothing large lies over the piece.
  bool is_open_close_by = false;  // So that what lies there is no larger than the piece.
};

RingGround GroundIn(const std::vector<ThenAndNow>& ring, const BalancedGridImage& view,
                    const IlluminationOptions& options) {
  const float noise = view.texture_noise;
  const RingTexture texture = TextureOf(ring, view, options);
  // A grey that has become another grey is the same ground only if its texture says so.
  const bool texture_is_kept = texture.whole.IsKept(noise);
  const auto is_kept = [&](const ThenAndNow& cell) {
    return IsOnlyRelit(cell, noise, options) &&
           (texture_is_kept || HasHue(cell.then.colour) || std::abs(cell.Gain(0) - 1) < kSameLight);
  };
  RingGround ground;
  std::vector<float> gains;
  std::array<std::vector<ThenAndNow>, 4> kept;
  for (const ThenAndNow& cell : ring) {
    if (!is_kept(cell)) continue;
    ground.then.push_back(cell.then.colour);
    ground.now.push_back(cell.colour);
    gains.push_back(cell.Gain(0));
    kept[cell.then.side].push_back(cell);
  }
  if (gains.size() < kLeastRingCells) return ground;
  ground.gain = MedianOf(std::move(gains));

  // Ground is also uncovered when a tall figure or a neighbour goes.
  std::array<int, 4> all{};
  std::array<int, 4> open{};
  int close_majority = 0;
  for (const ThenAndNow& cell : ring) {
    const bool is_ground = is_kept(cell) || (IsAmong(cell.colour, ground.now) &&
                                             !IsAmong(cell.then.colour, ground.then));
    ++all[cell.then.side];
    open[cell.then.side] += is_ground;
    if (cell.then.is_close) close_majority += is_ground ? 1 : -1;
  }
  ground.is_open_close_by = close_majority >= 0;
  const auto is_lost = [&](const TextureRegression& part) {
    return view.occlusion_by == OcclusionBy::kColourOrTexture && part.IsLost(noise);
  };
  ground.is_open =
      10 * (open[0] + open[1] + open[2] + open[3]) >= 7 * static_cast<int>(ring.size()) &&
      !is_lost(texture.whole);
  for (std::size_t side = 0; side < all.size(); ++side) {
    const bool is_covered = all[side] >= 6 && 10 * open[side] < 4 * all[side];
    const bool is_another_thing =
        !texture.sides[side].IsKept(noise) && HaveAnotherHue(kept[side], view, options);
    if (is_covered || is_another_thing || is_lost(texture.sides[side])) ground.is_open = false;
  }
  return ground;
}

CellColour MeanOf(const Palette& palette) {
  CellColour sum;
  for (const CellColour& colour : palette) sum += colour;
  return sum / static_cast<float>(palette.size());
}

}  // namespace

AppearanceModel::AppearanceModel(const BalancedGridImage& view, const Footprint& piece,
                                 std::span<const Footprint> neighbours)
    : piece_(piece), cells_(piece.Cells(view.grid, kRingWidth + 2 * view.grid.CellSpan())) {
  if (cells_.empty()) return;
  const cv::Mat1f texture = FineTexture(view.colours.Brightness()(cells_));
  const cv::Mat1b edges = NearStrongEdges(view.colours.Brightness()(cells_));
  for (int y = cells_.y; y < cells_.br().y; ++y) {
    for (int x = cells_.x; x < cells_.br().x; ++x) {
      const cv::Point cell(x, y);
      const TablePoint ground = view.grid.GroundAt(cell);
      const TableVector from_centre = ground - piece.Centre();
      Sample sample{cell, view.colours.At(cell), std::nullopt,
                    (from_centre.x > 0_mm ? 1 : 0) + (from_centre.y > 0_mm ? 2 : 0)};
      const Millimetres outside = std::min(piece.OutsideBase(ground), piece.OutsideTabs(ground));
      if (outside < -1_mm) {
        inside_.push_back(sample);
      } else if (outside < kRingWidth && !piece.Covers(ground, view.grid.CellSpan() * 0.75) &&
                 !IsBehindAny(neighbours, ground)) {
        const Millimetres reach = kTextureReach * view.grid.CellSpan();
        if (!edges(cell - cells_.tl()) && !piece.Covers(ground, reach) &&
            !IsBehindAny(neighbours, ground, reach))
          sample.texture = texture(cell - cells_.tl());
        sample.is_close = outside < kCloseBy;
        ring_.push_back(sample);
      }
    }
  }
}

PlaceAppearance AppearanceModel::Compare(const BalancedGridImage& view,
                                         std::span<const Footprint> neighbours,
                                         const IlluminationOptions& options) const {
  if (inside_.empty()) return PlaceAppearance::kOccluded;
  if (IsTakenByAnother(piece_, neighbours, view.grid)) return PlaceAppearance::kBare;
  const cv::Mat1f texture = FineTexture(view.colours.Brightness()(cells_));
  const auto revisit = [&](const std::vector<Sample>& samples) {
    std::vector<ThenAndNow> cells;
    for (const Sample& then : samples) {
      const TablePoint at = view.grid.GroundAt(then.cell);
      if (IsBehindAny(neighbours, at)) continue;
      cells.push_back({then, view.colours.At(then.cell), texture(then.cell - cells_.tl())});
      if (IsBehindAny(neighbours, at, kTextureReach * view.grid.CellSpan()))
        cells.back().then.texture.reset();
    }
    return cells;
  };
  const RingGround ground = GroundIn(revisit(ring_), view, options);
  if (ground.then.size() < kLeastRingCells) return PlaceAppearance::kOccluded;

  // Only cells where the piece stood out from the ground can show that it has gone.
  const CellColour usual_ground = MeanOf(ground.then);
  int telling = 0;
  int same = 0;
  int bare = 0;
  for (const ThenAndNow& cell : revisit(inside_)) {
    if (IsAmong(cell.then.colour, ground.then)) continue;
    ++telling;
    const float leeway = 0.5F * kSameColour + 0.3F * ColourGap(cell.then.colour, usual_ground);
    const bool is_same = ColourGap(cell.colour / ground.gain, cell.then.colour) < leeway;
    same += is_same;
    bare += !is_same && IsAmong(cell.colour, ground.now);
  }
  if (telling < std::max(4.0, 0.1 * static_cast<double>(inside_.size())))
    return PlaceAppearance::kOccluded;
  if (2 * same >= telling) return PlaceAppearance::kUnreadable;
  if (!ground.is_open) return PlaceAppearance::kOccluded;
  if (bare >= 0.6 * telling && same < 0.25 * telling) return PlaceAppearance::kBare;
  return ground.is_open_close_by ? PlaceAppearance::kReplaced : PlaceAppearance::kOccluded;
}

bool AppearanceModel::WasPlainGround(const BalancedGridImage& view) const {
  Palette ring(ring_.size());
  std::ranges::transform(ring_, ring.begin(), &Sample::colour);
  Palette table;
  for (int y = 0; y < view.grid.All().height; y += 8) {
    for (int x = 0; x < view.grid.All().width; x += 8) {
      if (view.grid.OnTable()(y, x)) table.push_back(view.colours.At({x, y}));
    }
  }
  // An open book is a tenth of a small table.
  const auto is_ground = [&](const Sample& sample) {
    const auto alike = std::ranges::count_if(table, [&](const CellColour& other) {
      return ColourGap(sample.colour, other) < 1.5F * kSameColour;
    });
    return IsAmong(sample.colour, ring) && 6 * alike > std::ssize(table);
  };
  return !inside_.empty() &&
         10 * std::ranges::count_if(inside_, is_ground) >= 9 * std::ssize(inside_);
}

bool IsTakenByAnother(const Footprint& piece, std::span<const Footprint> neighbours,
                      const TableGrid& grid) {
  if (!piece.Spec().ref || neighbours.empty()) return false;
  int own = 0;
  int taken = 0;
  const cv::Rect cells = piece.Cells(grid);
  for (int y = cells.y; y < cells.br().y; ++y) {
    for (int x = cells.x; x < cells.br().x; ++x) {
      const TablePoint ground = grid.GroundAt(cv::Point(x, y));
      if (piece.OutsideBase(ground) > 0_mm) continue;
      ++own;
      taken += std::ranges::any_of(neighbours, [&](const Footprint& other) {
        return other.Spec().ref && other.OutsideBase(ground) < 0_mm;
      });
    }
  }
  return taken > 0.3 * own;
}

}  // namespace umpire::vision
