#include "overlay/frame/input.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <array>
#include <cctype>
#include <cfloat>
#include <deque>
#include <optional>

#include "overlay/frame/imgui_versions.h"
#include "overlay/frame/keys.h"

namespace umpire::overlay {
namespace {

using InputKind = InputEvent::Kind;

std::deque<InputEvent> waiting_input;
std::optional<InputEvent> fed_key, fed_character;
bool was_typing = false, any_fed = false;
std::size_t pauses_fed = 0;

void OnMove(GLFWwindow* window, double x, double y) {
  int width = 0, pixels = 0;
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  const double density = width > 0 ? static_cast<double>(pixels) / width : 1;
  if (!waiting_input.empty() && waiting_input.back().kind == InputKind::kMove) {
    waiting_input.pop_back();
  }
  waiting_input.push_back(
      {.x = static_cast<float>(x * density), .y = static_cast<float>(y * density)});
}

void OnEnter(GLFWwindow* window, int entered) {
  const bool dragging = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
  if (entered == 0 && !dragging) waiting_input.push_back({.x = -FLT_MAX, .y = -FLT_MAX});
}

void OnButton(GLFWwindow*, int button, int action, int modifiers) {
  if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
  waiting_input.push_back({.kind = InputKind::kButton,
                           .code = button,
                           .modifiers = modifiers,
                           .down = action == GLFW_PRESS});
}

void OnWheel(GLFWwindow*, double x, double y) {
  waiting_input.push_back(
      {.kind = InputKind::kWheel, .x = static_cast<float>(x), .y = static_cast<float>(y)});
}

// X11 reports the modifiers as they were before the key, so a modifier's own key is allowed for.
int ModifiersAfter(int key, bool down, int modifiers) {
  if (key < GLFW_KEY_LEFT_SHIFT || key > GLFW_KEY_RIGHT_SUPER) return modifiers;
  const int own = 1 << ((key - GLFW_KEY_LEFT_SHIFT) % 4);  // Shift, Control, Alt, Super.
  return down ? modifiers | own : modifiers & ~own;
}

void OnKey(GLFWwindow*, int key, int scancode, int action, int modifiers) {
  const bool down = action != GLFW_RELEASE;
  waiting_input.push_back({.kind = InputKind::kKey,
                           .code = key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key,
                           .scancode = scancode,
                           .modifiers = ModifiersAfter(key, down, modifiers),
                           .down = down});
}

void OnCharacter(GLFWwindow*, unsigned character) {
  waiting_input.push_back({.kind = InputKind::kCharacter, .code = static_cast<int>(character)});
}

}  // namespace

void ListenForInput(GLFWwindow* window) {
  glfwSetCursorPosCallback(window, OnMove);
  glfwSetCursorEnterCallback(window, OnEnter);
  glfwSetMouseButtonCallback(window, OnButton);
  glfwSetScrollCallback(window, OnWheel);
  glfwSetKeyCallback(window, OnKey);
  glfwSetCharCallback(window, OnCharacter);
}

bool InputWaits() { return !waiting_input.empty(); }

void FeedInput(GLFWwindow* window) {
  fed_key = fed_character = std::nullopt;
  was_typing = ImGui::GetIO().WantTextInput;
  any_fed = InputWaits();
  if (!any_fed) return;
  const InputEvent event = waiting_input.front();
  waiting_input.pop_front();
  GiveToImGui(window, event);
  if (event.kind == InputKind::kKey && event.down) fed_key = event;
  if (event.kind == InputKind::kCharacter) fed_character = event;
  if (KeyWentDown(GLFW_KEY_PAUSE)) ++pauses_fed;
}

std::size_t PausesFed() { return pauses_fed; }

bool KeyWentDown(int key) { return fed_key && fed_key->code == key; }

bool Pressed(Key key) {
  constexpr std::array kCodes{GLFW_KEY_ESCAPE, GLFW_KEY_ENTER, GLFW_KEY_DELETE, GLFW_KEY_BACKSPACE,
                              GLFW_KEY_LEFT,   GLFW_KEY_RIGHT, GLFW_KEY_UP,     GLFW_KEY_DOWN,
                              GLFW_KEY_HOME,   GLFW_KEY_END,   GLFW_KEY_F1};
  if (was_typing && key != Key::kEscape && key != Key::kEnter) return false;
  return KeyWentDown(kCodes.at(static_cast<std::size_t>(key)));
}

bool Pressed(char character) {
  return !was_typing && fed_character && fed_character->code < 128 &&
         std::tolower(fed_character->code) == character;
}

bool AnyInput() { return any_fed; }

bool PressedWithControl(char letter) {
  if (was_typing || !fed_key) return false;
  if ((fed_key->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) == 0) return false;
  const char* name = glfwGetKeyName(fed_key->code, fed_key->scancode);
  return name != nullptr && name[0] == letter;
}

}  // namespace umpire::overlay
