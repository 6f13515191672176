#include "vision/tracking/slide_path.h"

#include <algorithm>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace umpire::vision {
namespace {

constexpr Millimetres kLongestUnseen{90};
constexpr Millimetres kWobble{4};  // What a hand adds to a straight line.
constexpr Millimetres kOnTheTable{8};
constexpr std::size_t kMostMarks = 2000;

std::vector<TablePoint> CornersBetweenEnds(const std::vector<TablePoint>& path) {
  std::vector<cv::Point2f> points;
  points.reserve(path.size());
  for (const TablePoint point : path)
    points.emplace_back(cv::Point2d(point.x.value, point.y.value));
  std::vector<cv::Point2f> corners;
  cv::approxPolyDP(points, corners, kWobble.value, false);
  std::vector<TablePoint> via;
  for (std::size_t i = 1; i + 1 < corners.size(); ++i)
    via.push_back({{corners[i].x}, {corners[i].y}});
  return via;
}

}  // namespace

void SlidePath::Add(const PoseEstimate& seen) {
  lifted_ += SeemsLifted(seen.seen);
  const bool has_moved = marks_.empty() || Distance(marks_.back().at, seen.pose.at) > kWobble / 2;
  if (has_moved && marks_.size() < kMostMarks) {
    marks_.push_back({seen.pose.at, seen.seen.lift, std::max(seen.seen.lift_sigma, 1_mm)});
  }
}

Millimetres SlidePath::Extent() const {
  Millimetres extent;
  for (const Mark& mark : marks_) extent = std::max(extent, Distance(mark.at, marks_.front().at));
  return extent;
}

std::optional<std::vector<TablePoint>> SlidePath::Via(TablePoint from, TablePoint to) const {
  std::vector<TablePoint> path{from};
  double weight = 0;
  Millimetres weighted_lift;
  for (const Mark& mark : marks_) {
    path.push_back(mark.at);
    // Near its ends even a carried piece is low, which says nothing of the rest.
    if (std::min(Distance(mark.at, from), Distance(mark.at, to)) < 15_mm) continue;
    const double own = 1 / (mark.lift_sigma.value * mark.lift_sigma.value);
    weight += own;
    weighted_lift += own * mark.lift;
  }
  path.push_back(to);
  const auto is_gap = [](TablePoint a, TablePoint b) { return Distance(a, b) > kLongestUnseen; };
  if (HasFlown() || weight == 0 || std::ranges::adjacent_find(path, is_gap) != path.end())
    return std::nullopt;
  const Millimetres doubt{1 / std::sqrt(weight)};
  if (doubt > kOnTheTable || weighted_lift / weight > kOnTheTable) return std::nullopt;
  return CornersBetweenEnds(path);
}

}  // namespace umpire::vision
