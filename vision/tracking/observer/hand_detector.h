// Tells hands and arms from the other things that differ from the background, by shape and motion.
// It knows nothing of skin or cloth, so gloves, sleeves and every complexion are alike to it.
#pragma once

#include "vision/tracking/observer/cell_image.h"
#include "vision/tracking/observer/table_grid.h"
#include "vision/tracking/options.h"

namespace umpire::vision {

// All on the table's grid.
struct HandEvidence {
  const CellImage& picture;  // In the background's light.
  const CellImage& background;
  const cv::Mat1b& foreground;
  const cv::Mat1b& moving;
  const cv::Mat1b& beyond;  // Away from the table, or at the edge of the picture.
};

struct HandMasks {
  // An arm, which is thick and reaches in from beyond, with whatever it touches; and whatever else
  // is thick and moving.
  cv::Mat1b hands;
  cv::Mat1b unsettled;  // Those, and all that is joined to anything moving.
};

[[nodiscard]] HandMasks DetectHands(const HandEvidence& evidence, const TableGrid& grid,
                                    const BackgroundOptions& options);

}  // namespace umpire::vision
