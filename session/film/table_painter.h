// Draws a situation on a picture, for a film or a far screen.
#pragma once

#include "calibration/canvas/canvas.h"
#include "session/view/palette.h"
#include "session/view/situation.h"

namespace umpire::session {

[[nodiscard]] calibration::Ink InkOf(Rgb colour, double opacity = 1);

// The largest place for the table in `room`, with north up.
[[nodiscard]] cv::Rect TableWithin(const Table& table, cv::Rect room);

class TablePainter {
 public:
  // It refers to `canvas` and `now`. Lines are `boldness` pixels wide or so.
  TablePainter(calibration::Canvas& canvas, const Situation& now, cv::Rect table, double boldness)
      : canvas_(canvas), now_(now), table_(table), boldness_(boldness) {}

  void DrawGround(bool over_picture);
  void DrawUnits(bool over_picture);
  void NameUnits(double size);
  // Where the move began and how it went; and for a fault, the test that it failed and the remedy.
  void DrawRuling(const Ruling& ruling);
  // A disc for the first side, a triangle for the second, a square for a neutral.
  void DrawEmblem(cv::Point2d centre, double radius, Owner owner);

  [[nodiscard]] cv::Point2d InFrame(TablePoint at) const;

 private:
  [[nodiscard]] double Scale() const { return table_.width / now_.game.table.width.value; }
  [[nodiscard]] calibration::Path InFrame(const Outline& points) const;
  void DrawBases(UnitId unit, const std::vector<Pose>& poses, const calibration::Pen& pen);

  calibration::Canvas& canvas_;
  const Situation& now_;
  cv::Rect2d table_;
  double boldness_;
};

}  // namespace umpire::session
