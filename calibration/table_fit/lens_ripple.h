// A warp of the picture that the lens model cannot hold, as from a moulded lens or a perspex guard.
#pragma once

#include "calibration/table_fit/table_fit.h"

namespace umpire::calibration {

// How far that may move a place along each axis, as one standard deviation. It is 0 unless the
// markers that lie near each other are skewed alike, by more than chance would have it.
[[nodiscard]] Millimetres EstimateLensRipple(const std::vector<PieceEvidence>& pieces,
                                             const Camera& camera);

}  // namespace umpire::calibration
