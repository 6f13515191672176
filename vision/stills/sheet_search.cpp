#include "vision/stills/sheet_search.h"

#include <algorithm>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "vision/stills/sheet_edges.h"

namespace umpire::vision {
namespace {

constexpr double kRoughSide = 640;          // Pixels along the picture, for finding blobs.
constexpr double kFineSide = 2400;          // And for tracing edges.
constexpr double kLeastSheetShare = 0.003;  // Of the picture.
constexpr double kSmallSheetShare = 0.02;
constexpr double kLeastEdgeSeen = 0.4;

cv::Mat ScaledToFit(const cv::Mat& picture, double side) {
  const double scale = side / std::max(picture.cols, picture.rows);
  if (scale >= 1) return picture;
  cv::Mat scaled;
  cv::resize(
      picture, scaled,
      {std::max(1, cvRound(picture.cols * scale)), std::max(1, cvRound(picture.rows * scale))}, 0,
      0, cv::INTER_AREA);
  return scaled;
}

Quad Rescaled(Quad quad, cv::Size from, cv::Size to) {
  for (cv::Point2d& corner : quad) {
    corner = {(corner.x + 0.5) * to.width / from.width - 0.5,
              (corner.y + 0.5) * to.height / from.height - 0.5};
  }
  return quad;
}

// Paper is light in every colour, so its darkest channel sets it apart from cloth and wood. In
// shadow it is still grey, so the second map also marks down whatever has a colour.
std::array<cv::Mat, 2> PalenessOf(const cv::Mat& picture) {
  if (picture.channels() == 1) return {picture, picture};
  std::array<cv::Mat, 3> colours;
  cv::split(picture, colours.data());
  const cv::Mat least = cv::min(cv::min(colours[0], colours[1]), colours[2]);
  const cv::Mat most = cv::max(cv::max(colours[0], colours[1]), colours[2]);
  cv::Mat greyness;
  cv::addWeighted(least, 1.3, most, -0.7, 80, greyness);
  return {least, greyness};
}

// The four longest sides of a blob's hull, run on until they meet. That restores a corner that is
// covered, or just out of the picture.
std::optional<Quad> QuadAround(const std::vector<cv::Point>& blob, cv::Size size) {
  std::vector<cv::Point> hull, corners;
  cv::convexHull(blob, hull);
  cv::approxPolyDP(hull, corners, 0.008 * cv::arcLength(hull, true), true);
  const auto on_border = [&](cv::Point a, cv::Point b) {
    return std::max(a.x, b.x) < 2 || std::max(a.y, b.y) < 2 ||
           std::min(a.x, b.x) > size.width - 3 || std::min(a.y, b.y) > size.height - 3;
  };
  std::vector<QuadSide> sides;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const cv::Point next = corners[(i + 1) % corners.size()];
    if (!on_border(corners[i], next)) sides.push_back({corners[i], next});
  }
  if (sides.size() < 4) return std::nullopt;
  while (sides.size() > 4) {
    sides.erase(std::ranges::min_element(
        sides, {}, [](const QuadSide& side) { return cv::norm(side.to - side.from); }));
  }
  Quad quad;
  for (std::size_t i = 0; i < 4; ++i) {
    const auto corner = LineIntersection(sides[(i + 3) % 4], sides[i]);
    if (!corner || cv::norm(*corner - sides[i].from) > kRoughSide / 2) return std::nullopt;
    quad[i] = *corner;
  }
  if (SignedArea(quad) < 0) std::ranges::reverse(quad);
  const double filled = cv::contourArea(blob) / SignedArea(quad);
  return filled > 0.55 && filled < 1.15 ? std::optional(quad) : std::nullopt;
}

bool SameQuad(const Quad& a, const Quad& b) {
  return std::ranges::all_of(a, [&](cv::Point2d corner) {
    return std::ranges::any_of(b, [&](cv::Point2d other) { return cv::norm(corner - other) < 3; });
  });
}

void AddQuadsIn(const cv::Mat& mask, std::vector<Quad>& quads) {
  cv::Mat opened;  // Without threads that join the sheet to something else that is pale.
  cv::morphologyEx(mask, opened, cv::MORPH_OPEN, cv::Mat::ones(5, 5, CV_8U));
  std::vector<std::vector<cv::Point>> blobs;
  cv::findContours(opened, blobs, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  for (const std::vector<cv::Point>& blob : blobs) {
    if (cv::contourArea(blob) < kLeastSheetShare * static_cast<double>(mask.total())) continue;
    const std::optional<Quad> quad = QuadAround(blob, mask.size());
    if (quad &&
        std::ranges::none_of(quads, [&](const Quad& known) { return SameQuad(known, *quad); })) {
      quads.push_back(*quad);
    }
  }
}

std::vector<Quad> RoughQuads(const cv::Mat& small) {
  std::vector<Quad> quads;
  for (const cv::Mat& paleness : PalenessOf(small)) {
    for (int level = 50; level < 250; level += 10) AddQuadsIn(paleness > level, quads);
  }
  return quads;
}

cv::Mat MaskOf(const Quad& quad, cv::Size size) {
  cv::Mat inside = cv::Mat::zeros(size, CV_8U);
  cv::fillConvexPoly(inside, std::vector<cv::Point>(quad.begin(), quad.end()), 255);
  return inside;
}

// A marker or a chart is far more ink than a page of print is.
bool IsMostlyPaper(const cv::Mat& paleness, const Quad& quad) {
  const cv::Mat inside = MaskOf(quad, paleness.size());
  cv::Scalar mean, deviation;
  cv::meanStdDev(paleness, mean, deviation, inside);
  const cv::Mat dark = (paleness < 0.7 * (mean[0] + deviation[0])) & inside;
  return cv::countNonZero(dark) < 0.3 * cv::countNonZero(inside);
}

// From 0 to 1: how light and colourless the inside is, beside the lightest things in the picture.
double WhitenessOf(const cv::Mat& paleness, const Quad& quad) {
  const cv::Mat inside = MaskOf(quad, paleness.size());
  cv::Mat broad;  // Without glints.
  cv::erode(paleness, broad, cv::Mat::ones(9, 9, CV_8U));
  return std::min(1.0, cv::mean(paleness, inside)[0] / (cv::norm(broad, cv::NORM_INF) + 1));
}

}  // namespace

std::optional<SheetCorners> FindSheet(const cv::Mat& picture) {
  const cv::Mat fine = ScaledToFit(picture, kFineSide);
  const cv::Mat small = ScaledToFit(fine, kRoughSide);
  if (std::min(small.cols, small.rows) < 32) return std::nullopt;
  const cv::Mat fine_paleness = PalenessOf(fine)[0];
  const cv::Mat small_paleness = PalenessOf(small)[0];
  const double enlarged = static_cast<double>(picture.cols) / fine.cols;

  std::optional<SheetCorners> best;
  double best_score = 0;
  for (const Quad& rough : RoughQuads(small)) {
    const double whiteness = WhitenessOf(small_paleness, rough);
    if (whiteness < 0.6) continue;
    const auto traced = TraceEdges(fine_paleness, Rescaled(rough, small.size(), fine.size()));
    if (!traced || traced->least_seen < kLeastEdgeSeen) continue;
    // A large one may have pieces standing on it, or lie half in shadow.
    const bool is_small =
        SignedArea(traced->corners) < kSmallSheetShare * static_cast<double>(fine.total());
    if (is_small && !IsMostlyPaper(fine_paleness, traced->corners)) continue;
    // Of two sheets, the larger is the better scale, and the less likely to be a card.
    const double score =
        std::pow(whiteness * traced->seen, 3) * std::sqrt(SignedArea(traced->corners));
    if (score <= best_score) continue;
    SheetCorners corners{.doubt = traced->doubt * enlarged};
    std::ranges::transform(Rescaled(traced->corners, fine.size(), picture.size()),
                           corners.at.begin(),
                           [](cv::Point2d at) { return calibration::PixelPoint{at.x, at.y}; });
    if (!TryFitSheet({.pixels = picture}, corners)) continue;
    best = corners;
    best_score = score;
  }
  return best;
}

}  // namespace umpire::vision
