#include "vision/markers/ring_score.h"

#include <algorithm>

#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

using Level = std::uint8_t;
using LevelRun = std::array<Level, kRingRun>;

// Each of these is one instruction on a whole vector of bytes.
inline Level MeanLevel(Level a, Level b) { return static_cast<Level>((a + b + 1) >> 1); }
inline Level Darker(Level a, Level b) { return a < b ? a : b; }
inline Level Lighter(Level a, Level b) { return a > b ? a : b; }

inline void SideContrast(const Level* centres, const RingSide& side, LevelRun& contrast) {
  const auto mean = [centres](const std::array<int, 4>& at, int i) {
    return MeanLevel(MeanLevel((centres + at[0])[i], (centres + at[1])[i]),
                     MeanLevel((centres + at[2])[i], (centres + at[3])[i]));
  };
  const RingSide spots = side;
  for (int i = 0; i < kRingRun; ++i) {
    const Level black = mean(spots.black, i);
    contrast[i] = static_cast<Level>(Lighter(mean(spots.white, i), black) - black);
  }
}

// A row through a marker's centre crosses both paper and ink.
inline bool IsPlain(const Level* centres, int reach) {
  Level darkest = 255;
  Level lightest = 0;
  for (int i = 0; i < kRingRun; ++i) {
    darkest = Darker(darkest, Darker((centres - reach)[i], (centres + reach)[i]));
    lightest = Lighter(lightest, Lighter((centres - reach)[i], (centres + reach)[i]));
  }
  return lightest - darkest < lightest / 4 + 8;
}

std::uint8_t ScoreRingsLoop(const std::uint8_t* centres, const RingOffsets& offsets, int reach,
                            Level least, std::uint8_t* scores, std::uint8_t* angles) {
  if (IsPlain(centres, std::min(reach, kRingRun / 2))) return 0;
  LevelRun best{};
  LevelRun best_angle{};
  for (int angle = 0; angle < kRingAngles; ++angle) {
    std::array<LevelRun, 4> sides;
    // Of three good sides, one is in each opposite pair.
    for (const int side : {0, 2}) SideContrast(centres, offsets[angle][side], sides[side]);
    Level clearest = 0;
    for (int i = 0; i < kRingRun; ++i)
      clearest = Lighter(clearest, Lighter(sides[0][i], sides[2][i]));
    if (clearest < least) continue;
    for (const int side : {1, 3}) SideContrast(centres, offsets[angle][side], sides[side]);
    for (int i = 0; i < kRingRun; ++i) {
      const Level low_a = Darker(sides[0][i], sides[1][i]);
      const Level low_b = Darker(sides[2][i], sides[3][i]);
      const Level high =
          Darker(Lighter(sides[0][i], sides[1][i]), Lighter(sides[2][i], sides[3][i]));
      const Level second = Darker(Lighter(low_a, low_b), high);
      const Level third = Lighter(Lighter(low_a, low_b), high);
      const Level score = MeanLevel(second, MeanLevel(Darker(low_a, low_b), third));
      best_angle[i] = score > best[i] ? static_cast<Level>(angle) : best_angle[i];
      best[i] = Lighter(score, best[i]);
    }
  }
  Level highest = 0;
  for (int i = 0; i < kRingRun; ++i) {
    scores[i] = best[i];
    angles[i] = best_angle[i];
    highest = Lighter(highest, best[i]);
  }
  return highest;
}

}  // namespace

std::uint8_t ScoreRings(const std::uint8_t* centres, const RingOffsets& offsets, int reach,
                        std::uint8_t least, std::uint8_t* scores, std::uint8_t* angles) {
  return Vectorised<ScoreRingsLoop>(centres, offsets, reach, least, scores, angles);
}

}  // namespace umpire::vision
