#include "vision/markers/views.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "vision/markers/identify.h"
#include "vision/markers/ring_search.h"
#include "vision/markers/tune.h"

namespace umpire::vision {
namespace {

using calibration::Camera;
using calibration::FittedCamera;
using calibration::MarkerView;
using calibration::PixelPoint;

// A tab may hang over the table's edge.
constexpr Millimetres kOverhang{60};

// `camera` must outlive the chart.
Chart ChartOnTable(const Camera& camera, Pose pose, Millimetres height, Millimetres cell) {
  return {.to_pixel =
              [=, &camera](CellPoint at) {
                return Project(camera, ToTable(pose, {cell * at.x, cell * -at.y}), height);
              },
          .to_cells = [=, &camera](PixelPoint pixel) -> std::optional<CellPoint> {
            const auto at = Locate(camera, pixel, height);
            if (!at) return std::nullopt;
            const LocalPoint local = ToLocal(pose, *at);
            return CellPoint{local.right / cell, -local.forward / cell};
          }};
}

RingTarget TargetFor(const MarkerReader::Knowledge& known, const FittedCamera& fitted,
                     const SizeClass& size_class) {
  const Table& table = known.ground.table;
  RingTarget target{
      .side = known.side,
      .cell = known.markers.at(size_class.codes.front().marker).PrintedSize(fitted) / known.side,
      .north_east = {table.width, table.depth}};
  const auto take_in = [&](TablePoint point) {
    target.south_west = {std::min(target.south_west.x, point.x),
                         std::min(target.south_west.y, point.y)};
    target.north_east = {std::max(target.north_east.x, point.x),
                         std::max(target.north_east.y, point.y)};
  };
  for (const Anchor& anchor : fitted.anchors) take_in(anchor.pose.at);
  for (const Anchor& anchor : table.anchors) take_in(anchor.pose.at);
  for (const Outline& parking : table.parking) std::ranges::for_each(parking, take_in);
  target.south_west = target.south_west - TableVector{kOverhang, kOverhang};
  target.north_east = target.north_east + TableVector{kOverhang, kOverhang};
  return target;
}

// `region`, with room for the whole of a marker whose centre is just inside it.
cv::Rect WithRoom(const MarkerReader::Knowledge& known, const FittedCamera& fitted, cv::Rect region,
                  cv::Size picture) {
  const Camera& camera = fitted.camera;
  const double nearest = std::max(camera.height - std::ranges::max(known.levels), 50_mm).value;
  const double side = known.classes.back().size.value * camera.lens.fx.value / nearest;
  const int room = cvCeil(std::min<double>(1.1 * side * fitted.print_scale, picture.width));
  return (region + cv::Size(2 * room, 2 * room) - cv::Point(room, room)) & cv::Rect({}, picture);
}

double PixelsApart(PixelPoint a, PixelPoint b) { return std::hypot(a.u - b.u, a.v - b.v); }

// Two readings of one place are one marker found twice, or else a doubt that neither survives.
std::vector<MarkerView> OnePerPlace(std::vector<MarkerView> views) {
  std::ranges::stable_sort(views, [](const MarkerView& a, const MarkerView& b) {
    return std::tie(a.marker, a.place_sigma) < std::tie(b.marker, b.place_sigma);
  });
  std::vector<MarkerView> kept;
  for (const MarkerView& view : views) {
    const double reach =
        std::min(PixelsApart(view.centre, view.edges[0]), PixelsApart(view.centre, view.edges[1]));
    const auto displaces = [&](const MarkerView& other) {
      if (std::abs(other.centre.u - view.centre.u) > reach) return false;
      if (&other == &view || PixelsApart(other.centre, view.centre) > reach) return false;
      return other.marker == view.marker ? &other < &view : other.visible >= view.visible;
    };
    if (std::ranges::none_of(views, displaces)) kept.push_back(view);
  }
  return kept;
}

}  // namespace

std::vector<MarkerView> SearchViews(const MarkerReader::Knowledge& known, const cv::Mat& grey,
                                    const FittedCamera& fitted, cv::Rect region, Freedom freedom) {
  CV_Assert(grey.type() == CV_8UC1);
  region &= cv::Rect({}, grey.size());
  if (region.empty()) return {};
  const Pyramid pyramid(grey, WithRoom(known, fitted, region, grey.size()));
  std::vector<MarkerView> views;
  for (const SizeClass& size_class : known.classes) {
    if (size_class.codes.empty()) continue;
    const RingTarget target = TargetFor(known, fitted, size_class);
    const std::vector<Ring> rings = FindRings(pyramid, fitted.camera, target);
    if (TUNE(DEBUG, 0) > 0)
      std::printf("class %.0f rings %zu\n", size_class.size.value, rings.size());
    std::vector<std::optional<MarkerView>> read(rings.size());
    cv::parallel_for_({0, static_cast<int>(rings.size())}, [&](const cv::Range& range) {
      for (int i = range.start; i < range.end; ++i) {
        const auto guesses = GuessCodes(rings[i].brightness, size_class.codes);
        if (TUNE(DEBUG, 0) >= 1)
          std::printf("ring %.1f %.1f like %.2f\n", rings[i].pose.at.x.value,
                      rings[i].pose.at.y.value, guesses[0].likeness);
        if (guesses[0].likeness < TUNE(LIKE, 0.55)) continue;
        read[i] = Identify(grey, ChartOnTable(fitted.camera, rings[i].pose, 0_mm, target.cell),
                           guesses, {size_class.codes, known.family}, freedom);
      }
    });
    for (const auto& view : read) {
      if (view && region.contains({cvRound(view->centre.u), cvRound(view->centre.v)})) {
        views.push_back(*view);
      }
    }
  }
  return OnePerPlace(std::move(views));
}

std::optional<MarkerView> ViewAt(const MarkerReader::Knowledge& known, const cv::Mat& grey,
                                 const FittedCamera& fitted, MarkerId marker, Pose pose,
                                 Millimetres height) {
  CV_Assert(grey.type() == CV_8UC1);
  for (const SizeClass& size_class : known.classes) {
    const auto upright = std::ranges::find(size_class.codes, marker, &Code::marker);
    if (upright == size_class.codes.end()) continue;
    const Millimetres cell = known.markers.at(marker).PrintedSize(fitted) / known.side;
    const std::array guess{Guess{&*upright, 1}};
    const auto view = Identify(grey, ChartOnTable(fitted.camera, pose, height, cell), guess,
                               {size_class.codes, known.family}, Freedom::kSquare);
    if (view && view->marker == marker) return view;
  }
  return std::nullopt;
}

}  // namespace umpire::vision
