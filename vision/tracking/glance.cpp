#include "vision/tracking/glance.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace umpire::vision {
namespace {

constexpr Millimetres kFingerLength{60};

// Clears from `mask`, which stands for `cells`, all that the pieces account for.
void RubOutPieces(cv::Mat1b& mask, cv::Rect cells, const Glance& glance, Millimetres margin) {
  for (const Claim& claim : glance.claims) {
    const cv::Rect shared = claim.footprint.Cells(glance.Grid(), margin) & cells;
    if (shared.empty()) continue;
    mask(shared - cells.tl()).setTo(0, claim.footprint.Mask(glance.Grid(), shared, margin));
  }
}

// Bases with no marker of their own come with their unit, and are no strangers.
bool IsBesideUnmarkedUnit(const Glance& glance, TablePoint point) {
  return std::ranges::any_of(glance.claims, [&](const Claim& claim) {
    const auto& ref = claim.footprint.Kind().ref;
    if (!ref || !claim.is_there) return false;
    Millimetres reach;
    for (const Base& base : glance.model.units[ref->unit].bases) {
      if (base.markers.empty()) reach += base.frontage;
    }
    return reach > 0_mm && claim.footprint.Covers(point, reach);
  });
}

int CountAmong(const Blobs& blobs, int label, const cv::Mat3f& picture,
               const std::vector<Tint>& tints) {
  const cv::Rect box = blobs.list[label].box;
  int count = 0;
  for (int y = box.y; y < box.br().y; ++y) {
    for (int x = box.x; x < box.br().x; ++x)
      count += blobs.labels(y, x) == label && IsAmong(picture(y, x), tints);
  }
  return count;
}

}  // namespace

bool IsHandNear(const Glance& glance, const Footprint& piece) {
  const SceneGrid& grid = glance.Grid();
  const double finger = grid.CellsIn(15_mm, 25_mm);
  const cv::Rect cells = piece.Cells(grid, kFingerLength);
  if (cells.empty() || cv::countNonZero(glance.scene.Hands()(cells)) < finger) return false;
  cv::Mat1b hands = piece.Mask(grid, cells, kFingerLength);
  hands &= glance.scene.Hands()(cells);
  hands.setTo(0, piece.Mask(grid, cells, grid.CellSpan()));
  RubOutPieces(hands, cells, glance, grid.CellSpan());
  return cv::countNonZero(hands) >= finger;
}

std::optional<TablePoint> NearestHand(const Glance& glance, TablePoint point, Millimetres reach) {
  const cv::Rect cells = glance.Grid().CellsAround(point, reach);
  std::optional<TablePoint> nearest;
  for (int y = cells.y; y < cells.br().y; ++y) {
    for (int x = cells.x; x < cells.br().x; ++x) {
      if (!glance.scene.Hands()(y, x)) continue;
      const TablePoint ground = glance.Grid().GroundAt({x, y});
      if (!nearest || Distance(ground, point) < Distance(*nearest, point)) nearest = ground;
    }
  }
  return nearest;
}

std::optional<TablePoint> FindUnreadArrival(const Glance& glance, const PieceKind& kind,
                                            const std::vector<Tint>& tints,
                                            const cv::Mat3f& earlier) {
  const SceneGrid& grid = glance.Grid();
  cv::Mat1b open = grid.OnTable().clone();
  RubOutPieces(open, grid.All(), glance, grid.CellSpan());
  const double size = grid.CellsIn(kind.base.frontage, kind.base.depth);
  const Blobs blobs = glance.scene.ChangesSince(earlier, open);
  for (int label = 1; label < std::ssize(blobs.list); ++label) {
    const Blob& blob = blobs.list[label];
    const bool has_come = blob.new_edges > 2 * blob.lost_edges + 3;
    if (!has_come || blob.cells < 0.6 * size || blob.cells > 3.5 * size) continue;
    const TablePoint at = grid.GroundAt((blob.box.tl() + blob.box.br()) / 2);
    const auto holds = [&](const Outline& parking) { return Encloses(parking, at); };
    if (CountAmong(blobs, label, glance.scene.Background(), tints) > 0.4 * blob.cells &&
        !IsBesideUnmarkedUnit(glance, at) &&
        std::ranges::none_of(glance.model.table.parking, holds)) {
      return at;
    }
  }
  return std::nullopt;
}

}  // namespace umpire::vision
