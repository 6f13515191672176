#include "vision/tracking/observer/hand_detector.h"

#include <opencv2/imgproc.hpp>

#include "vision/tracking/observer/blobs.h"

namespace umpire::vision {
namespace {

constexpr int kLeastMovingCells = 4;
constexpr Millimetres kLeastArmOutline{80};

// An arm that was in the first picture leaves a ghost when it goes, whose outline is in the
// background and not in the picture.
bool HasOwnOutline(const Blob& blob, const HandEvidence& evidence, const TableGrid& grid) {
  const RimEdges edges = EdgesOf(blob, evidence.picture, evidence.background, grid.OnTable());
  return edges.gained * grid.CellSpan() > kLeastArmOutline && 2 * edges.gained > edges.lost;
}

}  // namespace

HandMasks DetectHands(const HandEvidence& evidence, const TableGrid& grid,
                      const BackgroundOptions& options) {
  HandMasks masks{cv::Mat1b(grid.All().size(), uchar{0}), cv::Mat1b(grid.All().size(), uchar{0})};
  cv::Mat1b joined;
  cv::morphologyEx(evidence.foreground, joined, cv::MORPH_CLOSE, cv::Mat());
  const int wrist = std::max(3, cvRound(options.thinnest_wrist / grid.CellSpan()));
  const cv::Mat1b moving_on_table(evidence.moving & grid.OnTable());
  for (const Blob& blob : FindBlobs(joined, wrist * wrist)) {
    const int moving = blob.CountIn(moving_on_table);
    const bool is_thick = cv::countNonZero(blob.Core(wrist)) > 0;
    const bool is_arm = is_thick &&
                        blob.cells > grid.CellsIn(options.smallest_hand, options.smallest_hand) &&
                        blob.CountIn(evidence.beyond) > 0 &&
                        (moving >= kLeastMovingCells || HasOwnOutline(blob, evidence, grid));
    if (is_arm || moving > 0) masks.unsettled(blob.box).setTo(255, blob.mask);
    if (is_arm) {
      masks.hands(blob.box).setTo(255, blob.mask);
    } else if (is_thick && moving >= kLeastMovingCells) {
      masks.hands(blob.box).setTo(255, blob.mask & evidence.moving(blob.box));
    }
  }
  masks.hands &= grid.OnTable();
  return masks;
}

}  // namespace umpire::vision
