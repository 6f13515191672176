#pragma once

#include "overlay/voice/voice.h"

namespace umpire::app {

// eSpeak NG, or else Speech Dispatcher.
[[nodiscard]] overlay::SystemSpeech SpeechOfThisSystem();

}  // namespace umpire::app
