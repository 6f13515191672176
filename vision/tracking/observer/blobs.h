// Connected components of the cells that differ between two pictures.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "vision/tracking/observer/cell_image.h"

namespace umpire::vision {

struct Blob {
  cv::Rect box;
  cv::Mat1b mask;  // Stands for `box`.
  int cells = 0;

  // How many of its cells are set in a mask of the whole grid.
  [[nodiscard]] int CountIn(const cv::Mat1b& other) const;
  // The centres of the squares of `side` cells that fit inside it, as a mask that covers `box`.
  [[nodiscard]] cv::Mat1b Core(int side) const;
};

// Those of `least_cells` or more.
[[nodiscard]] std::vector<Blob> FindBlobs(const cv::Mat1b& cells, double least_cells);

// Cells along a blob's rim. Something that has come has its outline in the new picture, and
// something that has gone had it in the old.
struct RimEdges {
  int gained = 0, lost = 0;
};

// Counts only what is `within` a mask of the whole grid.
[[nodiscard]] RimEdges EdgesOf(const Blob& blob, const CellImage& now, const CellImage& then,
                               const cv::Mat1b& within);

}  // namespace umpire::vision
