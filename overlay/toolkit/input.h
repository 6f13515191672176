// Hands mouse and key events to ImGui one change a frame. However slow the frames, no click or key
// is then lost, or taken out of its order.
#pragma once

#include <imgui.h>

#include <array>
#include <cfloat>
#include <deque>
#include <filesystem>
#include <optional>

struct GLFWwindow;

namespace umpire::overlay {

struct InputEvent {
  enum class Kind { kMove, kButton, kWheel, kKey, kCharacter };
  Kind kind = Kind::kMove;
  float x = 0, y = 0;  // The mouse in pixels of the framebuffer, or the wheel's clicks.
  int code = 0;        // GLFW's button or key, or a code point.
  int scancode = 0, modifiers = 0;
  bool down = false;
};

struct InputQueue {
  std::deque<InputEvent> waiting;
  std::optional<InputEvent> current;  // This frame's.
  int last_key = 0;                   // The last to go down, from which a character comes.
  bool was_typing = false;            // A text field had the keyboard as this frame began.
  // As of the events handed over so far. ImGui's back end polls the mouse, which may be ahead.
  ImVec2 mouse{-FLT_MAX, -FLT_MAX};
  std::array<bool, 3> buttons{};
  std::optional<std::filesystem::path> dropped;
};

void ListenForInput(GLFWwindow* window);
[[nodiscard]] bool InputWaits();

// Call it before each frame.
void FeedInput(GLFWwindow* window);

}  // namespace umpire::overlay
