// Dice for the steps that leave them out. The rules themselves never roll.
#pragma once

#include <cstdint>
#include <functional>

namespace umpire {

// Gives a face from 1 to 6.
using DiceSource = std::function<int()>;

// Fair dice that are the same for the same seed on every platform. A copy rolls the same run.
[[nodiscard]] DiceSource SeededDice(std::uint64_t seed);

}  // namespace umpire
