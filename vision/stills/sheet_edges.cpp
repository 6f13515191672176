#include "vision/stills/sheet_edges.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace umpire::vision {
namespace {

constexpr int kStations = 64;        // Places along a side at which its edge is looked for.
constexpr double kFaintestEdge = 7;  // Grey levels across four pixels.

// `along` runs from -1 to 1, and `out` is in pixels from the rough side.
struct EdgePoint {
  double along = 0, out = 0;
};

// How far out the edge is: a + b along + c along².
using EdgeParabola = cv::Vec3d;

double OffsetAt(const EdgeParabola& parabola, double along) {
  return parabola[0] + along * (parabola[1] + along * parabola[2]);
}

struct SideFrame {
  cv::Point2d middle, half, outward;

  explicit SideFrame(const QuadSide& side)
      : middle((side.from + side.to) / 2),
        half((side.to - side.from) / 2),
        outward(cv::Point2d(half.y, -half.x) / cv::norm(half)) {}
  [[nodiscard]] cv::Point2d At(double along, double out) const {
    return middle + half * along + outward * out;
  }
};

// The brightness on a line across the side, from inside to outside, averaged along five pixels.
cv::Mat1f ProfileAcross(const cv::Mat& paleness, const SideFrame& frame, double along, int reach) {
  const cv::Point2d sideways = frame.half / cv::norm(frame.half);
  const cv::Point2d first = frame.At(along, -reach) - sideways * 2;
  cv::Mat strip, profile;
  cv::warpAffine(
      paleness, strip,
      cv::Matx23d(frame.outward.x, sideways.x, first.x, frame.outward.y, sideways.y, first.y),
      {2 * reach + 1, 5}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  cv::reduce(strip, profile, 0, cv::REDUCE_AVG, CV_32F);
  return profile;
}

// Every clear fall in brightness. Print and shadows make some too; the line that most share wins.
void AddEdgePoints(const cv::Mat1f& profile, double along, std::vector<EdgePoint>& points) {
  std::vector<double> fall(profile.total());
  for (int i = 2; i + 2 < profile.cols; ++i) {
    fall[i] = (profile(i - 2) + profile(i - 1) * 2 - profile(i + 1) * 2 - profile(i + 2)) / 3;
  }
  const double least = std::max(kFaintestEdge, 0.6 * std::ranges::max(fall));
  for (int i = 3; i + 3 < profile.cols; ++i) {
    if (fall[i] < least || fall[i] <= fall[i - 1] || fall[i] < fall[i + 1]) continue;
    const double peak =
        (fall[i - 1] - fall[i + 1]) / (2 * (fall[i - 1] - 2 * fall[i] + fall[i + 1]));
    points.push_back({along, i + peak - (profile.cols - 1) / 2.0});
  }
}

std::vector<EdgePoint> PointsNear(const std::vector<EdgePoint>& points,
                                  const EdgeParabola& parabola, double within) {
  std::vector<EdgePoint> near;
  std::ranges::copy_if(points, std::back_inserter(near), [&](EdgePoint point) {
    return std::abs(point.out - OffsetAt(parabola, point.along)) < within;
  });
  return near;
}

EdgeParabola ConsensusLine(const std::vector<EdgePoint>& points, double within) {
  EdgeParabola best;
  std::size_t most = 0;
  for (std::size_t i = 0; i < points.size(); i += 3) {
    for (std::size_t j = i + 1; j < points.size(); j += 3) {
      if (points[j].along - points[i].along < 0.4) continue;
      const double slope = (points[j].out - points[i].out) / (points[j].along - points[i].along);
      const EdgeParabola line(points[i].out - slope * points[i].along, slope, 0);
      if (const std::size_t count = PointsNear(points, line, within).size(); count > most) {
        most = count;
        best = line;
      }
    }
  }
  return best;
}

struct TracedSide {
  QuadSide start, end;  // Tangents at its two ends.
  double seen = 0;
  double doubt = 0;  // At the worse end, in pixels.
};

std::optional<TracedSide> TraceSide(const cv::Mat& paleness, const QuadSide& side, int reach) {
  const SideFrame frame(side);
  std::vector<EdgePoint> points;
  for (int station = 0; station < kStations; ++station) {
    const double along = 0.95 * (2.0 * station / (kStations - 1) - 1);
    if (!cv::Rect2d(2, 2, paleness.cols - 4, paleness.rows - 4).contains(frame.At(along, 0)))
      continue;
    AddEdgePoints(ProfileAcross(paleness, frame, along, reach), along, points);
  }
  const double within = 0.8 + 0.002 * cv::norm(frame.half);
  EdgeParabola parabola = ConsensusLine(points, 1.5 * within);
  std::vector<EdgePoint> near;
  cv::Matx33d normal_matrix;
  for (const double slack : {2.0, 1.5, 1.0, 1.0}) {
    near = PointsNear(points, parabola, slack * within);
    if (near.size() < kStations / 4) return std::nullopt;
    normal_matrix = cv::Matx33d::diag({0, 0, 0.1});  // With little to go on, an edge is straight.
    cv::Vec3d right_side;
    for (const EdgePoint point : near) {
      const cv::Vec3d powers(1, point.along, point.along * point.along);
      normal_matrix += powers * powers.t();
      right_side += powers * point.out;
    }
    parabola = normal_matrix.solve(right_side, cv::DECOMP_LU);
  }
  double scatter = 0;
  for (const EdgePoint point : near)
    scatter += std::pow(point.out - OffsetAt(parabola, point.along), 2);
  const auto count = static_cast<double>(near.size());
  const auto leverage = [&](double end) {
    return cv::Vec3d(1, end, 1).dot(normal_matrix.inv() * cv::Vec3d(1, end, 1));
  };
  const auto tangent = [&](double end) {
    return QuadSide{frame.At(end * 0.9, OffsetAt(parabola, end * 0.9)),
                    frame.At(end, OffsetAt(parabola, end))};
  };
  // Neighbouring stations err together, so only one in four counts.
  return TracedSide{tangent(-1), tangent(1), std::min(1.0, count / kStations),
                    std::sqrt(4 * scatter / count * std::max(leverage(-1), leverage(1)))};
}

std::optional<TracedQuad> TraceOnce(const cv::Mat& paleness, const Quad& rough, double reach) {
  constexpr double kBlurDoubt = 0.4;  // Blur and sharpening move an edge by about this many pixels.
  std::vector<TracedSide> sides;
  for (std::size_t i = 0; i < 4; ++i) {
    const QuadSide side{rough[i], rough[(i + 1) % 4]};
    if (!(cv::norm(side.to - side.from) > 16)) return std::nullopt;
    const auto traced = TraceSide(paleness, side, 7 + static_cast<int>(reach));
    if (!traced) return std::nullopt;
    sides.push_back(*traced);
  }
  TracedQuad quad{.least_seen = 1};
  for (std::size_t i = 0; i < 4; ++i) {
    const auto corner = LineIntersection(sides[(i + 3) % 4].end, sides[i].start);
    if (!corner) return std::nullopt;
    quad.corners[i] = *corner;
    quad.seen += sides[i].seen / 4;
    quad.least_seen = std::min(quad.least_seen, sides[i].seen);
    quad.doubt.value = std::max(quad.doubt.value, std::hypot(kBlurDoubt, sides[i].doubt));
  }
  return SignedArea(quad.corners) > 0 ? std::optional(quad) : std::nullopt;
}

}  // namespace

double SignedArea(const Quad& quad) { return (quad[2] - quad[0]).cross(quad[3] - quad[1]) / 2; }

std::optional<cv::Point2d> LineIntersection(const QuadSide& a, const QuadSide& b) {
  const cv::Point2d one = a.to - a.from;
  const cv::Point2d other = b.to - b.from;
  if (!(std::abs(one.cross(other)) > 0.2 * cv::norm(one) * cv::norm(other))) return std::nullopt;
  return a.from + one * ((b.from - a.from).cross(other) / one.cross(other));
}

std::optional<TracedQuad> TraceEdges(const cv::Mat& paleness, const Quad& rough) {
  const double size = std::sqrt(SignedArea(rough));
  const auto first = TraceOnce(paleness, rough, 0.04 * size);
  return first ? TraceOnce(paleness, first->corners, 0.012 * size) : std::nullopt;
}

}  // namespace umpire::vision
