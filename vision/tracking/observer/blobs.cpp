#include "vision/tracking/observer/blobs.h"

#include <opencv2/imgproc.hpp>

#include "vision/tracking/observer/cell_colour.h"
#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

// Compares the step from just inside the rim to just outside it, in both pictures.
void CountRimEdge(Blob& blob, cv::Point cell, const cv::Mat1i& labels, const cv::Mat3f& now,
                  const cv::Mat3f& then) {
  constexpr float kSharper = 12;
  const cv::Rect all({}, labels.size());
  for (const cv::Point out :
       {cv::Point(1, 0), cv::Point(-1, 0), cv::Point(0, 1), cv::Point(0, -1)}) {
    if (!all.contains(cell + out) || !all.contains(cell - out) || labels(cell + out) != 0) continue;
    const float step_now = ColourGap(now(cell - out), now(cell + out));
    const float step_then = ColourGap(then(cell - out), then(cell + out));
    blob.new_edges += step_now > 1.5F * step_then + kSharper;
    blob.lost_edges += step_then > 1.5F * step_now + kSharper;
    return;
  }
}

}  // namespace

UMPIRE_WIDE_VECTORS
cv::Mat1b ChangedCells(const cv::Mat3f& now, const cv::Mat3f& then, const cv::Mat1f& limits,
                       float scale) {
  cv::Mat1b changed(now.size());
  for (int y = 0; y < now.rows; ++y) {
    const CellColour* a = now[y];
    const CellColour* b = then[y];
    const float* limit = limits[y];
    std::uint8_t* out = changed[y];
    const int end = now.cols;
#pragma omp simd
    for (int x = 0; x < end; ++x) out[x] = ColourGap(a[x], b[x]) > scale * limit[x] ? 255 : 0;
  }
  return changed;
}

cv::Mat1b ThickParts(const cv::Mat1b& mask, const TableGrid& grid) {
  cv::Mat1b thick;
  cv::erode(mask, thick, cv::Mat(), {-1, -1},
            std::max(1, static_cast<int>(19_mm / grid.CellSpan())));
  return thick;
}

cv::Mat1f LocalContrast(const cv::Mat3f& thumbnail) {
  cv::Mat1f brightness;
  cv::extractChannel(thumbnail, brightness, 0);
  cv::Mat1f contrast;
  cv::morphologyEx(brightness, contrast, cv::MORPH_GRADIENT, cv::Mat());
  return contrast;
}

Blobs FindBlobs(const cv::Mat1b& changed, const cv::Mat3f& now, const cv::Mat3f& then,
                const cv::Mat1b& moving, const TableGrid& grid) {
  cv::Mat1b joined;
  cv::morphologyEx(changed, joined, cv::MORPH_CLOSE, cv::Mat());
  Blobs blobs;
  if (cv::countNonZero(joined) == 0) return {.list = {Blob{}}};
  const cv::Mat1b thick = ThickParts(joined, grid);
  blobs.list.resize(cv::connectedComponents(joined, blobs.labels));
  for (int y = 0; y < joined.rows; ++y) {
    const int* labels = blobs.labels[y];
    for (int x = 0; x < joined.cols; ++x) {
      if (labels[x] == 0) continue;
      Blob& blob = blobs.list[labels[x]];
      blob.box |= cv::Rect(x, y, 1, 1);
      ++blob.cells;
      blob.is_thick = blob.is_thick || thick(y, x);
      blob.comes_from_afar = blob.comes_from_afar || grid.Afar()(y, x);
      if (!grid.OnTable()(y, x)) continue;
      blob.moving += !moving.empty() && moving(y, x);
      CountRimEdge(blob, {x, y}, blobs.labels, now, then);
    }
  }
  return blobs;
}

}  // namespace umpire::vision
