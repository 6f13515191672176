// The window's type: Inter where the system has it, and other fonts for what Inter lacks.
#pragma once

#include <imgui.h>

#include <set>
#include <string_view>
#include <vector>

#include "overlay/toolkit/imgui_versions.h"

namespace umpire::overlay {

enum class Font { kBody, kSmall, kStrong, kHeading, kTitle };

struct FontCache {
  float scale = 0;
  std::set<ImWchar> extra;  // Glyphs beyond Latin that have been asked for.
  bool stale = true;
  std::vector<ImWchar> ranges;
  std::vector<FontFace> faces;
  std::vector<ImFont*> fonts;
};

// Text is in this font until the end of the scope.
class WithFont {
 public:
  explicit WithFont(Font font);
  ~WithFont();
  WithFont(const WithFont&) = delete;
  WithFont& operator=(const WithFont&) = delete;
};

// Has the glyphs of `text` loaded by the next frame. The shared widgets call it themselves.
void NeedGlyphs(std::string_view text);

// For the loop, between frames. Returns whether the fonts were loaded afresh.
bool UpdateFonts(float scale);

}  // namespace umpire::overlay
