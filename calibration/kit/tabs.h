// The kit's markers for bases: sabots, tabs and flat markers.
#pragma once

#include "calibration/kit/cutouts.h"
#include "calibration/kit/kit.h"
#include "rules/table/table_model.h"

namespace umpire::calibration {

[[nodiscard]] KitSection TabSection(const TableModel& model, const KitOptions& options,
                                    std::vector<std::string>& warnings);

}  // namespace umpire::calibration
