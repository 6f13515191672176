#include "vision/markers/codebook.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace umpire::vision {
namespace {

calibration::MarkerCells TurnedClockwise(const calibration::MarkerCells& cells) {
  calibration::MarkerCells turned{.side = cells.side};
  for (int row = 1; row < cells.side - 1; ++row) {
    for (int column = 1; column < cells.side - 1; ++column) {
      turned.bits = turned.bits << 1U | (cells.IsWhite(cells.side - 1 - column, row) ? 1U : 0U);
    }
  }
  return turned;
}

}  // namespace

WhiteCellSums::WhiteCellSums(const CellGrid<float>& values, int side)
    : groups_(((side - 2) * (side - 2) + 3) / 4) {
  const int inner = side - 2;
  for (int group = 0; group < groups_; ++group) {
    std::array<float, 4> of_bit{};
    for (int i = 0; i < 4; ++i) {
      const int bit = 4 * group + i;
      if (bit < inner * inner) of_bit[i] = values(inner - bit / inner, inner - bit % inner);
    }
    auto& sums = sums_[group];
    sums[0] = 0;
    for (unsigned set = 1; set < 16; ++set) {
      sums[set] = sums[set & (set - 1)] + of_bit[std::countr_zero(set)];
    }
  }
}

std::array<CodeGuess, 2> GuessCodes(const CellGrid<float>& brightness,
                                    std::span<const Code> codes) {
  std::array<CodeGuess, 2> best{};
  if (codes.empty()) return best;
  const int side = codes.front().cells.side;
  const int count = (side - 2) * (side - 2);
  float sum = 0;
  float squares = 0;
  for (int row = 1; row < side - 1; ++row) {
    for (int column = 1; column < side - 1; ++column) {
      sum += brightness(row, column);
      squares += brightness(row, column) * brightness(row, column);
    }
  }
  const float mean = sum / static_cast<float>(count);
  const float spread = std::max(1e-3F, squares - sum * mean);
  std::array<float, std::size_t{kMostCells} * kMostCells> norm{};
  for (int whites = 1; 2 * whites <= count; ++whites) {
    norm[whites] = norm[count - whites] =
        1 / std::sqrt(spread * static_cast<float>(whites * (count - whites)) /
                      static_cast<float>(count));
  }
  const WhiteCellSums white_sum(brightness, side);
  for (const Code& code : codes) {
    const int whites = code.whites;
    const CodeGuess guess{
        &code, (white_sum.Of(code.cells.bits) - mean * static_cast<float>(whites)) * norm[whites]};
    if (guess.correlation > best[0].correlation) {
      best = {guess, best[0]};
    } else if (guess.correlation > best[1].correlation) {
      best[1] = guess;
    }
  }
  return best;
}

float PatternCorrelation(const CellGrid<float>& brightness, const calibration::MarkerCells& cells) {
  float sum = 0;
  float squares = 0;
  float white_sum = 0;
  float whites = 0;
  for (int row = -1; row <= cells.side; ++row) {
    for (int column = -1; column <= cells.side; ++column) {
      const float seen = brightness(row, column);
      const float white = cells.IsWhite(row, column) ? 1 : 0;
      sum += seen;
      squares += seen * seen;
      white_sum += white * seen;
      whites += white;
    }
  }
  const auto count = static_cast<float>((cells.side + 2) * (cells.side + 2));
  const float spread = std::max(1e-3F, squares - sum * sum / count);
  return (white_sum - whites * sum / count) / std::sqrt(spread * whites * (1 - whites / count));
}

std::vector<Code> AllCodes(calibration::MarkerFamily family) {
  std::vector<Code> codes;
  for (int id = 0; id < family.Count(); ++id) {
    calibration::MarkerCells cells = family.Cells({id});
    for (int turns = 0; turns < 4; ++turns) {
      codes.push_back({{id}, turns, cells, std::popcount(cells.bits)});
      cells = TurnedClockwise(cells);
    }
  }
  return codes;
}

}  // namespace umpire::vision
