// Lays the kit's cutouts out on pages of paper or of labels.
#pragma once

#include <functional>
#include <vector>

#include "calibration/kit/cutouts.h"
#include "calibration/kit/label_sheets.h"

namespace umpire::calibration {

struct KitPage {
  std::vector<std::function<void(Canvas&)>> drawings;  // They refer to the sections.
  int cuts = 0;
};

// Home printers cannot reach the outer 6 or 7 mm. The rulers lie to the right of this and below it.
[[nodiscard]] cv::Rect2d RoomOn(PaperSize paper);

// In strips, which a guillotine cuts off the page and then into pieces. Both throw InputError for a
// cutout that does not fit.
[[nodiscard]] std::vector<KitPage> LayOutPages(const Canvas& canvas, Paper paper,
                                               const std::vector<KitSection>& sections);
[[nodiscard]] std::vector<KitPage> LayOutLabels(const LabelSheet& sheet, const KitSection& section);

}  // namespace umpire::calibration
