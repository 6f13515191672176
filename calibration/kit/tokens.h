// The cards and tokens of the kit.
#pragma once

#include "calibration/kit/cutouts.h"
#include "rules/table/table_model.h"

namespace umpire::calibration {

[[nodiscard]] KitSection TokenSection(const TableModel& model,
                                      const std::vector<MarkerId>& spare_cards);

[[nodiscard]] KitSection BoardSection();

}  // namespace umpire::calibration
