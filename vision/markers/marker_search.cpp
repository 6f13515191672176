#include "vision/markers/marker_search.h"

#include <algorithm>
#include <cassert>
#include <opencv2/core.hpp>
#include <set>
#include <utility>

#include "vision/markers/identify.h"
#include "vision/markers/ring_search.h"
#include "vision/markers/shadowed_marker.h"

namespace umpire::vision {
namespace {

using calibration::Camera;
using calibration::FittedCamera;
using calibration::MarkerDetection;
using calibration::PixelPoint;

// A tab may hang over the table's edge.
constexpr Millimetres kOverhang{60};

// `camera` must outlive the mapping.
CellMapping MappingOnTable(const Camera& camera, Pose pose, Millimetres height, Millimetres cell) {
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

// One search for rings. A marker above the table looks just like a larger one that lies on it.
struct RingPass {
  const SizeClass* size_class;
  RingTarget target;
};

// For each size, as few passes as take in all its heights. The largest rings come first, so that
// part of a large marker is not taken for a small one.
std::vector<RingPass> PassesFor(const MarkerCatalogue& catalogue, const FittedCamera& fitted) {
  constexpr double kPassReach = 1.07;  // A pass finds rings this much larger than its own.
  constexpr double kMostEnlargement = 4;
  const Camera& camera = fitted.camera;
  const TableBox area = SearchedArea(catalogue, fitted);
  std::vector<RingPass> passes;
  for (const SizeClass& size_class : catalogue.classes) {
    double reached = 0;
    for (const Millimetres height : size_class.heights) {
      double enlargement = camera.height / (camera.height - height);
      if (enlargement <= reached || enlargement > kMostEnlargement) continue;
      if (enlargement < kPassReach) enlargement = 1;
      reached = enlargement * kPassReach;
      const Millimetres size =
          catalogue.markers.at(size_class.codes.front().marker).PrintedSize(fitted);
      passes.push_back({&size_class,
                        {.side = catalogue.side,
                         .cell = size * enlargement / catalogue.side,
                         .south_west = camera.eye + (area.south_west - camera.eye) * enlargement,
                         .north_east = camera.eye + (area.north_east - camera.eye) * enlargement}});
    }
  }
  std::ranges::stable_sort(passes, std::greater(),
                           [](const RingPass& pass) { return pass.target.cell; });
  return passes;
}

// `region`, with room for the whole of a marker whose centre is just inside it.
cv::Rect WithRoom(const RingTarget& largest, const Camera& camera, cv::Rect region,
                  cv::Size picture) {
  const double side = largest.cell / camera.height * largest.side * camera.lens.fx.value;
  const int room = cvCeil(std::min<double>(1.2 * side, picture.width));
  return (region + cv::Size(2 * room, 2 * room) - cv::Point(room, room)) & cv::Rect({}, picture);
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

// Where the paper is burnt out so far that the border is faint, a cell that is at all darker than
// paper is ink. Returns the cells as 0 for ink to 1 for paper, or nullopt if it is not so burnt.
std::optional<CellGrid<float>> SaturatedCells(const CellGrid<float>& seen, int side) {
  float paper = 0;
  float margin = 0;
  float border = 0;
  for (int i = 1; i < side - 1; ++i) {
    paper = std::max({paper, seen(-1, i), seen(side, i), seen(i, -1), seen(i, side)});
    margin += seen(-1, i) + seen(side, i) + seen(i, -1) + seen(i, side);
    border += seen(0, i) + seen(side - 1, i) + seen(i, 0) + seen(i, side - 1);
  }
  border /= static_cast<float>(4 * (side - 2));
  margin /= static_cast<float>(4 * (side - 2));
  const bool is_clipped = paper >= kSaturationLevel || margin > 0.975F * paper;
  if (!is_clipped || border < 0.65 * paper) return std::nullopt;
  const float ink_step = std::max(4.0F, 0.4F * (paper - border));
  CellGrid<float> cells;
  for (int row = -1; row <= side; ++row) {
    for (int column = -1; column <= side; ++column)
      cells(row, column) = std::clamp(1 - (paper - 2 - seen(row, column)) / ink_step, 0.0F, 1.0F);
  }
  return cells;
}

struct Candidate {
  Pose pose;  // At the table's own level.
  PixelPoint pixel;
  std::array<CodeGuess, 2> guesses;
  bool may_be_shaded = false;
};

// The rings whose insides are like one of `codes`, the likeliest first.
std::vector<Candidate> CandidatesAmong(const std::vector<Ring>& rings, std::span<const Code> codes,
                                       const Camera& camera) {
  constexpr float kBurntHeadStart = 0.1F;
  const int side = codes.front().cells.side;
  std::vector<Candidate> candidates;
  for (const Ring& ring : rings) {
    auto guesses = GuessCodes(Sharpened(ring.brightness, side), codes);
    // A tiny marker with much white in it is as pale as a burnt one, so both are tried.
    std::optional<CellGrid<float>> burnt = SaturatedCells(ring.brightness, side);
    if (burnt) {
      const auto if_burnt = GuessCodes(*burnt, codes);
      if (if_burnt[0].correlation + kBurntHeadStart > guesses[0].correlation) {
        guesses = if_burnt;
      } else {
        burnt.reset();
      }
    }
    if (guesses[0].code == nullptr) continue;
    // Among hundreds of codes, one is like the inside of almost anything. Few things that are not
    // markers also have its black in their border and its white in their margin.
    const float whole = PatternCorrelation(burnt.value_or(ring.brightness), guesses[0].code->cells);
    // Less is asked of a burnt-out one, whose lone black cells may not show.
    if (!(guesses[0].correlation + 0.55F * whole >= (burnt ? 0.9 : 1.07))) continue;
    if (const auto at = Locate(camera, ring.pixel))
      candidates.push_back(
          {{*at, ring.facing}, ring.pixel, guesses, MayBeShaded(ring.brightness, side)});
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Candidate& c) { return c.guesses[0].correlation; });
  return candidates;
}

// Reads, in parallel, each of `places` that is not on one of `readings`, and adds to those in
// order.
template <typename Place, typename Read>
void ReadFreePlaces(std::span<const Place> places, const Read& read,
                    std::vector<CodeReading>& readings) {
  const auto is_free = [&](PixelPoint pixel) {
    return std::ranges::none_of(
        readings, [&](const CodeReading& other) { return IsTakenBy(other.view, pixel); });
  };
  std::vector<std::optional<CodeReading>> results(places.size());
  cv::parallel_for_({0, static_cast<int>(places.size())}, [&](const cv::Range& range) {
    for (int i = range.start; i < range.end; ++i) {
      if (is_free(places[i].pixel)) results[i] = read(places[i]);
    }
  });
  for (const std::optional<CodeReading>& result : results) {
    if (result && is_free(result->view.centre)) readings.push_back(*result);
  }
}

// A partly hidden marker is safe all the same if whatever else it could be is in plain view
// somewhere else, and it is not. Returns the safe readings, and leaves the others.
std::vector<CodeReading> TakeSafeReadings(std::vector<CodeReading>& readings) {
  std::vector<CodeReading> safe;
  std::set<MarkerId> sure;
  const auto take = [&](const auto& is_safe) {
    return std::erase_if(readings, [&](const CodeReading& reading) {
      if (!is_safe(reading)) return false;
      safe.push_back(reading);
      sure.insert(reading.view.marker);
      return true;
    });
  };
  take([](const CodeReading& reading) { return reading.rivals.empty(); });
  const auto has_no_rival_left = [&](const CodeReading& reading) {
    return !sure.contains(reading.view.marker) &&
           std::ranges::all_of(reading.rivals,
                               [&](MarkerId rival) { return sure.contains(rival); });
  };
  // Each that is settled in this way may settle another.
  while (take(has_no_rival_left) > 0) {
  }
  return safe;
}

struct ShadedPlace {
  PixelPoint pixel;
  CellMapping mapping;
  CodeSets code_sets;
};

}  // namespace

TableBox SearchedArea(const MarkerCatalogue& catalogue, const FittedCamera& fitted) {
  const Table& table = catalogue.ground.table;
  TableBox area{.north_east = {table.width, table.depth}};
  const auto take_in = [&](TablePoint point) {
    area.south_west = {std::min(area.south_west.x, point.x), std::min(area.south_west.y, point.y)};
    area.north_east = {std::max(area.north_east.x, point.x), std::max(area.north_east.y, point.y)};
  };
  for (const Anchor& anchor : fitted.anchors) take_in(anchor.pose.at);
  for (const Anchor& anchor : table.anchors) take_in(anchor.pose.at);
  for (const Outline& parking : table.parking) std::ranges::for_each(parking, take_in);
  area.south_west = area.south_west - TableVector{kOverhang, kOverhang};
  area.north_east = area.north_east + TableVector{kOverhang, kOverhang};
  return area;
}

bool IsTakenBy(const MarkerDetection& view, PixelPoint pixel) {
  const auto squared = [&](PixelPoint to) {
    return (to.u - view.centre.u) * (to.u - view.centre.u) +
           (to.v - view.centre.v) * (to.v - view.centre.v);
  };
  return squared(pixel) < 2 * std::min(squared(view.edges[0]), squared(view.edges[1]));
}

MarkerSearch SearchMarkers(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                           const FittedCamera& fitted, cv::Rect region, WarpModel freedom) {
  assert(grey.type() == CV_8UC1);
  region &= cv::Rect({}, grey.size());
  const std::vector<RingPass> passes = PassesFor(catalogue, fitted);
  if (region.empty() || passes.empty()) return {};
  const Pyramid pyramid(grey, WithRoom(passes.front().target, fitted.camera, region, grey.size()));
  std::vector<CodeReading> readings;
  std::vector<ShadedPlace> shaded_places;
  for (const RingPass& pass : passes) {
    const CodeSets code_sets{pass.size_class->codes, catalogue.family};
    const auto mapping = [&](const Candidate& candidate) {
      return MappingOnTable(fitted.camera, candidate.pose, 0_mm, pass.target.cell);
    };
    const auto read = [&](const Candidate& candidate) {
      return Identify(grey, mapping(candidate), candidate.guesses, code_sets, freedom);
    };
    const auto candidates = CandidatesAmong(FindRings(pyramid, fitted.camera, pass.target),
                                            code_sets.expected, fitted.camera);
    // Parts of a marker look like rings too. Reading the plain ones first spares looking at those.
    const auto faint = std::ranges::partition_point(
        candidates, [](const Candidate& c) { return c.guesses[0].correlation > 0.88F; });
    ReadFreePlaces<Candidate>({candidates.begin(), faint}, read, readings);
    ReadFreePlaces<Candidate>({faint, candidates.end()}, read, readings);
    for (const Candidate& candidate : candidates) {
      if (candidate.may_be_shaded)
        shaded_places.push_back({candidate.pixel, mapping(candidate), code_sets});
    }
  }
  std::vector<CodeReading> safe = TakeSafeReadings(readings);
  const std::size_t in_light = safe.size();
  const auto read_in_shadow = [&](const ShadedPlace& place) -> std::optional<CodeReading> {
    const auto view = ReadShadowedMarker(grey, place.mapping, place.code_sets, freedom);
    return view ? std::optional(CodeReading{*view}) : std::nullopt;
  };
  ReadFreePlaces<ShadedPlace>(shaded_places, read_in_shadow, safe);

  MarkerSearch search{.unsure = std::move(readings)};
  for (std::size_t i = 0; i < safe.size(); ++i) {
    // A reading in shadow is too weak to cast doubt on another of the same id.
    if (i < in_light ||
        std::ranges::count(search.views, safe[i].view.marker, &MarkerDetection::marker) == 0)
      search.views.push_back(safe[i].view);
  }
  std::ranges::stable_sort(search.views, {}, &MarkerDetection::marker);
  std::erase_if(search.views, [&](const MarkerDetection& view) {
    return !region.contains(cv::Point(cvRound(view.centre.u), cvRound(view.centre.v)));
  });
  return search;
}

std::vector<MarkerDetection> SearchViews(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                                         const FittedCamera& fitted, cv::Rect region,
                                         WarpModel freedom) {
  return SearchMarkers(catalogue, grey, fitted, region, freedom).views;
}

std::optional<MarkerDetection> ViewAt(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                                      const FittedCamera& fitted, MarkerId marker, Pose pose,
                                      Millimetres height, WarpModel freedom) {
  assert(grey.type() == CV_8UC1);
  for (const SizeClass& size_class : catalogue.classes) {
    const auto upright = std::ranges::find(size_class.codes, marker, &Code::marker);
    if (upright == size_class.codes.end()) continue;
    const Millimetres cell = catalogue.markers.at(marker).PrintedSize(fitted) / catalogue.side;
    const std::array guess{CodeGuess{&*upright, 1}};
    const CellMapping mapping = MappingOnTable(fitted.camera, pose, height, cell);
    const CodeSets code_sets{size_class.codes, catalogue.family};
    const auto reading = Identify(grey, mapping, guess, code_sets, freedom);
    // Rivals do not matter: none of them would lie just where this one was.
    if (reading && reading->view.marker == marker) return reading->view;
    const auto shaded = ReadShadowedMarker(grey, mapping, code_sets, freedom);
    if (shaded && shaded->marker == marker) return shaded;
  }
  return std::nullopt;
}

}  // namespace umpire::vision
