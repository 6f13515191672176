// Every pattern that a family can show: each id, each way up.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "calibration/marker_family.h"

namespace umpire::vision {

// The most cells along a black square, and along one with its white margin.
constexpr int kMostCells = 9;
constexpr int kMostCellsWithMargin = kMostCells + 2;

// One value for each cell. Rows and columns run from -1, the margin, to `side`, the far margin.
template <typename Value>
class CellGrid {
 public:
  bool operator==(const CellGrid&) const = default;
  Value& operator()(int row, int column) { return values_[Index(row, column)]; }
  const Value& operator()(int row, int column) const { return values_[Index(row, column)]; }

 private:
  static int Index(int row, int column) { return (row + 1) * kMostCellsWithMargin + column + 1; }
  std::array<Value, std::size_t{kMostCellsWithMargin} * kMostCellsWithMargin> values_{};
};

struct Code {
  MarkerId marker;
  int quarter_turns = 0;  // Clockwise, from upright to `cells`.
  calibration::MarkerCells cells;
  int whites = 0;  // How many of its inner cells are white.
  bool operator==(const Code&) const = default;
};

// Gives the sum of a grid's values over any code's white cells, in a few look-ups.
class WhiteCellSums {
 public:
  WhiteCellSums(const CellGrid<float>& values, int side);
  [[nodiscard]] float Of(std::uint64_t bits) const {
    float sum = 0;
    for (int i = 0; i < groups_; ++i) sum += sums_[i][(bits >> (4 * i)) & 15U];
    return sum;
  }

 private:
  int groups_;
  std::array<std::array<float, 16>, 13> sums_;
};

[[nodiscard]] std::vector<Code> AllCodes(calibration::MarkerFamily family);

struct CodeGuess {
  const Code* code = nullptr;
  float correlation = 0;  // A correlation, up to 1.
};

// The two codes most like these brightnesses of the inner cells, the better first.
[[nodiscard]] std::array<CodeGuess, 2> GuessCodes(const CellGrid<float>& brightness,
                                                  std::span<const Code> codes);

// The correlation of a whole pattern, with its border and margin, with these brightnesses.
[[nodiscard]] float PatternCorrelation(const CellGrid<float>& brightness,
                                       const calibration::MarkerCells& cells);

}  // namespace umpire::vision
