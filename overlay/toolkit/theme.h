// One calm, dark theme. No meaning rests on colour alone: sides and verdicts each have a shape too.
#pragma once

#include <imgui.h>

#include "rules/game/model/action.h"
#include "rules/game/model/game.h"

namespace umpire::overlay {

using Colour = ImU32;

namespace colour {
constexpr Colour kBackground = IM_COL32(17, 20, 25, 255);
constexpr Colour kPanel = IM_COL32(27, 32, 39, 255);
constexpr Colour kRaised = IM_COL32(43, 50, 61, 255);
constexpr Colour kLine = IM_COL32(66, 75, 89, 255);
constexpr Colour kText = IM_COL32(234, 237, 241, 255);
constexpr Colour kMuted = IM_COL32(158, 168, 182, 255);
constexpr Colour kAccent = IM_COL32(226, 200, 142, 255);
constexpr Colour kLegal = IM_COL32(104, 214, 190, 255);
constexpr Colour kClose = IM_COL32(250, 220, 80, 255);
constexpr Colour kIllegal = IM_COL32(255, 105, 150, 255);
constexpr Colour kNeutral = IM_COL32(214, 208, 226, 255);
constexpr Colour kGround = IM_COL32(48, 58, 52, 255);
}  // namespace colour

// `base` at an opacity from 0 to 1.
[[nodiscard]] constexpr Colour Faded(Colour base, float opacity) {
  return (base & ~IM_COL32_A_MASK) | (static_cast<Colour>(opacity * 255) << IM_COL32_A_SHIFT);
}

// A size that is given for a window of 1280 x 720, in the pixels of the present one.
[[nodiscard]] float Px(float size);

// Sky blue and orange. A side that is called Blue or Red gets the one nearer its name.
[[nodiscard]] Colour ColourOf(const Game& game, Owner owner);
[[nodiscard]] Colour ColourOf(Verdict verdict);

// A disc for the first side, a triangle for the second, a square for a neutral.
void DrawEmblem(ImDrawList& list, ImVec2 centre, float radius, const Game& game, Owner owner);

// A tick in a disc, a question mark in a diamond, or a cross in a square.
void DrawVerdictMark(ImDrawList& list, ImVec2 centre, float radius, Verdict verdict);

// For the loop, between frames.
void ApplyTheme(float scale);

// Places on the screen add up as vectors do.
inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float k) { return {a.x * k, a.y * k}; }
inline float Norm(ImVec2 a) { return std::hypot(a.x, a.y); }

}  // namespace umpire::overlay
