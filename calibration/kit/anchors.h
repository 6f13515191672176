// The anchor cards of the kit.
#pragma once

#include "calibration/kit/cutouts.h"
#include "rules/table/table_model.h"

namespace umpire::calibration {

[[nodiscard]] KitSection AnchorSection(const TableModel& model);

}  // namespace umpire::calibration
