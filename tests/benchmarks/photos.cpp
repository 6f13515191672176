// Our reader beside OpenCV's ArUco detector on real photos, each at several resolutions.
//
// Usage: bench_photos [FOLDER]
// FOLDER holds a folder of pictures for each family, named as in a game file: aruco_4x4_250/.
// No camera is known, so this measures the search for anchors. Every id that OpenCV reads is listed
// as one, and so are the family's first hundred, to give both readers the chance to misread.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <opencv2/imgproc.hpp>
#include <set>

#include "calibration/marker_family.h"
#include "tests/support/paths.h"
#include "vision/markers/uncalibrated_anchors.h"
#include "vision/stills/photo.h"

namespace umpire::test {
namespace {

namespace fs = std::filesystem;
using calibration::ArucoDetection;
using calibration::MarkerDetection;

// Of the markers that OpenCV reads: how many we read too, and how many we give another id.
struct Tally {
  int stock = 0, same = 0, different = 0;
  int ours_alone = 0;

  void operator+=(const Tally& more) {
    stock += more.stock;
    same += more.same;
    different += more.different;
    ours_alone += more.ours_alone;
  }
};

bool LiesOn(const MarkerDetection& view, const ArucoDetection& marker) {
  const auto& [a, b, c, d] = marker.corners;
  return std::hypot(view.centre.u - (a.u + b.u + c.u + d.u) / 4,
                    view.centre.v - (a.v + b.v + c.v + d.v) / 4) <
         std::hypot(a.u - c.u, a.v - c.v) / 4;
}

vision::MarkerReader ReaderFor(calibration::MarkerFamily family,
                               const std::vector<ArucoDetection>& stock) {
  std::set<MarkerId> ids;
  for (int id = 0; id < std::min(100, family.Count()); ++id) ids.insert({id});
  for (const ArucoDetection& marker : stock) ids.insert(marker.id);
  TableModel model;
  model.marker_family = family.Name();
  for (const MarkerId id : ids) model.table.anchors.push_back({id});
  return vision::MarkerReader(model);
}

Tally Compare(const std::vector<ArucoDetection>& stock, const std::vector<MarkerDetection>& ours) {
  Tally tally{.stock = static_cast<int>(stock.size())};
  for (const ArucoDetection& marker : stock) {
    const auto view =
        std::ranges::find_if(ours, [&](const MarkerDetection& v) { return LiesOn(v, marker); });
    if (view != ours.end()) ++(view->marker == marker.id ? tally.same : tally.different);
  }
  tally.ours_alone = static_cast<int>(ours.size()) - tally.same - tally.different;
  return tally;
}

void PrintRow(const std::string& name, const Tally& quick, const Tally& thorough) {
  fmt::print("{:36} {:6}", name, quick.stock);
  for (const Tally& tally : {quick, thorough})
    fmt::print(" | {:6} {:9} {:6}", tally.same, tally.different, tally.ours_alone);
  fmt::print("\n");
}

// The picture as it is, and shrunk to each of these widths that is much less than its own.
std::vector<cv::Mat> Resolutions(const fs::path& file) {
  std::vector<cv::Mat> pictures(1);
  cv::cvtColor(vision::LoadPhoto(file).pixels, pictures[0], cv::COLOR_BGR2GRAY);
  for (const double width : {2000, 1280, 800, 500}) {
    const double scale = width / std::max(pictures[0].cols, pictures[0].rows);
    if (scale > 0.85) continue;
    cv::Mat smaller;
    cv::resize(pictures[0], smaller, {}, scale, scale, cv::INTER_AREA);
    pictures.push_back(smaller);
  }
  return pictures;
}

void CompareAll(const std::vector<std::pair<fs::path, calibration::MarkerFamily>>& photos) {
  fmt::print("{:36} {:>6} | {:23} | {}\n", "", "", "in a frame of film", "in a still");
  fmt::print("{0:36} OpenCV | {1} | {1}\n", "picture, width", "  same different others");
  Tally all_quick;
  Tally all_thorough;
  for (const auto& [file, family] : photos) {
    for (const cv::Mat& grey : Resolutions(file)) {
      const auto stock = DetectWithOpenCv(grey, family, calibration::ArucoDefaults(grey.size()));
      const vision::MarkerReader reader = ReaderFor(family, stock);
      const auto tally = [&](vision::Effort effort) {
        return Compare(stock, FindUncalibratedAnchors(reader.Catalogue(), grey, effort).views);
      };
      const Tally quick = tally(vision::Effort::kQuick);
      const Tally thorough = tally(vision::Effort::kThorough);
      PrintRow(fmt::format("{} {}", file.filename().string(), grey.cols), quick, thorough);
      all_quick += quick;
      all_thorough += thorough;
    }
  }
  PrintRow(fmt::format("all {} pictures", photos.size()), all_quick, all_thorough);
}

std::vector<std::pair<fs::path, calibration::MarkerFamily>> PhotosIn(const fs::path& folder) {
  std::vector<std::pair<fs::path, calibration::MarkerFamily>> photos;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      photos.emplace_back(entry.path(), entry.path().parent_path().filename().string());
  }
  std::ranges::sort(photos, {}, [](const auto& photo) { return photo.first; });
  return photos;
}

}  // namespace
}  // namespace umpire::test

int main(int argc, char** argv) {
  using namespace umpire;  // NOLINT(google-build-using-namespace)
  try {
    if (argc > 1) {
      test::CompareAll(test::PhotosIn(argv[1]));
    } else {
      test::CompareAll({{test::SourcePath("samples/table/photo.jpg"),
                         calibration::MarkerFamily("aruco_4x4_250")}});
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
