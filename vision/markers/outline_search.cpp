#include "vision/markers/outline_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "vision/markers/identify.h"
#include "vision/markers/large_marker.h"

namespace umpire::vision {
namespace {

using calibration::MarkerDetection;
using calibration::PixelPoint;

// An outline runs through the last dark pixels of its level, just inside the true edge.
DarkQuad QuadAround(const std::array<cv::Point2d, 4>& outline, const Pyramid& pyramid, int level) {
  const cv::Point2d middle = (outline[0] + outline[1] + outline[2] + outline[3]) / 4;
  DarkQuad quad;
  for (std::size_t i = 0; i < quad.size(); ++i) {
    const cv::Point2d out = outline[i] - middle;
    const PixelPoint at = pyramid.ToPicture(level, middle + out * (1 + 0.8 / cv::norm(out)));
    quad[i] = cv::Point2d(at.u, at.v);
  }
  return quad;
}

CellMapping MappingOfQuad(const DarkQuad& quad, int side, bool mirrored) {
  const float half = static_cast<float>(side) / 2;
  const float right = mirrored ? -half : half;
  const DarkQuad cells{{{-right, -half}, {right, -half}, {right, half}, {-right, half}}};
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

CellGrid<float> BrightnessAtCells(const cv::Mat& grey, const CellMapping& mapping, int side) {
  CellGrid<float> brightness;
  for (int row = 1; row < side - 1; ++row) {
    for (int column = 1; column < side - 1; ++column) {
      for (const CellPoint part : {CellPoint{0.3, 0.3}, {0.7, 0.3}, {0.3, 0.7}, {0.7, 0.7}}) {
        const PixelPoint at =
            mapping.to_pixel({column + part.x - side / 2.0, row + part.y - side / 2.0})
                .value_or(PixelPoint{});
        brightness(row, column) +=
            static_cast<float>(grey.at<std::uint8_t>(std::clamp(cvRound(at.v), 0, grey.rows - 1),
                                                     std::clamp(cvRound(at.u), 0, grey.cols - 1)));
      }
    }
  }
  return brightness;
}

std::optional<MarkerDetection> ReadQuad(const cv::Mat& grey, const CellMapping& mapping,
                                        const CodeSets& code_sets) {
  const int side = code_sets.family.front().cells.side;
  const auto guesses = GuessCodes(BrightnessAtCells(grey, mapping, side), code_sets.expected);
  if (guesses[0].correlation < 0.75F) return std::nullopt;
  const auto reading = Identify(grey, mapping, guesses, code_sets, WarpModel::kAnyQuadrilateral);
  if (!reading || !reading->rivals.empty()) return std::nullopt;
  return reading->view;
}

bool AlreadyRead(const std::vector<MarkerDetection>& views, const DarkQuad& quad) {
  const cv::Point2f middle = (quad[0] + quad[1] + quad[2] + quad[3]) / 4;
  return std::ranges::any_of(views, [&](const MarkerDetection& view) {
    return std::hypot(view.centre.u - middle.x, view.centre.v - middle.y) <
           cv::norm(quad[0] - middle) / 2;
  });
}

}  // namespace

std::vector<DarkQuad> DarkQuads(const Pyramid& pyramid, int level, int side) {
  cv::Mat dark;
  cv::adaptiveThreshold(pyramid.Level(level), dark, 255, cv::ADAPTIVE_THRESH_MEAN_C,
                        cv::THRESH_BINARY_INV, 15, 9);
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(dark, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
  std::vector<DarkQuad> quads;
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
    quads.push_back(QuadAround({corners[3], corners[2], corners[1], corners[0]}, pyramid, level));
  }
  return quads;
}

void AddTracedMarkers(const cv::Mat& grey, std::span<const DarkQuad> quads,
                      const CodeSets& code_sets, bool mirrored,
                      std::vector<MarkerDetection>& views) {
  const int side = code_sets.family.front().cells.side;
  for (const DarkQuad& quad : quads) {
    if (AlreadyRead(views, quad)) continue;
    if (const auto view = ReadQuad(grey, MappingOfQuad(quad, side, mirrored), code_sets))
      views.push_back(*view);
  }
}

void AddOpenCvMarkers(const MarkerCatalogue& catalogue, std::span<const Code> codes,
                      const Pyramid& pyramid, int level, std::vector<MarkerDetection>& views) {
  const cv::Mat& grey = pyramid.Level(0);
  const cv::Mat& picture = pyramid.Level(level);
  calibration::ArucoSettings settings = calibration::ArucoDefaults(picture.size());
  settings.smallest_side = std::min(settings.smallest_side, calibration::Pixels{16});
  for (const auto& [id, corners] : DetectWithOpenCv(picture, catalogue.marker_family, settings)) {
    std::array<cv::Point2d, 4> outline;
    std::ranges::transform(corners, outline.begin(),
                           [](PixelPoint at) { return cv::Point2d(at.u, at.v); });
    const DarkQuad quad = QuadAround(outline, pyramid, level);
    const auto upright = std::ranges::find(codes, id, &Code::marker);
    if (upright == codes.end() || AlreadyRead(views, quad)) continue;
    const CellMapping mapping = MappingOfQuad(quad, catalogue.side, false);
    // The whole family is tried, since the pixels may bear out another id than OpenCV's.
    auto view = ReadQuad(grey, mapping, {catalogue.family, catalogue.family});
    if (!view) view = MeasureDecodedMarker(grey, mapping, *upright);
    if (view && std::ranges::count(codes, view->marker, &Code::marker) > 0) views.push_back(*view);
  }
}

std::vector<int> OutlineLevels(const Pyramid& pyramid) {
  constexpr int kCoarsestWidth = 300;
  std::vector<int> levels;
  for (int level = pyramid.Levels() - 1; level >= 0; --level) {
    if (level == 0 || pyramid.LongerSide(level) >= kCoarsestWidth) levels.push_back(level);
  }
  return levels;
}

}  // namespace umpire::vision
