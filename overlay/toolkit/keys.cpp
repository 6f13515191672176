#include "overlay/toolkit/keys.h"

#include <GLFW/glfw3.h>

#include <array>
#include <cctype>
#include <optional>

#include "overlay/toolkit/ui_state.h"

namespace umpire::overlay {
namespace {

// In a layout with no Latin letters, such as Russian or Greek, a key stands for the letter that it
// has on a US keyboard, which such keyboards also print on it.
std::optional<char> LetterByPosition(int key) {
  if (key < GLFW_KEY_A || key > GLFW_KEY_Z) return std::nullopt;
  const char* name = glfwGetKeyName(GLFW_KEY_A, 0);
  if (name != nullptr && static_cast<unsigned char>(name[0]) < 128) return std::nullopt;
  return static_cast<char>('a' + key - GLFW_KEY_A);
}

}  // namespace

bool KeyWentDown(int key) {
  const std::optional<InputEvent>& event = Ui().input.current;
  return event && event->kind == InputEvent::Kind::kKey && event->down && event->code == key;
}

bool Pressed(Key key) {
  constexpr std::array kCodes{GLFW_KEY_ESCAPE, GLFW_KEY_ENTER, GLFW_KEY_DELETE, GLFW_KEY_BACKSPACE,
                              GLFW_KEY_LEFT,   GLFW_KEY_RIGHT, GLFW_KEY_UP,     GLFW_KEY_DOWN,
                              GLFW_KEY_HOME,   GLFW_KEY_END,   GLFW_KEY_F1,     GLFW_KEY_F5,
                              GLFW_KEY_F6};
  if (Ui().input.was_typing && key != Key::kEscape && key != Key::kEnter) return false;
  if (key == Key::kEscape && DropdownIsOpen()) return false;
  return KeyWentDown(kCodes.at(static_cast<std::size_t>(key)));
}

bool Pressed(char character) {
  const InputQueue& input = Ui().input;
  const std::optional<InputEvent>& event = input.current;
  if (input.was_typing || !event || event->kind != InputEvent::Kind::kCharacter) return false;
  if (const std::optional<char> letter = LetterByPosition(input.last_key)) {
    return letter == character;
  }
  return event->code < 128 && std::tolower(event->code) == character;
}

bool AnyInput() { return Ui().input.current.has_value(); }

bool PressedWithControl(char letter) {
  const InputQueue& input = Ui().input;
  if (input.was_typing || !KeyWentDown(input.last_key)) return false;
  if ((input.current->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) == 0) return false;
  if (const std::optional<char> own = LetterByPosition(input.last_key)) return own == letter;
  const char* name = glfwGetKeyName(input.last_key, input.current->scancode);
  return name != nullptr && name[0] == letter;
}

}  // namespace umpire::overlay
