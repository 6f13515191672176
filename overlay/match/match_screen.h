// The screen of a match, in play or in a replay.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "overlay/phones/phone_server.h"
#include "overlay/toolkit/window.h"
#include "overlay/voice/voice.h"
#include "session/session.h"

namespace umpire::overlay {

struct MatchScreenOptions {
  std::string notice;                  // A line that stays on screen.
  std::function<void(Window&)> leave;  // If given, there is a Leave button, which calls it.
  // In the desktop's own viewer. It is called in the background, and may throw InputError.
  std::function<void(const std::filesystem::path&)> show_document;
  // The screen on which to measure a photo of the game. It calls `back` when it is done with.
  std::function<std::unique_ptr<Screen>(const std::filesystem::path& photo, const Game& game,
                                        const std::function<void()>& back)>
      open_photo;
  std::shared_ptr<Voice> voice;
  std::function<std::shared_ptr<phones::PhoneServer>()> serve_phones;  // May throw InputError.
  std::shared_ptr<phones::PhoneServer> phones;  // If they are served from the start.
};

// It is the screen that both sides share.
[[nodiscard]] std::unique_ptr<Screen> MakeMatchScreen(std::shared_ptr<session::Session> running,
                                                      MatchScreenOptions options);

}  // namespace umpire::overlay
