#include "overlay/toolkit/fonts.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <memory>
#include <set>

#include "overlay/toolkit/imgui_versions.h"
#include "overlay/toolkit/ui_state.h"

namespace umpire::overlay {
namespace {

struct FontStyle {
  float pixels;
  bool bold;
};

// In the order of Font.
constexpr std::array<FontStyle, 5> kFontStyles{
    {{18, false}, {15, false}, {18, true}, {23, true}, {34, true}}};

// Latin with its accents, punctuation, and eighths. Any other glyph is loaded when it is first
// shown.
constexpr std::array<ImWchar, 8> kAlwaysLoaded{0x20,   0x17F,  0x200B, 0x2026,
                                               0x215B, 0x215E, 0xFFFD, 0xFFFD};

const FcChar8* FontText(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

// The file of an installed font, if it is of a kind that ImGui can read.
std::string UsableFile(const FcPattern* font) {
  FcChar8* file = nullptr;
  FcChar8* format = nullptr;
  FcBool outline = FcFalse, colour = FcFalse;
  FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
  FcPatternGetBool(font, FC_COLOR, 0, &colour);
  if (outline == FcFalse || colour == FcTrue ||
      FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch ||
      FcPatternGetString(font, FC_FONTFORMAT, 0, &format) != FcResultMatch) {
    return {};
  }
  std::string path = reinterpret_cast<const char*>(file);
  const bool known =
      FcStrCmp(format, FontText("TrueType")) == 0 || FcStrCmp(format, FontText("CFF")) == 0;
  if (!known || path.find(".woff") != std::string::npos) return {};
  std::FILE* readable = std::fopen(path.c_str(), "rb");
  if (readable == nullptr) return {};
  std::fclose(readable);
  return path;
}

// The best font, and after it the best for each wanted glyph that those before lack.
std::vector<std::string> FontFiles(bool bold, std::set<ImWchar> wanted) {
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(
      FcNameParse(FontText("Inter,DejaVu Sans,Droid Sans Fallback,sans-serif")), FcPatternDestroy);
  FcPatternAddInteger(pattern.get(), FC_WEIGHT, bold ? FC_WEIGHT_SEMIBOLD : FC_WEIGHT_REGULAR);
  FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result{};
  const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted(
      FcFontSort(nullptr, pattern.get(), FcTrue, nullptr, &result), FcFontSetDestroy);

  wanted.insert({'a', 0x200B});
  std::vector<std::string> files;
  for (int i = 0; sorted && i < sorted->nfont && !wanted.empty(); ++i) {
    FcCharSet* glyphs = nullptr;
    if (FcPatternGetCharSet(sorted->fonts[i], FC_CHARSET, 0, &glyphs) != FcResultMatch) continue;
    const auto has = [&](ImWchar glyph) { return FcCharSetHasChar(glyphs, glyph) == FcTrue; };
    if (std::ranges::none_of(wanted, has)) continue;
    const std::string file = UsableFile(sorted->fonts[i]);
    if (file.empty()) continue;
    files.push_back(file);
    std::erase_if(wanted, has);
  }
  return files;
}

}  // namespace

WithFont::WithFont(Font font) {
  const auto index = static_cast<std::size_t>(font);
  PushFontAt(Ui().fonts.fonts.at(index), Ui().fonts.faces.at(index).pixels);
}

WithFont::~WithFont() { ImGui::PopFont(); }

void NeedGlyphs(std::string_view text) {
  while (!text.empty()) {
    FcChar32 glyph = 0;
    const int bytes = FcUtf8ToUcs4(FontText(&text.front()), &glyph, static_cast<int>(text.size()));
    text.remove_prefix(std::max(bytes, 1));
    const bool always =
        glyph <= kAlwaysLoaded[1] || (glyph >= kAlwaysLoaded[2] && glyph <= kAlwaysLoaded[3]);
    if (bytes <= 0 || always || glyph > IM_UNICODE_CODEPOINT_MAX) continue;
    Ui().fonts.stale |= Ui().fonts.extra.insert(static_cast<ImWchar>(glyph)).second;
  }
}

bool UpdateFonts(float scale) {
  FontCache& now = Ui().fonts;
  if (!now.stale && now.scale == scale) return false;
  now.stale = false;
  now.scale = scale;
  now.ranges.assign(kAlwaysLoaded.begin(), kAlwaysLoaded.end());
  for (const ImWchar glyph : now.extra) now.ranges.insert(now.ranges.end(), 2, glyph);
  now.ranges.push_back(0);
  const std::array files{FontFiles(false, now.extra), FontFiles(true, now.extra)};
  now.faces.clear();
  for (const FontStyle& style : kFontStyles) {
    now.faces.push_back({files.at(style.bold ? 1 : 0), std::round(style.pixels * scale)});
  }
  now.fonts = LoadFonts(now.faces, now.ranges.data());
  return true;
}

}  // namespace umpire::overlay
