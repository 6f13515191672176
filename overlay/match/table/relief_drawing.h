#pragma once

#include <vector>

#include "overlay/toolkit/table_canvas.h"
#include "session/view/contours.h"

namespace umpire::overlay {

// Each hill is tinted, with the height of its top ring.
void DrawRelief(const TableCanvas& canvas, const std::vector<session::Contour>& contours,
                DisplayUnit display);

}  // namespace umpire::overlay
