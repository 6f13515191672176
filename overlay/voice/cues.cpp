#include "overlay/voice/cues.h"

#include <cmath>
#include <numbers>

namespace umpire::overlay {
namespace {

struct CueNote {
  double hertz = 0;
  Seconds length;
  double loudness = 0;
};

std::vector<CueNote> NotesOf(session::Cue cue) {
  switch (cue) {
    case session::Cue::kTick:
      return {{1320, 0.06_s, 0.18}};
    case session::Cue::kFoul:  // Two, falling.
      return {{440, 0.16_s, 0.6}, {311, 0.3_s, 0.6}};
    case session::Cue::kCloseCall:  // Rising, as a question does.
      return {{587, 0.1_s, 0.4}, {880, 0.2_s, 0.4}};
    case session::Cue::kCameraLost:
      break;
  }
  return std::vector<CueNote>(3, {220, 0.22_s, 0.6});
}

}  // namespace

Samples SoundOf(session::Cue cue) {
  constexpr Seconds kAttack{0.005};
  Samples samples;
  for (const CueNote& note : NotesOf(cue)) {
    for (int i = 0; i < note.length.value * kSamplesASecond; ++i) {
      const Seconds time{1. * i / kSamplesASecond};
      const double envelope = std::min(1., time / kAttack) * (1 - time / note.length);
      const double phase = 2 * std::numbers::pi * note.hertz * time.value;
      // A laptop's speaker has no bass, and the overtone carries a low note.
      const double wave = 0.7 * std::sin(phase) + 0.3 * std::sin(3 * phase);
      samples.push_back(static_cast<std::int16_t>(INT16_MAX * note.loudness * envelope * wave));
    }
  }
  return samples;
}

}  // namespace umpire::overlay
