#include "vision/markers/loose_anchors.h"

#include <algorithm>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>
#include <set>

#include "vision/markers/identify.h"
#include "vision/markers/pyramid.h"

namespace umpire::vision {
namespace {

using calibration::MarkerView;
using calibration::PixelPoint;
using Quad = std::array<cv::Point2f, 4>;  // Clockwise in the picture.

// Dark shapes with four straight sides, in the pixels of the whole picture.
std::vector<Quad> DarkQuads(const Pyramid& pyramid, int level, int side) {
  cv::Mat dark;
  cv::adaptiveThreshold(pyramid.Level(level), dark, 255, cv::ADAPTIVE_THRESH_MEAN_C,
                        cv::THRESH_BINARY_INV, 15, 9);
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(dark, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
  std::vector<Quad> quads;
  for (const auto& outline : outlines) {
    const auto length = static_cast<double>(outline.size());
    if (length < 6.5 * side) continue;
    std::vector<cv::Point> corners;
    cv::approxPolyDP(outline, corners, 0.05 * length, true);
    // Outer outlines run anticlockwise, and holes the other way.
    if (corners.size() != 4 || !cv::isContourConvex(corners) ||
        cv::contourArea(corners, true) > -0.025 * length * length) {
      continue;
    }
    const cv::Point2d middle = cv::Point2d(corners[0] + corners[1] + corners[2] + corners[3]) / 4;
    Quad& quad = quads.emplace_back();
    for (int i = 0; i < 4; ++i) {
      // The outline runs through the last dark pixels, just inside the true edge.
      const cv::Point2d out = cv::Point2d(corners[3 - i]) - middle;
      const PixelPoint at = pyramid.ToPicture(level, middle + out * (1 + 0.8 / cv::norm(out)));
      quad[i] = cv::Point2d(at.u, at.v);
    }
  }
  return quads;
}

Chart ChartOfQuad(const Quad& quad, int side, bool mirrored) {
  const float half = static_cast<float>(side) / 2;
  const float right = mirrored ? -half : half;
  const Quad cells{{{-right, -half}, {right, -half}, {right, half}, {-right, half}}};
  const cv::Matx33d pixel_from_cells = cv::getPerspectiveTransform(cells.data(), quad.data());
  return {
      .to_pixel = [pixel_from_cells](CellPoint at) -> std::optional<PixelPoint> {
        const cv::Vec3d to = pixel_from_cells * cv::Vec3d(at.x, at.y, 1);
        if (!(to[2] > 0.1)) return std::nullopt;
        return PixelPoint{to[0] / to[2], to[1] / to[2]};
      },
      .to_cells = [inverse = pixel_from_cells.inv()](PixelPoint at) -> std::optional<CellPoint> {
        const cv::Vec3d to = inverse * cv::Vec3d(at.u, at.v, 1);
        if (!(to[2] > 0.1)) return std::nullopt;
        return CellPoint{to[0] / to[2], to[1] / to[2]};
      }};
}

CellGrid<float> BrightnessAtCells(const cv::Mat& grey, const Chart& chart, int side) {
  CellGrid<float> brightness;
  for (int row = 1; row < side - 1; ++row) {
    for (int column = 1; column < side - 1; ++column) {
      for (const CellPoint part : {CellPoint{0.3, 0.3}, {0.7, 0.3}, {0.3, 0.7}, {0.7, 0.7}}) {
        const PixelPoint at =
            chart.to_pixel({column + part.x - side / 2.0, row + part.y - side / 2.0})
                .value_or(PixelPoint{});
        brightness(row, column) +=
            static_cast<float>(grey.at<std::uint8_t>(std::clamp(cvRound(at.v), 0, grey.rows - 1),
                                                     std::clamp(cvRound(at.u), 0, grey.cols - 1)));
      }
    }
  }
  return brightness;
}

std::optional<MarkerView> ReadQuad(const MarkerReader::Knowledge& known, const cv::Mat& grey,
                                   const Quad& quad, bool mirrored) {
  const Chart chart = ChartOfQuad(quad, known.side, mirrored);
  const auto guesses = GuessCodes(BrightnessAtCells(grey, chart, known.side), known.anchor_codes);
  if (guesses[0].likeness < 0.75F) return std::nullopt;
  const auto reading = Identify(grey, chart, guesses, {known.anchor_codes, known.family},
                                Freedom::kAnyQuadrilateral);
  if (!reading || !reading->rivals.empty()) return std::nullopt;
  return reading->view;
}

bool AlreadyRead(const std::vector<MarkerView>& views, const Quad& quad) {
  const cv::Point2f middle = (quad[0] + quad[1] + quad[2] + quad[3]) / 4;
  return std::ranges::any_of(views, [&](const MarkerView& view) {
    return std::hypot(view.centre.u - middle.x, view.centre.v - middle.y) <
           cv::norm(quad[0] - middle) / 2;
  });
}

std::size_t DistinctIds(const std::vector<MarkerView>& views) {
  std::set<MarkerId> ids;
  for (const MarkerView& view : views) ids.insert(view.marker);
  return ids.size();
}

}  // namespace

LooseAnchors FindLooseAnchors(const MarkerReader::Knowledge& known, const cv::Mat& grey) {
  CV_Assert(grey.type() == CV_8UC1);
  constexpr int kCoarsestWidth = 300;
  constexpr int kFinestWidth = 2600;  // Anchors too small to see at this width are of no use.
  if (grey.empty()) return {};
  const Pyramid pyramid(grey, cv::Rect({}, grey.size()));
  std::vector<MarkerView> plain;
  std::vector<MarkerView> mirrored;
  for (int level = pyramid.Levels() - 1; level >= 0; --level) {
    const int width = std::max(pyramid.Level(level).cols, pyramid.Level(level).rows);
    if (width < kCoarsestWidth && level > 0) continue;
    const std::size_t found = std::max(DistinctIds(plain), DistinctIds(mirrored));
    if (found == known.anchor_codes.size() / 4 ||
        (width > kFinestWidth && found != 1 && found != 2))
      break;
    for (const Quad& quad : DarkQuads(pyramid, level, known.side)) {
      for (auto* views : {&plain, &mirrored}) {
        if (AlreadyRead(*views, quad)) continue;
        if (const auto view = ReadQuad(known, grey, quad, views == &mirrored))
          views->push_back(*view);
      }
    }
  }
  const bool is_mirrored = DistinctIds(mirrored) > DistinctIds(plain);
  LooseAnchors anchors{is_mirrored ? mirrored : plain, is_mirrored};
  std::ranges::stable_sort(anchors.views, {}, &MarkerView::marker);
  return anchors;
}

}  // namespace umpire::vision
