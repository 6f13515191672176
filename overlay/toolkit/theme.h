// One calm, dark theme. No meaning rests on colour alone: sides and verdicts each have a shape too.
#pragma once

#include <imgui.h>

#include "rules/game/model/action.h"
#include "rules/game/model/game.h"
#include "session/view/palette.h"

namespace umpire::overlay {

using Colour = ImU32;

[[nodiscard]] constexpr Colour Opaque(session::Rgb rgb) {
  return IM_COL32(rgb.red, rgb.green, rgb.blue, 255);
}

namespace colour {
constexpr Colour kBackground = Opaque(session::palette::kBackground);
constexpr Colour kPanel = IM_COL32(27, 32, 39, 255);
constexpr Colour kRaised = IM_COL32(43, 50, 61, 255);
constexpr Colour kLine = IM_COL32(66, 75, 89, 255);
constexpr Colour kText = Opaque(session::palette::kText);
constexpr Colour kMuted = Opaque(session::palette::kMuted);
constexpr Colour kAccent = IM_COL32(226, 200, 142, 255);
constexpr Colour kLegal = Opaque(session::palette::kLegal);
constexpr Colour kClose = Opaque(session::palette::kClose);
constexpr Colour kIllegal = Opaque(session::palette::kIllegal);
constexpr Colour kNeutral = Opaque(session::palette::kNeutral);
constexpr Colour kGround = Opaque(session::palette::kGround);
}  // namespace colour

// `base` at an opacity from 0 to 1.
[[nodiscard]] constexpr Colour Faded(Colour base, float opacity) {
  return (base & ~IM_COL32_A_MASK) | (static_cast<Colour>(opacity * 255) << IM_COL32_A_SHIFT);
}

// A size that is given for a window of 1280 x 720, in the pixels of the present one.
[[nodiscard]] float Px(float size);

[[nodiscard]] Colour ColourOf(const Game& game, Owner owner);
[[nodiscard]] Colour ColourOf(Verdict verdict);
[[nodiscard]] Colour ColourOf(Badge badge);

// A disc for the first side, a triangle for the second, a square for a neutral.
void DrawEmblem(ImDrawList& list, ImVec2 centre, float radius, const Game& game, Owner owner);

// A tick in a disc, a question mark in a diamond, or a cross in a square.
void DrawVerdictMark(ImDrawList& list, ImVec2 centre, float radius, Verdict verdict);
// The same; or for what is only recorded, lines of writing in a ring.
void DrawVerdictMark(ImDrawList& list, ImVec2 centre, float radius, Badge badge);
// One face of a die.
void DrawDie(ImDrawList& list, ImVec2 centre, float side, int face);

// For the loop, between frames.
void ApplyTheme(float scale);

// Places on the screen add up as vectors do.
inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float k) { return {a.x * k, a.y * k}; }
inline float Norm(ImVec2 a) { return std::hypot(a.x, a.y); }

}  // namespace umpire::overlay
