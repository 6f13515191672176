// Everything that differs between Dear ImGui 1.86 and 1.92: input, fonts, textures and panels.
#pragma once

#include <imgui.h>

#include <string>
#include <vector>

#include "overlay/toolkit/input.h"

namespace umpire::overlay {

void GiveToImGui(GLFWwindow* window, const InputEvent& event);

// Starts ImGui's frame, in pixels of the framebuffer, with the next of the input that waits.
void StartImGuiFrame(GLFWwindow* window);

struct FontFace {
  std::vector<std::string> files;  // The first that has a glyph gives it. May be empty.
  float pixels = 0;
};

// Replaces all fonts, between frames. `ranges` are pairs of first and last code points, then a 0;
// they must outlive the fonts.
[[nodiscard]] std::vector<ImFont*> LoadFonts(const std::vector<FontFace>& faces,
                                             const ImWchar* ranges);
void PushFontAt(ImFont* font, float pixels);

[[nodiscard]] ImTextureID TextureIdOf(unsigned gl_name);
void PushDrawTexture(ImDrawList& list, ImTextureID texture);
void PopDrawTexture(ImDrawList& list);

// A child window that has the style's padding. End it with ImGui::EndChild.
void BeginPaddedChild(const char* id, ImVec2 size, ImGuiWindowFlags flags);

}  // namespace umpire::overlay
