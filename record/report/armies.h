// The section of the report that lists each army, and what became of its units.
#pragma once

#include "record/report/sections.h"

namespace umpire::record {

[[nodiscard]] Html ArmiesSection(const ReportSource& source);

}  // namespace umpire::record
