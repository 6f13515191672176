#include "vision/tracking/observer/appearance_model.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace umpire::vision {
namespace {

constexpr Millimetres kRingWidth{40};

using Neighbours = std::vector<const Footprint*>;

// The other pieces that are known to stand near.
Neighbours NeighboursOf(const FrameContext& context, const Footprint& piece) {
  Neighbours near;
  for (const auto& [other, is_there] : context.claims) {
    const Millimetres reach = piece.Radius() + other.Radius() + 2 * kRingWidth;
    if (is_there && &other.Kind() != &piece.Kind() &&
        Distance(other.Centre(), piece.Centre()) < reach) {
      near.push_back(&other);
    }
  }
  return near;
}

bool IsBehindAny(const Neighbours& near, TablePoint ground) {
  return std::ranges::any_of(near,
                             [&](const Footprint* other) { return other->Covers(ground, 3_mm); });
}

// Two bases cannot stand in one place. A token can lie on a base, and a base on a token.
bool IsTakenByAnother(const std::vector<AppearanceModel::Spot>& inside, const Footprint& piece,
                      const Neighbours& near) {
  if (!piece.Kind().ref) return false;
  int own = 0;
  int taken = 0;
  for (const AppearanceModel::Spot& spot : inside) {
    if (piece.OutsideBase(spot.ground) > 0_mm) continue;
    ++own;
    taken += std::ranges::any_of(near, [&](const Footprint* other) {
      return other->Kind().ref && other->OutsideBase(spot.ground) < 0_mm;
    });
  }
  return taken > 0.3 * own;
}

struct ThenAndNow {
  CellColour then, now;
};

std::vector<ThenAndNow> Revisit(const std::vector<AppearanceModel::Spot>& spots,
                                const FrameContext& context, const Neighbours& near) {
  std::vector<ThenAndNow> pairs;
  for (const auto& [ground, then] : spots) {
    const std::optional<CellColour> now = context.scene.ColourAt(ground);
    if (now && !IsBehindAny(near, ground)) pairs.push_back({then, *now});
  }
  return pairs;
}

// The light that makes most of the ring match. Anything far from 1 is no shadow, but a cover.
float LocalLight(const std::vector<ThenAndNow>& ring) {
  std::vector<float> ratios;
  for (const auto& [then, now] : ring) {
    if (IsRelit(now, then) || ColourGap(now, then) < 2 * kSameColour)
      ratios.push_back(LightRatio(now, then));
  }
  return ratios.empty() ? 1 : MedianOf(std::move(ratios));
}

bool IsUnderHand(const FrameContext& context, const Footprint& piece) {
  const cv::Rect cells = piece.Cells(context.Grid());
  if (cells.empty()) return true;
  const cv::Mat1b own = piece.Mask(context.Grid(), cells, 0_mm);
  return 2 * cv::countNonZero(own & context.scene.Hands()(cells)) > cv::countNonZero(own) &&
         IsHandNear(context, piece);
}

}  // namespace

AppearanceModel::AppearanceModel(const FrameContext& context, const Footprint& piece) {
  const Neighbours near = NeighboursOf(context, piece);
  const TableGrid& grid = context.Grid();
  const cv::Rect cells = piece.Cells(grid, kRingWidth);
  for (int y = cells.y; y < cells.br().y; ++y) {
    for (int x = cells.x; x < cells.br().x; ++x) {
      const Spot spot{grid.GroundAt({x, y}), context.scene.Now()(y, x)};
      if (std::min(piece.OutsideBase(spot.ground), piece.OutsideTabs(spot.ground)) < -1_mm) {
        inside_.push_back(spot);
      } else if (piece.Covers(spot.ground, kRingWidth) &&
                 !piece.Covers(spot.ground, grid.CellSpan() / 2) &&
                 !IsBehindAny(near, spot.ground)) {
        around_.push_back(spot);
      }
    }
  }
}

PlaceLooks AppearanceModel::Compare(const FrameContext& context, const Footprint& piece) const {
  const Neighbours near = NeighboursOf(context, piece);
  if (IsTakenByAnother(inside_, piece, near)) return PlaceLooks::kBare;
  if (IsUnderHand(context, piece)) return PlaceLooks::kHidden;

  // The ground is whatever lies round the piece and has stayed as it was.
  const std::vector<ThenAndNow> ring = Revisit(around_, context, near);
  const float light = LocalLight(ring);
  std::vector<CellColour> ground;
  for (const auto& [then, now] : ring) {
    if (ColourGap(now / light, then) < kSameColour) ground.push_back(then);
  }

  // Only spots where the piece stood out from the ground can show that it has gone.
  int telling = 0;
  int changed = 0;
  int bare = 0;
  for (const auto& [then, now] : Revisit(inside_, context, near)) {
    if (IsAmong(then, ground)) continue;
    ++telling;
    changed += ColourGap(now / light, then) > 0.75F * kSameColour;
    bare += IsAmong(now / light, ground);
  }
  if (telling < std::max(4.0, 0.1 * static_cast<double>(inside_.size())))
    return PlaceLooks::kHidden;
  if (changed < 0.5 * telling) return PlaceLooks::kAsBefore;
  const bool ring_is_open = ground.size() >= 10 && 4 * ground.size() >= ring.size();
  return ring_is_open && bare >= 0.7 * telling ? PlaceLooks::kBare : PlaceLooks::kHidden;
}

std::vector<CellColour> AppearanceModel::OwnColours() const {
  std::vector<CellColour> colours(inside_.size());
  std::ranges::transform(inside_, colours.begin(), &Spot::colour);
  return colours;
}

bool AppearanceModel::IsPlainGround(const FrameContext& context, const Footprint& piece) {
  const AppearanceModel appearance(context, piece);
  if (IsTakenByAnother(appearance.inside_, piece, NeighboursOf(context, piece))) return true;
  if (appearance.inside_.empty() || IsUnderHand(context, piece)) return false;
  std::vector<CellColour> ground;
  ground.reserve(appearance.around_.size());
  for (const Spot& spot : appearance.around_) ground.push_back(spot.colour);
  std::vector<CellColour> table;
  const TableGrid& grid = context.Grid();
  for (int y = 0; y < grid.All().height; y += 8) {
    for (int x = 0; x < grid.All().width; x += 8) {
      if (grid.OnTable()(y, x)) table.push_back(context.scene.Now()(y, x));
    }
  }
  const auto is_ground = [&](const Spot& spot) {
    return IsAmong(spot.colour, ground) && IsAmong(spot.colour, table);
  };
  return 10 * std::ranges::count_if(appearance.inside_, is_ground) >=
         9 * std::ssize(appearance.inside_);
}

}  // namespace umpire::vision
