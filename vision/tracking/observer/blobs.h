// Connected patches of cells that differ between two thumbnails.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "vision/tracking/observer/table_grid.h"

namespace umpire::vision {

struct Blob {
  cv::Rect box;
  int cells = 0;
  bool comes_from_afar = false;
  bool is_thick = false;
  // These count only what is on the table.
  int moving = 0;
  // Along its rim. Something that has come has its outline in the new picture, something that has
  // gone had it in the old, and a soft shadow has none.
  int new_edges = 0, lost_edges = 0;
};

struct Blobs {
  cv::Mat1i labels;        // 0 outside every blob. Empty if there is none.
  std::vector<Blob> list;  // By label. The first stands for no blob.
};

// The cells where two thumbnails are further apart than `limits` times `scale`.
[[nodiscard]] cv::Mat1b ChangedCells(const cv::Mat3f& now, const cv::Mat3f& then,
                                     const cv::Mat1f& limits, float scale = 1);

// The middles of those parts of `mask` that are as thick as a wrist.
[[nodiscard]] cv::Mat1b ThickParts(const cv::Mat1b& mask, const TableGrid& grid);

// The range of brightness in and around each cell.
[[nodiscard]] cv::Mat1f LocalContrast(const cv::Mat3f& thumbnail);

// Joins `changed` cells across gaps of a cell or two. `moving` may be empty.
[[nodiscard]] Blobs FindBlobs(const cv::Mat1b& changed, const cv::Mat3f& now, const cv::Mat3f& then,
                              const cv::Mat1b& moving, const TableGrid& grid);

}  // namespace umpire::vision
