// The first page of the kit.
#pragma once

#include "calibration/kit/cutouts.h"
#include "rules/table/table_model.h"

namespace umpire::calibration {

// The page that explains the rest, to fill a page's `room`.
[[nodiscard]] Cutout GuidePage(const TableModel& model, cv::Size2d room);

}  // namespace umpire::calibration
