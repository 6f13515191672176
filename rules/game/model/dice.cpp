#include "rules/game/model/dice.h"

#include <random>

namespace umpire {

// The standard fixes this engine's output, but not that of its distributions. The remainder
// favours four faces by one part in 3e18.
DiceSource SeededDice(std::uint64_t seed) {
  return [engine = std::mt19937_64(seed)]() mutable { return static_cast<int>(engine() % 6) + 1; };
}

}  // namespace umpire
