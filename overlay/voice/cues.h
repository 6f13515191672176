// The sounds, which are worked out and need no files.
#pragma once

#include <cstdint>
#include <vector>

#include "session/view/announcer.h"

namespace umpire::overlay {

// One channel.
using Samples = std::vector<std::int16_t>;
constexpr int kSamplesASecond = 22050;

// Each differs from the others in rhythm as well as pitch, so that a noisy hall cannot confuse
// them.
[[nodiscard]] Samples SoundOf(session::Cue cue);

}  // namespace umpire::overlay
