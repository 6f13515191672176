// A made-up photo of a sheet of paper, with all the small faults of a real one, and its truth.
#pragma once

#include <array>
#include <random>

#include "calibration/paper.h"
#include "tests/support/painted_table.h"

namespace umpire::test {

// The table's origin is the middle of the sheet.
struct SheetScene {
  calibration::Camera camera;
  calibration::Pixels tagged_focal_length;  // What the phone would write in the photo.
  std::array<TablePoint, 4> corners;        // A little off, as paper is cut.
  Millimetres lift;                         // Of the sheet, which never lies quite flat.
};

// A phone of 24 to 35 mm, held 0.5 to 1.1 m up and tilted by up to 45°, with the sheet in view.
[[nodiscard]] SheetScene RandomSheetScene(std::mt19937& random, calibration::Paper paper,
                                          cv::Size size);

// A cloth, and the sheet on it.
[[nodiscard]] Flats SheetFlats(const SheetScene& scene, Paint cloth = {70, 125, 85});

struct PointedAt {
  TablePoint truth;
  calibration::PixelPoint pixel;
};

// A spot in view, up to `reach` from the sheet's middle, which is pointed at with some `scatter`.
[[nodiscard]] PointedAt RandomSpot(std::mt19937& random, const SheetScene& scene, Millimetres reach,
                                   Millimetres height, calibration::Pixels scatter);

}  // namespace umpire::test
