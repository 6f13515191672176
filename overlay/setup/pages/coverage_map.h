#pragma once

#include "overlay/toolkit/table_canvas.h"
#include "rules/table/table.h"
#include "vision/survey/survey.h"

namespace umpire::overlay::setup {

// Hatches the ground that no camera sees, and writes on the rest how exact a gap is there.
void DrawCoverage(const TableCanvas& canvas, const Table& table,
                  const vision::Exactness& exactness);

}  // namespace umpire::overlay::setup
