#include "vision/tracking/observer/frame_context.h"

#include <opencv2/imgproc.hpp>

namespace umpire::vision {
namespace {

constexpr Millimetres kNeighbourhood{80};

void EraseFootprint(cv::Mat1b& mask, cv::Rect cells, const Footprint& piece,
                    const TableGrid& grid) {
  const cv::Rect shared = piece.Cells(grid, grid.CellSpan()) & cells;
  if (shared.empty()) return;
  cv::Mat1b part = mask(shared - cells.tl());
  if (cv::countNonZero(part) > 0) part.setTo(0, piece.Mask(grid, shared, grid.CellSpan()));
}

}  // namespace

void FrameContext::EraseReadPieces(cv::Mat1b& mask, cv::Rect cells) const {
  for (const PieceRegion& piece : pieces) {
    if (piece.is_read) EraseFootprint(mask, cells, piece.footprint, grid);
  }
}

std::vector<Footprint> FrameContext::NeighboursOf(const Footprint& piece) const {
  std::vector<Footprint> near;
  for (const auto& [other, is_read] : pieces) {
    const Millimetres reach = piece.Radius() + other.Radius() + kNeighbourhood;
    if (is_read && &other.Spec() != &piece.Spec() &&
        Distance(other.Centre(), piece.Centre()) < reach) {
      near.push_back(other);
    }
  }
  return near;
}

// Empty if there is plainly none.
cv::Mat1b FrameContext::HandsRound(const Footprint& piece, Millimetres reach) const {
  const cv::Rect cells = piece.Cells(grid, reach);
  if (cells.empty() || cv::countNonZero(background.Hands()(cells)) < grid.FingerCells()) return {};
  cv::Mat1b hands(piece.Mask(grid, cells, reach) & background.Hands()(cells));
  EraseFootprint(hands, cells, piece, grid);
  // The place that a piece has left differs from the background too, and may be joined to an arm.
  for (const PieceRegion& other : pieces) EraseFootprint(hands, cells, other.footprint, grid);
  return hands;
}

bool FrameContext::IsHandWithin(const Footprint& piece, Millimetres reach) const {
  const cv::Mat1b hands = HandsRound(piece, reach);
  return !hands.empty() && cv::countNonZero(hands) >= grid.FingerCells();
}

bool FrameContext::IsHandAt(const Footprint& piece) const {
  return IsHandWithin(piece, options.hand_reach);
}

// What the edge of the sun leaves behind may be joined to an arm far away, and pass for a finger.
// But it neither moves nor has a fist behind it.
bool FrameContext::MayBeHeld(const Footprint& piece) const {
  if (!IsHandAt(piece)) return false;
  if (background.MovedAt(piece.Cells(grid, options.hand_reach)) > Now() - 1_s) return true;
  const int wrist = cvRound(options.background.thinnest_wrist / grid.CellSpan());
  cv::Mat1b fists;
  cv::erode(HandsRound(piece, options.hand_near), fists, cv::Mat1b(wrist, wrist, 1), {-1, -1}, 1,
            cv::BORDER_CONSTANT, 0);
  return cv::countNonZero(fists) > 0;
}

std::optional<Seconds> FrameContext::TouchedAt(const Footprint& piece) const {
  const cv::Rect cells = piece.Cells(grid, options.hand_reach);
  if (cells.empty()) return std::nullopt;
  cv::Mat1b around = piece.Mask(grid, cells, options.hand_reach);
  EraseFootprint(around, cells, piece, grid);
  return background.TouchedAt(cells, around);
}

std::optional<TablePoint> FrameContext::NearestHand(TablePoint point) const {
  const cv::Rect cells = grid.CellsAround(point, options.hand_stride);
  std::optional<TablePoint> nearest;
  for (int y = cells.y; y < cells.br().y; ++y) {
    for (int x = cells.x; x < cells.br().x; ++x) {
      if (!background.Hands()(y, x)) continue;
      const TablePoint ground = grid.GroundAt(cv::Point(x, y));
      if (!nearest || Distance(ground, point) < Distance(*nearest, point)) nearest = ground;
    }
  }
  return nearest;
}

}  // namespace umpire::vision
