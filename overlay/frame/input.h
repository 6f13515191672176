// Hands mouse and key events to ImGui one change a frame. However slow the frames, no click or key
// is then lost, or taken out of its order.
#pragma once

#include <cstddef>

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

void ListenForInput(GLFWwindow* window);
[[nodiscard]] bool InputWaits();

// Call it before each frame.
void FeedInput(GLFWwindow* window);

// How often the Pause key has been pressed. It does nothing, so a test sends it to learn when its
// earlier events have been handled.
[[nodiscard]] std::size_t PausesFed();

// Whether GLFW's `key` went down for this frame.
[[nodiscard]] bool KeyWentDown(int key);

}  // namespace umpire::overlay
