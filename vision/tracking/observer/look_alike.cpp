#include "vision/tracking/observer/look_alike.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "vision/tracking/observer/blobs.h"

namespace umpire::vision {
namespace {

constexpr float kLikeColour = 22;

// Bases with no marker of their own come with their unit, and are no strangers.
bool IsBesideUnmarkedUnit(const FrameContext& context, TablePoint point) {
  return std::ranges::any_of(context.pieces, [&](const PieceRegion& piece) {
    const auto& ref = piece.footprint.Spec().ref;
    if (!ref || !piece.is_read) return false;
    Millimetres reach;
    for (const Base& base : context.model.units[ref->unit].bases) {
      if (base.markers.empty()) reach += base.frontage;
    }
    return reach > 0_mm && piece.footprint.Covers(point, reach);
  });
}

CellColour MeanColour(const CellImage& picture, cv::Rect cells, const cv::Mat1b& mask) {
  CellColour mean;
  for (int i = 0; i < 3; ++i)
    mean[i] = static_cast<float>(cv::mean(picture.planes[i](cells), mask)[0]);
  return mean;
}

cv::Mat1b BaseMask(const Footprint& piece, const TableGrid& grid, cv::Rect cells) {
  cv::Mat1b mask(cells.size());
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const TablePoint ground = grid.GroundAt(cells.tl() + cv::Point(x, y));
      mask(y, x) = piece.OutsideBase(ground) < -2_mm ? 255 : 0;
    }
  }
  return mask;
}

}  // namespace

std::optional<LookAlike> FindLookAlike(const FrameContext& context, const Footprint& was,
                                       const CellImage& earlier, Seconds lifted_at) {
  const TableGrid& grid = context.grid;
  const Base& base = was.Spec().base;
  const CellImage& now = context.background.Background();
  const cv::Rect old_cells = was.Cells(grid);
  if (old_cells.empty()) return std::nullopt;
  const CellColour colour = MeanColour(earlier, old_cells, BaseMask(was, grid, old_cells));

  cv::Mat1b changed(context.background.ChangesSince(earlier) & grid.OnTable());
  context.EraseReadPieces(changed, grid.All());
  changed(old_cells).setTo(0, was.Mask(grid, old_cells, 0_mm));
  const double size = grid.CellsIn(base.frontage, base.depth);
  const int solid =
      std::max(3, cvRound(0.7 * std::min(base.frontage, base.depth) / grid.CellSpan()));
  for (const Blob& blob : FindBlobs(changed, 0.6 * size)) {
    const cv::Mat1b core = blob.Core(solid);
    if (blob.cells > 3.5 * size || cv::countNonZero(core) == 0) continue;
    const RimEdges edges = EdgesOf(blob, now, earlier, grid.OnTable());
    const cv::Moments moments = cv::moments(core, true);
    const TablePoint at = grid.GroundAt(cv::Point2d(blob.box.tl()) +
                                        cv::Point2d(moments.m10, moments.m01) / moments.m00);
    const auto holds = [&](const Outline& parking) { return Encloses(parking, at); };
    if (edges.gained <= 2 * edges.lost + 3 || IsBesideUnmarkedUnit(context, at) ||
        std::ranges::any_of(context.model.table.parking, holds)) {
      continue;
    }
    const Footprint there(was.Spec(), {{at}, 0_mm}, context.Camera());
    const bool has_its_colours = ColourGap(MeanColour(now, blob.box, core), colour) < kLikeColour &&
                                 context.TouchedAt(there) >= lifted_at;
    if (has_its_colours || was.Covers(at, context.options.toppling_reach)) {
      const calibration::Camera& camera = context.Camera();
      const double nearer = 1 - GroundHeight(context.model.terrain, at) / camera.height;
      return LookAlike{camera.eye + (at - camera.eye) * nearer, has_its_colours};
    }
  }
  return std::nullopt;
}

}  // namespace umpire::vision
