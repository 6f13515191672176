// How exact `umpire sheet` is, and how often its bound holds, on painted photos with known truth.
// The peer is the usual recipe: a homography from the same four corners.
#include "vision/stills/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/calib3d.hpp>

#include "tests/support/sheet_scene.h"

namespace umpire {
namespace {

constexpr int kPhotos = 100;
constexpr int kGapsInAPhoto = 20;

struct Trial {
  const char* name;
  Millimetres reach;
  std::optional<Millimetres> height;  // If not given, each point is on the table or on a 3 mm base.
  bool tagged = true;                 // The photo gives its focal length, and the paper is named.
  std::vector<double> errors, bounds, peer_errors;
};

double Percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

double ByHomography(const vision::Sheet& sheet, calibration::Paper paper, calibration::PixelPoint a,
                    calibration::PixelPoint b) {
  std::vector<cv::Point2d> seen;
  seen.reserve(sheet.corners.size());
  for (const calibration::PixelPoint corner : sheet.corners) seen.emplace_back(corner.u, corner.v);
  const auto [width, height] = SizeOf(paper);
  const std::vector<cv::Point2d> on_table{
      {0, 0}, {width.value, 0}, {width.value, height.value}, {0, height.value}};
  std::vector<cv::Point2d> ends{{a.u, a.v}, {b.u, b.v}};
  cv::perspectiveTransform(ends, ends, cv::findHomography(seen, on_table));
  return cv::norm(ends[0] - ends[1]);
}

void MeasureGaps(std::mt19937& random, const test::SheetScene& scene, const vision::Sheet& sheet,
                 calibration::Paper paper, Trial& trial) {
  const auto spot = [&] {
    const Millimetres base = random() % 2 == 0 ? 0_mm : 3_mm;
    return RandomSpot(random, scene, trial.reach, trial.height.value_or(base), sheet.pointing);
  };
  for (int gap = 0; gap < kGapsInAPhoto; ++gap) {
    const test::PointedAt a = spot();
    const test::PointedAt b = spot();
    const Millimetres truth = Distance(a.truth, b.truth);
    const vision::Evidence measured =
        MeasureOnSheet(sheet, {a.pixel, trial.height}, {b.pixel, trial.height});
    trial.errors.push_back(Abs(measured.length - truth).value);
    trial.bounds.push_back(measured.plus_minus.value);
    trial.peer_errors.push_back(
        std::abs(ByHomography(sheet, paper, a.pixel, b.pixel) - truth.value));
  }
}

void PrintTrial(const Trial& trial) {
  double held = 0;
  for (std::size_t i = 0; i < trial.errors.size(); ++i)
    held += trial.errors[i] <= trial.bounds[i] ? 1 : 0;
  fmt::print("{:<44} {:>9.1f} {:>12.1f} {:>9.1f}% {:>14.1f}\n", trial.name,
             Percentile(trial.errors, 0.95), Percentile(trial.bounds, 0.5),
             100 * held / static_cast<double>(trial.errors.size()),
             Percentile(trial.peer_errors, 0.95));
}

void RunTrials() {
  std::vector<Trial> trials{{"within 250 mm, on the table", 250_mm, 0_mm},
                            {"within 250 mm, height not given", 250_mm},
                            {"within 250 mm, 40 mm up", 250_mm, 40_mm},
                            {"within 600 mm, on the table", 600_mm, 0_mm},
                            {"within 250 mm, no focal length or paper", 250_mm, 0_mm, false},
                            {"within 600 mm, 40 mm up, no focal or paper", 600_mm, 40_mm, false}};
  std::mt19937 random(1);
  int found = 0;
  for (int i = 0; i < kPhotos; ++i) {
    const calibration::Paper paper =
        i % 2 == 0 ? calibration::Paper::kA4 : calibration::Paper::kLetter;
    const test::SheetScene scene = test::RandomSheetScene(random, paper, {1600, 1200});
    const cv::Mat picture =
        test::PaintTable(scene.camera, SheetFlats(scene), {.blur = {0.8}, .noise = 3});
    const auto corners = vision::FindSheet(picture);
    if (!corners) continue;
    ++found;
    const vision::Sheet tagged =
        FitSheet({picture, {}, scene.tagged_focal_length}, *corners, {paper});
    const vision::Sheet bare = FitSheet({picture}, *corners);
    for (Trial& trial : trials)
      MeasureGaps(random, scene, trial.tagged ? tagged : bare, paper, trial);
  }
  fmt::print("The sheet was found in {} of {} photos. Lengths are in millimetres.\n", found,
             kPhotos);
  fmt::print("{:<44} {:>9} {:>12} {:>10} {:>14}\n", "points", "error p95", "median bound",
             "bound held", "homography p95");
  for (const Trial& trial : trials) PrintTrial(trial);
}

}  // namespace
}  // namespace umpire

int main() { umpire::RunTrials(); }
