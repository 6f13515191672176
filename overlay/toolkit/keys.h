// Keys that were pressed for this frame. While text is being typed, only Enter and Escape count.
#pragma once

namespace umpire::overlay {

enum class Key {
  kEscape,
  kEnter,
  kDelete,
  kBackspace,
  kLeft,
  kRight,
  kUp,
  kDown,
  kHome,
  kEnd,
  kF1,
  kF5,
  kF6
};

// While a dropdown is open, Escape is for that alone.
[[nodiscard]] bool Pressed(Key key);

// By GLFW's code for it, whatever has the keyboard.
[[nodiscard]] bool KeyWentDown(int key);

// By the character that it gives in the player's own layout: 'p' (in either case), '?', ' '.
[[nodiscard]] bool Pressed(char character);

// Whether the mouse or a key did anything at all.
[[nodiscard]] bool AnyInput();

// A lower-case letter with Ctrl, or with Command on a Mac.
[[nodiscard]] bool PressedWithControl(char letter);

}  // namespace umpire::overlay
