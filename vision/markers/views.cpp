#include "vision/markers/views.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <set>
#include <utility>

#include "vision/markers/identify.h"
#include "vision/markers/in_shadow.h"
#include "vision/markers/ring_search.h"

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
  const TableVector right = ToTable(pose, {cell, 0_mm}) - pose.at;
  const TableVector down{right.y, -right.x};
  const auto along = [cell](TableVector axis, TableVector step) {
    return (axis.x / cell) * (step.x / cell) + (axis.y / cell) * (step.y / cell);
  };
  return {.to_pixel =
              [=, &camera](CellPoint at) {
                return Project(camera, pose.at + right * at.x + down * at.y, height);
              },
          .to_cells = [=, &camera](PixelPoint pixel) -> std::optional<CellPoint> {
            const auto at = Locate(camera, pixel, height);
            if (!at) return std::nullopt;
            return CellPoint{along(right, *at - pose.at), along(down, *at - pose.at)};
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

// Whether `pixel` is on the marker's black square, or so near that no other marker's centre can be.
bool IsTakenBy(const MarkerView& view, PixelPoint pixel) {
  const auto squared = [&](PixelPoint to) {
    return (to.u - view.centre.u) * (to.u - view.centre.u) +
           (to.v - view.centre.v) * (to.v - view.centre.v);
  };
  return squared(pixel) < 2 * std::min(squared(view.edges[0]), squared(view.edges[1]));
}

// The inner cells, with some of the blur undone.
CellGrid<float> Sharpened(const CellGrid<float>& seen, int side) {
  constexpr float kLeak = 0.1F;  // About how much of a cell shows in each of its neighbours.
  CellGrid<float> sharp;
  for (int row = 1; row < side - 1; ++row) {
    for (int column = 1; column < side - 1; ++column) {
      sharp(row, column) =
          seen(row, column) - kLeak * (seen(row - 1, column) + seen(row + 1, column) +
                                       seen(row, column - 1) + seen(row, column + 1));
    }
  }
  return sharp;
}

struct Candidate {
  Pose pose;
  PixelPoint pixel;
  std::array<Guess, 2> guesses;
  bool may_be_shaded = false;
};

// The rings whose insides are like one of `codes`, the likeliest first.
std::vector<Candidate> CandidatesAmong(const std::vector<Ring>& rings,
                                       std::span<const Code> codes) {
  const int side = codes.front().cells.side;
  std::vector<Candidate> candidates;
  for (const Ring& ring : rings) {
    const auto guesses = GuessCodes(Sharpened(ring.brightness, side), codes);
    if (guesses[0].code == nullptr) continue;
    // Among hundreds of codes, one is like the inside of almost anything. Few things that are not
    // markers also have its black in their border and its white in their margin.
    const float whole = WholeLikeness(ring.brightness, guesses[0].code->cells);
    if (guesses[0].likeness + 0.55F * whole >= 1.07F)
      candidates.push_back({ring.pose, ring.pixel, guesses, MayBeShaded(ring.brightness, side)});
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Candidate& c) { return c.guesses[0].likeness; });
  return candidates;
}

// Adds to `readings`, in two waves. Parts of a marker look like rings too, and the plain markers of
// the first wave spare the second from looking at those.
void ReadCandidates(std::span<const Candidate> candidates,
                    const std::function<std::optional<Reading>(const Candidate&)>& read,
                    std::vector<Reading>& readings) {
  const auto is_free = [&](PixelPoint pixel) {
    return std::ranges::none_of(readings,
                                [&](const Reading& other) { return IsTakenBy(other.view, pixel); });
  };
  const auto plain = static_cast<int>(std::ranges::count_if(
      candidates, [](const Candidate& c) { return c.guesses[0].likeness > 0.88F; }));
  std::vector<std::optional<Reading>> results(candidates.size());
  for (const cv::Range wave :
       {cv::Range(0, plain), cv::Range(plain, static_cast<int>(candidates.size()))}) {
    cv::parallel_for_(wave, [&](const cv::Range& range) {
      for (int i = range.start; i < range.end; ++i) {
        if (is_free(candidates[i].pixel)) results[i] = read(candidates[i]);
      }
    });
    for (int i = wave.start; i < wave.end; ++i) {
      if (results[i] && is_free(results[i]->view.centre)) readings.push_back(*results[i]);
    }
  }
}

// A partly hidden marker is safe all the same if whatever else it could be is in plain view
// somewhere else, and it is not.
std::vector<MarkerView> SafeViews(const std::vector<Reading>& readings) {
  std::vector<MarkerView> views;
  std::set<MarkerId> sure;
  for (const auto& [view, rivals] : readings) {
    if (!rivals.empty()) continue;
    views.push_back(view);
    sure.insert(view.marker);
  }
  // Each that is settled in this way may settle another.
  for (std::size_t settled = 0; std::exchange(settled, sure.size()) < sure.size();) {
    for (const auto& [view, rivals] : readings) {
      const auto is_elsewhere = [&](MarkerId rival) { return sure.contains(rival); };
      if (std::ranges::all_of(rivals, is_elsewhere) && sure.insert(view.marker).second)
        views.push_back(view);
    }
  }
  return views;
}

struct ShadedPlace {
  PixelPoint pixel;
  Chart chart;
  Suspects suspects;
};

// A second look at the places where nothing was read, for the markers that are still missing.
void AddShadedViews(const cv::Mat& grey, std::span<const ShadedPlace> places, Freedom freedom,
                    std::vector<MarkerView>& views) {
  const auto is_free = [&](PixelPoint pixel) {
    return std::ranges::none_of(views,
                                [&](const MarkerView& view) { return IsTakenBy(view, pixel); });
  };
  std::vector<std::optional<MarkerView>> results(places.size());
  cv::parallel_for_({0, static_cast<int>(places.size())}, [&](const cv::Range& range) {
    for (int i = range.start; i < range.end; ++i) {
      if (is_free(places[i].pixel))
        results[i] = ReadInShadow(grey, places[i].chart, places[i].suspects, freedom);
    }
  });
  for (const auto& view : results) {
    if (view && is_free(view->centre) &&
        std::ranges::count(views, view->marker, &MarkerView::marker) == 0)
      views.push_back(*view);
  }
}

}  // namespace

std::vector<MarkerView> SearchViews(const MarkerReader::Knowledge& known, const cv::Mat& grey,
                                    const FittedCamera& fitted, cv::Rect region, Freedom freedom) {
  CV_Assert(grey.type() == CV_8UC1);
  region &= cv::Rect({}, grey.size());
  if (region.empty()) return {};
  const Pyramid pyramid(grey, WithRoom(known, fitted, region, grey.size()));
  std::vector<Reading> readings;
  std::vector<ShadedPlace> places;
  // Largest first, so that part of a large marker is not taken for a small one.
  for (auto size_class = known.classes.rbegin(); size_class != known.classes.rend(); ++size_class) {
    if (size_class->codes.empty()) continue;
    const RingTarget target = TargetFor(known, fitted, *size_class);
    const Suspects suspects{size_class->codes, known.family};
    const auto chart = [&](const Candidate& candidate) {
      return ChartOnTable(fitted.camera, candidate.pose, 0_mm, target.cell);
    };
    const auto read = [&](const Candidate& candidate) {
      return Identify(grey, chart(candidate), candidate.guesses, suspects, freedom);
    };
    const auto candidates =
        CandidatesAmong(FindRings(pyramid, fitted.camera, target), size_class->codes);
    ReadCandidates(candidates, read, readings);
    for (const Candidate& candidate : candidates) {
      if (candidate.may_be_shaded) places.push_back({candidate.pixel, chart(candidate), suspects});
    }
  }
  std::vector<MarkerView> views = SafeViews(readings);
  AddShadedViews(grey, places, freedom, views);
  std::ranges::stable_sort(views, {}, &MarkerView::marker);
  std::erase_if(views, [&](const MarkerView& view) {
    return !region.contains(cv::Point(cvRound(view.centre.u), cvRound(view.centre.v)));
  });
  return views;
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
    const Chart chart = ChartOnTable(fitted.camera, pose, height, cell);
    const Suspects suspects{size_class.codes, known.family};
    const auto reading = Identify(grey, chart, guess, suspects, Freedom::kSquare);
    // Rivals do not matter: none of them would lie just where this one was.
    if (reading && reading->view.marker == marker) return reading->view;
    const auto shaded = ReadInShadow(grey, chart, suspects, Freedom::kSquare);
    if (shaded && shaded->marker == marker) return shaded;
  }
  return std::nullopt;
}

}  // namespace umpire::vision
