// Before a base is called taken off: has it only fallen over, or been put down with its tab hidden?
#pragma once

#include <optional>

#include "vision/tracking/observation.h"
#include "vision/tracking/observer/frame_context.h"

namespace umpire::vision {

// Something solid and of the base's size that has come since the background was `earlier`, and is
// no piece that has been read. It lies by the base's place, or else has its colour and was brought
// by a hand after `lifted_at`. Scattered dice are neither.
[[nodiscard]] std::optional<LookAlike> FindLookAlike(const FrameContext& context,
                                                     const Footprint& was, const CellImage& earlier,
                                                     Seconds lifted_at);

}  // namespace umpire::vision
