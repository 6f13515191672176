#include "vision/markers/codebook.h"

#include <bit>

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

WhiteSum::WhiteSum(const CellGrid<float>& values, int side)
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
