#include "app/board_option.h"

#include <fmt/core.h>

#include <charconv>
#include <vector>

#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

std::vector<std::string_view> BoardFields(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> fields;
  for (std::size_t at = 0; at <= text.size(); at += fields.back().size() + 1) {
    fields.push_back(text.substr(at, text.find_first_of(separators, at) - at));
  }
  return fields;
}

int BoardNumber(std::string_view text, int least, int most, std::string_view what) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < least || number > most) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}.", what, least, most));
  }
  return number;
}

calibration::BoardMarkers MarkersOfBoard(const calibration::Board& board,
                                         const std::vector<std::string_view>& fields) {
  calibration::BoardMarkers markers{calibration::MarkerFamily(record::WordKey(fields[4])),
                                    record::ParseLength(fields[3])};
  if (markers.size < board.square * 0.2 || markers.size >= board.square) {
    throw InputError("MARKER must be smaller than SQUARE, and in the same unit.");
  }
  const int spare = markers.family.Count() - board.columns * board.rows / 2;
  if (spare < 0)
    throw InputError(
        fmt::format("{} has too few markers for so many squares.", markers.family.Name()));
  if (fields.size() > 5) markers.first = {BoardNumber(fields[5], 0, spare, "The first id")};
  return markers;
}

calibration::Board BoardOf(const std::vector<std::string_view>& fields) {
  const std::string kind = record::WordKey(fields[0]);
  const bool charuco = kind == "charuco" && (fields.size() == 5 || fields.size() == 6);
  if (!charuco && !(kind == "chessboard" && fields.size() == 3))
    throw InputError("It is not a board.");
  const std::vector<std::string_view> counts = BoardFields(fields[1], "xX");
  if (counts.size() != 2) throw InputError("COLSxROWS must be two numbers, such as 9x6.");
  const int outer = charuco ? 0 : 1;
  calibration::Board board{.columns = BoardNumber(counts[0], 4 - outer, 60, "COLS") + outer,
                           .rows = BoardNumber(counts[1], 4 - outer, 60, "ROWS") + outer,
                           .square = record::ParseLength(fields[2])};
  if (board.square <= 0_mm) throw InputError("SQUARE must be more than 0.");
  if (charuco) board.markers = MarkersOfBoard(board, fields);
  return board;
}

}  // namespace

calibration::Board ParseBoard(std::string_view typed) {
  try {
    return BoardOf(BoardFields(typed, ":"));
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("--board: cannot use {}. {} Write charuco:COLSxROWS:SQUARE:MARKER:FAMILY, "
                    "counting squares, "
                    "or chessboard:COLSxROWS:SQUARE, counting inner corners.",
                    record::Quoted(typed), error.what()));
  }
}

}  // namespace umpire::app
