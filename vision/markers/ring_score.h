// The innermost loop of the search, a matched filter: how much each pixel looks like the centre of
// a black square ring inside a white one, at any angle.
#pragma once

#include <array>
#include <cstdint>

namespace umpire::vision {

constexpr int kRingAngles = 6;  // Over a quarter turn.
constexpr int kRingRun = 32;    // Pixels scored in one call.

// Offsets in memory from a centre to four spots on the margin and four on the border.
struct RingSide {
  std::array<int, 4> white, black;
};
using RingOffsets = std::array<std::array<RingSide, 4>, kRingAngles>;

// Writes each pixel's best score, in grey levels, and the angle that gave it. Three good sides are
// enough, since figures may hide the fourth. Returns the highest score, or 0 with nothing written
// if the row is too plain to cross a ring. `reach` is from a centre to its margin, in pixels. A
// score under `least` may be given as 0.
std::uint8_t ScoreRings(const std::uint8_t* centres, const RingOffsets& offsets, int reach,
                        std::uint8_t least, std::uint8_t* scores, std::uint8_t* angles);

}  // namespace umpire::vision
