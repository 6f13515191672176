#include "tests/support/painted_board.h"

namespace umpire::test {

Flats BoardFlats(const calibration::Board& board, bool top_left_white) {
  const auto centre = [&](double column, double row) {
    return Pose{{board.square * column, -board.square * row}};
  };
  Flats flats =
      Slab(centre(board.columns / 2.0, board.rows / 2.0), board.square * (board.columns + 1.6),
           board.square * (board.rows + 1.6), 0_mm, {238, 238, 238});
  if (board.markers) {
    MarkerId id = board.markers->first;
    for (const calibration::BoardSquare at : MarkerSquares(board, top_left_white)) {
      const Flats marker = Marker(board.markers->family, id, centre(at.column + 0.5, at.row + 0.5),
                                  board.markers->size, 0_mm);
      flats.insert(flats.end(), marker.begin() + 1, marker.end());  // Without its own paper.
      ++id.value;
    }
  }
  for (const calibration::BoardSquare at : MarkerSquares(board, !top_left_white)) {
    flats +=
        Slab(centre(at.column + 0.5, at.row + 0.5), board.square, board.square, 0_mm, {38, 38, 38});
  }
  return flats;
}

std::vector<calibration::Camera> ViewsOfBoard(const calibration::Board& board,
                                              const calibration::Lens& lens, Degrees tilt,
                                              double fill) {
  const TablePoint middle{board.square * board.columns / 2, -board.square * board.rows / 2};
  const Millimetres range = board.square * board.rows * (lens.fy.value / (fill * lens.height));
  std::vector<calibration::Camera> views;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) {
      const double right = (column - 1.5) * 0.235 * lens.width / lens.fx.value;
      const double down = (row - 1) * (1 - fill) / 2 * lens.height / lens.fy.value;
      const Degrees leaning = 150_deg * static_cast<double>(views.size());
      calibration::Camera camera =
          AimCamera(lens, ToTable({middle, leaning}, {0_mm, range * std::sin(ToRadians(tilt))}),
                    range * std::cos(ToRadians(tilt)), middle, 5_deg * (row - column));
      // Sliding the camera, and not turning it, moves the board about the picture at one tilt.
      const auto slide = [&](int axis) {
        return range * (right * camera.axes[axis] + down * camera.axes[3 + axis]);
      };
      camera.eye = camera.eye - TableVector{slide(0), slide(1)};
      camera.height -= slide(2);
      views.push_back(camera);
    }
  }
  return views;
}

}  // namespace umpire::test
