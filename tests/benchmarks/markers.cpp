// Our reader beside OpenCV's ArUco detector, on the same decoded frames and the same threads.
//
// Usage: bench_markers [SCENE_FOLDER...]
// Both readers' markers are placed through the same fitted camera and at their true heights, so
// the errors differ by the reading alone.
#include <fmt/core.h>

#include <chrono>
#include <functional>
#include <opencv2/core/utility.hpp>

#include "calibration/marker_family.h"
#include "tests/benchmarks/scene.h"
#include "tests/support/locate_bases.h"
#include "vision/markers/marker_height.h"
#include "vision/markers/marker_search.h"
#include "vision/survey/survey.h"

namespace umpire::test {
namespace {

using calibration::PixelPoint;

PixelPoint Midway(PixelPoint a, PixelPoint b) { return {(a.u + b.u) / 2, (a.v + b.v) / 2}; }

std::vector<vision::Sighting> AsSightings(const std::vector<calibration::ArucoDetection>& markers,
                                          const vision::MarkerReader& reader,
                                          const calibration::FittedCamera& fitted) {
  std::vector<vision::Sighting> sightings;
  for (const auto& [id, corners] : markers) {
    if (!reader.Catalogue().markers.contains(id)) continue;
    calibration::MarkerDetection view{.marker = id, .size_sigma = 0.05};
    for (std::size_t i = 0; i < 4; ++i) view.edges[i] = Midway(corners[i], corners[(i + 1) % 4]);
    view.centre = Midway(view.edges[0], view.edges[2]);
    if (const auto sighting = SightingOf(reader.Catalogue(), fitted, view))
      sightings.push_back(*sighting);
  }
  return sightings;
}

// Bases found, and the 95th percentile of the error in their places.
std::string Score(const Scene& scene, const calibration::FittedCamera& fitted,
                  const std::vector<vision::Sighting>& sightings) {
  std::vector<double> errors;
  for (const auto& [base, place] : LocateBases(scene.model, fitted, sightings)) {
    const auto truth = scene.truth.find(place.seen.marker);
    if (truth != scene.truth.end())
      errors.push_back(Distance(place.pose.at, truth->second.pose.at).value);
  }
  return fmt::format("{:3}/{:<3} {:5.2f} mm", errors.size(), scene.truth.size(),
                     Percentile(errors, 0.95));
}

double Milliseconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

void Compare(const Scene& scene) {
  constexpr int kRuns = 9;
  const vision::Survey survey = vision::SurveyTable(scene.model, scene.grey, scene.lens);
  const vision::MarkerReader reader(scene.model);
  const calibration::MarkerFamily family(scene.model.marker_family);
  // OpenCV's defaults, but for the least size, which would pass over every base.
  const calibration::ArucoSettings settings{.smallest_side =
                                                survey.exactness.smallest_marker * 0.75};
  for (const int threads : {1, 2}) {
    cv::setNumThreads(threads);
    std::vector<vision::Sighting> ours;
    std::vector<calibration::ArucoDetection> stock;
    std::vector<double> our_times;
    std::vector<double> stock_times;
    // Turn and turn about, so that both meet the same load.
    for (int run = 0; run < kRuns; ++run) {
      our_times.push_back(Milliseconds([&] { ours = reader.Search(scene.grey, survey.fitted); }));
      stock_times.push_back(
          Milliseconds([&] { stock = DetectWithOpenCv(scene.grey, family, settings); }));
    }
    const double our_time = Percentile(our_times, 0.5);
    const double stock_time = Percentile(stock_times, 0.5);
    fmt::print("{:22} {:7} | {} {:6.1f} ms | {} {:6.1f} ms | {:5.2f}\n", scene.name, threads,
               Score(scene, survey.fitted, ours), our_time,
               Score(scene, survey.fitted, AsSightings(stock, reader, survey.fitted)), stock_time,
               our_time / stock_time);
  }
}

}  // namespace
}  // namespace umpire::test

int main(int argc, char** argv) {
  try {
    fmt::print("{:22} threads | {:26} | {:26} | ratio\n", "scene", "Umpire: found, error, time",
               "OpenCV: found, error, time");
    for (const auto& folder : umpire::test::SceneFolders(argc, argv)) {
      umpire::test::Compare(umpire::test::ReadScene(folder));
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
