#include "overlay/toolkit/input.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <cfloat>
#include <deque>

#include "overlay/toolkit/imgui_versions.h"
#include "overlay/toolkit/ui_state.h"

namespace umpire::overlay {
namespace {

using InputKind = InputEvent::Kind;

void Enqueue(const InputEvent& event) { Ui().input.waiting.push_back(event); }

void OnMove(GLFWwindow* window, double x, double y) {
  int width = 0, pixels = 0;
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  const double density = width > 0 ? static_cast<double>(pixels) / width : 1;
  std::deque<InputEvent>& waiting = Ui().input.waiting;
  if (!waiting.empty() && waiting.back().kind == InputKind::kMove) waiting.pop_back();
  Enqueue({.x = static_cast<float>(x * density), .y = static_cast<float>(y * density)});
}

void OnEnter(GLFWwindow* window, int entered) {
  const bool dragging = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
  if (entered == 0 && !dragging) Enqueue({.x = -FLT_MAX, .y = -FLT_MAX});
}

void OnButton(GLFWwindow*, int button, int action, int modifiers) {
  if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
  Enqueue({.kind = InputKind::kButton,
           .code = button,
           .modifiers = modifiers,
           .down = action == GLFW_PRESS});
}

void OnWheel(GLFWwindow*, double x, double y) {
  Enqueue({.kind = InputKind::kWheel, .x = static_cast<float>(x), .y = static_cast<float>(y)});
}

// X11 reports the modifiers as they were before the key, so a modifier's own key is allowed for.
int ModifiersAfter(int key, bool down, int modifiers) {
  if (key < GLFW_KEY_LEFT_SHIFT || key > GLFW_KEY_RIGHT_SUPER) return modifiers;
  const int own = 1 << ((key - GLFW_KEY_LEFT_SHIFT) % 4);  // Shift, Control, Alt, Super.
  return down ? modifiers | own : modifiers & ~own;
}

void OnKey(GLFWwindow*, int key, int scancode, int action, int modifiers) {
  const bool down = action != GLFW_RELEASE;
  Enqueue({.kind = InputKind::kKey,
           .code = key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key,
           .scancode = scancode,
           .modifiers = ModifiersAfter(key, down, modifiers),
           .down = down});
}

void OnCharacter(GLFWwindow*, unsigned character) {
  Enqueue({.kind = InputKind::kCharacter, .code = static_cast<int>(character)});
}

void OnDrop(GLFWwindow*, int count, const char** paths) {
  if (count > 0) Ui().input.dropped = paths[0];
}

}  // namespace

void ListenForInput(GLFWwindow* window) {
  glfwSetCursorPosCallback(window, OnMove);
  glfwSetCursorEnterCallback(window, OnEnter);
  glfwSetMouseButtonCallback(window, OnButton);
  glfwSetScrollCallback(window, OnWheel);
  glfwSetKeyCallback(window, OnKey);
  glfwSetCharCallback(window, OnCharacter);
  glfwSetDropCallback(window, OnDrop);
}

bool InputWaits() { return !Ui().input.waiting.empty(); }

void FeedInput(GLFWwindow* window) {
  InputQueue& input = Ui().input;
  input.current.reset();
  input.was_typing = ImGui::GetIO().WantTextInput;
  if (input.waiting.empty()) return;
  const InputEvent event = input.waiting.front();
  input.waiting.pop_front();
  input.current = event;
  if (event.kind == InputKind::kKey && event.down) input.last_key = event.code;
  GiveToImGui(window, event);
}

}  // namespace umpire::overlay
