// A small painted table, for the tests of the marker reader and the survey.
#pragma once

#include "tests/support/painted_table.h"
#include "vision/survey/survey.h"

namespace umpire::test {

// Twelve bases with markers 20 to 31, of which the first stands on a hill.
struct SmallTable {
  explicit SmallTable(Millimetres marker_size = 20_mm) {
    model.marker_size = marker_size;
    model.camera_height = camera.height;
    model.terrain.push_back(
        {.name = "Hill",
         .points = {{90_mm, 90_mm}, {270_mm, 90_mm}, {270_mm, 230_mm}, {90_mm, 230_mm}},
         .height = 40_mm});
    for (int i = 0; i < 12; ++i) {
      const Base base{.frontage = 40_mm,
                      .depth = 30_mm,
                      .markers = {{{20 + i}, {0_mm, -15_mm - marker_size * 0.7}}}};
      model.units.push_back({.name = "Unit " + std::to_string(i), .bases = {base}});
      const int row = i / 4;
      poses.push_back(
          {{180.3_mm + 180.2_mm * (i % 4), 165.1_mm + 140.4_mm * row}, Bearing(31_deg * i)});
    }
  }

  [[nodiscard]] Base& BaseOf(std::size_t unit) { return model.units[UnitId{unit}].bases[0]; }

  // The first units, one for each of `poses`, and `more`.
  [[nodiscard]] cv::Mat Picture(const Flats& more = {}, const Look& look = {}) const {
    Flats flats = TableFlats(model);
    for (std::size_t i = 0; i < poses.size(); ++i)
      flats += BaseFlats(model, model.units[UnitId{i}].bases[0], poses[i]);
    flats += more;
    return Grey(PaintTable(camera, flats, look));
  }

  // The true camera, with no doubt.
  [[nodiscard]] calibration::FittedCamera Exact() const {
    return {.camera = camera, .anchors = AnchorsOf(model.table)};
  }

  [[nodiscard]] Millimetres ErrorOf(const vision::LocatedBase& base) const {
    return Distance(base.place.pose.at, poses.at(base.base.unit.index).at);
  }

  TableModel model = BareTable(900_mm, 600_mm);
  calibration::Camera camera = CameraOver(model.table, 1024, 720, 1000_mm);
  std::vector<Pose> poses;
};

}  // namespace umpire::test
