#include "overlay/toolkit/imgui_versions.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdint>

#include "overlay/toolkit/ui_state.h"

namespace umpire::overlay {
namespace {

void UseFramebufferPixels(GLFWwindow* window) {
  int width = 0, height = 0;
  glfwGetFramebufferSize(window, &width, &height);
  ImGui::GetIO().DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  ImGui::GetIO().DisplayFramebufferScale = {1, 1};
}

std::vector<ImFont*> AddFaces(const std::vector<FontFace>& faces, const ImWchar* ranges) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  std::vector<ImFont*> fonts;
  for (const FontFace& face : faces) {
    ImFontConfig config;
    config.SizePixels = face.pixels;
    config.OversampleH = 2;
    ImFont* font = face.files.empty() ? atlas.AddFontDefault(&config) : nullptr;
    for (const std::string& file : face.files) {
      config.MergeMode = font != nullptr;
      font = atlas.AddFontFromFileTTF(file.c_str(), face.pixels, &config, ranges);
    }
    fonts.push_back(font);
  }
  return fonts;
}

}  // namespace

#if IMGUI_VERSION_NUM >= 19200

void GiveToImGui(GLFWwindow* window, const InputEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.kind) {
    case InputEvent::Kind::kMove:
      Ui().input.mouse = {event.x, event.y};
      return;
    case InputEvent::Kind::kWheel:
      return io.AddMouseWheelEvent(event.x, event.y);
    case InputEvent::Kind::kCharacter:
      return io.AddInputCharacter(event.code);
    case InputEvent::Kind::kButton:
      io.AddMouseButtonEvent(event.code, event.down);
      break;
    case InputEvent::Kind::kKey:
      ImGui_ImplGlfw_KeyCallback(window, event.code, event.scancode,
                                 event.down ? GLFW_PRESS : GLFW_RELEASE, event.modifiers);
  }
  io.AddKeyEvent(ImGuiMod_Shift, (event.modifiers & GLFW_MOD_SHIFT) != 0);
  io.AddKeyEvent(ImGuiMod_Ctrl, (event.modifiers & GLFW_MOD_CONTROL) != 0);
  io.AddKeyEvent(ImGuiMod_Alt, (event.modifiers & GLFW_MOD_ALT) != 0);
  io.AddKeyEvent(ImGuiMod_Super, (event.modifiers & GLFW_MOD_SUPER) != 0);
}

void StartImGuiFrame(GLFWwindow* window) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  UseFramebufferPixels(window);
  FeedInput(window);
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
  ImGui::GetIO().ConfigDebugHighlightIdConflicts = false;
  ImGui::GetIO().AddMousePosEvent(Ui().input.mouse.x, Ui().input.mouse.y);
  ImGui::NewFrame();
}

std::vector<ImFont*> LoadFonts(const std::vector<FontFace>& faces, const ImWchar* ranges) {
  ImGui::GetStyle().FontSizeBase = faces.front().pixels;
  return AddFaces(faces, ranges);
}

void PushFontAt(ImFont* font, float pixels) { ImGui::PushFont(font, pixels); }
ImTextureID TextureIdOf(unsigned gl_name) { return gl_name; }
void PushDrawTexture(ImDrawList& list, ImTextureID texture) { list.PushTexture(texture); }
void PopDrawTexture(ImDrawList& list) { list.PopTexture(); }

void BeginPaddedChild(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
}

#else

void GiveToImGui(GLFWwindow*, const InputEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.kind) {
    case InputEvent::Kind::kMove:
      Ui().input.mouse = {event.x, event.y};
      return;
    case InputEvent::Kind::kWheel:
      io.MouseWheelH += event.x;
      io.MouseWheel += event.y;
      return;
    case InputEvent::Kind::kCharacter:
      return io.AddInputCharacter(event.code);
    case InputEvent::Kind::kButton:
      Ui().input.buttons.at(event.code) = event.down;
      break;
    case InputEvent::Kind::kKey:
      if (event.code >= 0) io.KeysDown[event.code] = event.down;
  }
  io.KeyShift = (event.modifiers & GLFW_MOD_SHIFT) != 0;
  io.KeyCtrl = (event.modifiers & GLFW_MOD_CONTROL) != 0;
  io.KeyAlt = (event.modifiers & GLFW_MOD_ALT) != 0;
  io.KeySuper = (event.modifiers & GLFW_MOD_SUPER) != 0;
}

void StartImGuiFrame(GLFWwindow* window) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  UseFramebufferPixels(window);
  FeedInput(window);
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = Ui().input.mouse;
  for (int button = 0; button < 3; ++button) io.MouseDown[button] = Ui().input.buttons.at(button);
  ImGui::NewFrame();
}

std::vector<ImFont*> LoadFonts(const std::vector<FontFace>& faces, const ImWchar* ranges) {
  // Only the font texture is replaced. This version's back end remembers the size of its vertex
  // buffer across DestroyDeviceObjects, and so would never give the next buffer any storage.
  const bool has_texture = ImGui::GetIO().Fonts->TexID != nullptr;
  std::vector<ImFont*> fonts = AddFaces(faces, ranges);
  if (has_texture) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
  return fonts;
}

void PushFontAt(ImFont* font, float) { ImGui::PushFont(font); }

ImTextureID TextureIdOf(unsigned gl_name) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): this version carries the name in a pointer.
  return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(gl_name));
}

void PushDrawTexture(ImDrawList& list, ImTextureID texture) { list.PushTextureID(texture); }
void PopDrawTexture(ImDrawList& list) { list.PopTextureID(); }

void BeginPaddedChild(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
}

#endif

}  // namespace umpire::overlay
