#include "vision/tracking/observer/frame_context.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace umpire::vision {
namespace {

constexpr Millimetres kFingerLength{60};

// Clears from `mask`, which stands for `cells`, all that the pieces account for.
void RubOutPieces(cv::Mat1b& mask, cv::Rect cells, const FrameContext& context,
                  Millimetres margin) {
  for (const PieceRegion& claim : context.claims) {
    const cv::Rect shared = claim.footprint.Cells(context.Grid(), margin) & cells;
    if (shared.empty()) continue;
    mask(shared - cells.tl()).setTo(0, claim.footprint.Mask(context.Grid(), shared, margin));
  }
}

// Bases with no marker of their own come with their unit, and are no strangers.
bool IsBesideUnmarkedUnit(const FrameContext& context, TablePoint point) {
  return std::ranges::any_of(context.claims, [&](const PieceRegion& claim) {
    const auto& ref = claim.footprint.Kind().ref;
    if (!ref || !claim.is_there) return false;
    Millimetres reach;
    for (const Base& base : context.model.units[ref->unit].bases) {
      if (base.markers.empty()) reach += base.frontage;
    }
    return reach > 0_mm && claim.footprint.Covers(point, reach);
  });
}

int CountAmong(const Blobs& blobs, int label, const cv::Mat3f& picture,
               const std::vector<CellColour>& colours) {
  const cv::Rect box = blobs.list[label].box;
  int count = 0;
  for (int y = box.y; y < box.br().y; ++y) {
    for (int x = box.x; x < box.br().x; ++x)
      count += blobs.labels(y, x) == label && IsAmong(picture(y, x), colours);
  }
  return count;
}

}  // namespace

bool IsHandNear(const FrameContext& context, const Footprint& piece) {
  const TableGrid& grid = context.Grid();
  const double finger = grid.CellsIn(15_mm, 25_mm);
  const cv::Rect cells = piece.Cells(grid, kFingerLength);
  if (cells.empty() || cv::countNonZero(context.scene.Hands()(cells)) < finger) return false;
  cv::Mat1b hands = piece.Mask(grid, cells, kFingerLength);
  hands &= context.scene.Hands()(cells);
  hands.setTo(0, piece.Mask(grid, cells, grid.CellSpan()));
  RubOutPieces(hands, cells, context, grid.CellSpan());
  return cv::countNonZero(hands) >= finger;
}

std::optional<TablePoint> NearestHand(const FrameContext& context, TablePoint point,
                                      Millimetres reach) {
  const cv::Rect cells = context.Grid().CellsAround(point, reach);
  std::optional<TablePoint> nearest;
  for (int y = cells.y; y < cells.br().y; ++y) {
    for (int x = cells.x; x < cells.br().x; ++x) {
      if (!context.scene.Hands()(y, x)) continue;
      const TablePoint ground = context.Grid().GroundAt({x, y});
      if (!nearest || Distance(ground, point) < Distance(*nearest, point)) nearest = ground;
    }
  }
  return nearest;
}

std::optional<TablePoint> FindUnreadArrival(const FrameContext& context, const PieceKind& kind,
                                            const std::vector<CellColour>& colours,
                                            const cv::Mat3f& earlier) {
  const TableGrid& grid = context.Grid();
  cv::Mat1b open = grid.OnTable().clone();
  RubOutPieces(open, grid.All(), context, grid.CellSpan());
  const double size = grid.CellsIn(kind.base.frontage, kind.base.depth);
  const Blobs blobs = context.scene.ChangesSince(earlier, open);
  for (int label = 1; label < std::ssize(blobs.list); ++label) {
    const Blob& blob = blobs.list[label];
    const bool has_come = blob.new_edges > 2 * blob.lost_edges + 3;
    if (!has_come || blob.cells < 0.6 * size || blob.cells > 3.5 * size) continue;
    const TablePoint at = grid.GroundAt((blob.box.tl() + blob.box.br()) / 2);
    const auto holds = [&](const Outline& parking) { return Encloses(parking, at); };
    if (CountAmong(blobs, label, context.scene.Background(), colours) > 0.4 * blob.cells &&
        !IsBesideUnmarkedUnit(context, at) &&
        std::ranges::none_of(context.model.table.parking, holds)) {
      return at;
    }
  }
  return std::nullopt;
}

}  // namespace umpire::vision
