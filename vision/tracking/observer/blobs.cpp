#include "vision/tracking/observer/blobs.h"

#include <opencv2/imgproc.hpp>

namespace umpire::vision {

int Blob::CountIn(const cv::Mat1b& other) const { return cv::countNonZero(mask & other(box)); }

cv::Mat1b Blob::Core(int side) const {
  cv::Mat1b core;
  cv::erode(mask, core, cv::Mat1b(side, side, uchar{1}), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  return core;
}

std::vector<Blob> FindBlobs(const cv::Mat1b& cells, double least_cells) {
  std::vector<Blob> blobs;
  if (cv::countNonZero(cells) < least_cells) return blobs;
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(cells, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  for (int i = 0; i < std::ssize(outlines); ++i) {
    const cv::Rect box = cv::boundingRect(outlines[i]);
    if (box.area() < least_cells) continue;
    Blob blob{box, cv::Mat1b(box.size(), uchar{0})};
    cv::fillPoly(blob.mask, std::vector{outlines[i]}, 255, cv::LINE_8, 0, -box.tl());
    blob.mask &= cells(box);
    blob.cells = cv::countNonZero(blob.mask);
    if (blob.cells >= least_cells) blobs.push_back(std::move(blob));
  }
  return blobs;
}

RimEdges EdgesOf(const Blob& blob, const CellImage& now, const CellImage& then,
                 const cv::Mat1b& within) {
  constexpr float kSharper = 12;
  const cv::Rect all({}, within.size());
  RimEdges edges;
  // Compares the step from just inside the rim to just outside it, in both pictures.
  const auto count = [&](cv::Point cell) {
    for (const cv::Point out :
         {cv::Point(1, 0), cv::Point(-1, 0), cv::Point(0, 1), cv::Point(0, -1)}) {
      if (blob.box.contains(cell + out) && blob.mask(cell + out - blob.box.tl())) continue;
      if (!all.contains(cell + out) || !all.contains(cell - out)) continue;
      const float step_now = ColourGap(now.At(cell - out), now.At(cell + out));
      const float step_then = ColourGap(then.At(cell - out), then.At(cell + out));
      edges.gained += step_now > 1.5F * step_then + kSharper;
      edges.lost += step_then > 1.5F * step_now + kSharper;
      return;
    }
  };
  std::vector<cv::Point> rim;
  cv::findNonZero(blob.mask & ~blob.Core(3) & within(blob.box), rim);
  for (const cv::Point cell : rim) count(cell + blob.box.tl());
  return edges;
}

}  // namespace umpire::vision
