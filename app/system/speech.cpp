#include "app/system/speech.h"

#include <algorithm>

#include "overlay/toolkit/helper_program.h"

namespace umpire::app {
namespace {

// Both programs take some punctuation for markup, and a name must stay a name.
std::string WithoutMarkup(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("[]<>").find(c) != std::string_view::npos; }, ' ');
  return text;
}

}  // namespace

overlay::SystemSpeech SpeechOfThisSystem() {
  return {.record =
              [](const std::string& text) {
                return overlay::OutputOf({"espeak-ng", "--stdout", "-v", "en", "-s", "165", "--",
                                          WithoutMarkup(text)})
                    .value_or("");
              },
          .say =
              [](const std::string& text, int volume) {
                // A message of this priority cancels the one before it.
                return overlay::OutputOf({"spd-say", "--priority", "text", "--language", "en",
                                          "--volume", std::to_string(2 * volume - 100), "--",
                                          WithoutMarkup(text)})
                    .has_value();
              }};
}

}  // namespace umpire::app
