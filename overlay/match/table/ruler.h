// The ruler: two clicks, or one drag, between any two things on the table.
#pragma once

#include "overlay/frame/table_canvas.h"
#include "overlay/match/context.h"
#include "overlay/match/table/reading.h"

namespace umpire::overlay {

class Ruler {
 public:
  // `draw_table` draws what lies under the ruler, for the magnifier.
  void UseTable(const Context& context, TableCanvas& canvas,
                const std::function<void()>& draw_table);
  void DrawPanel(const Context& context);

 private:
  // Where a click fell. It is snapped afresh each frame, so that it follows a unit that moves.
  struct Pin {
    TablePoint at;
    Millimetres reach, pixel;
    std::optional<UnitId> unit;
  };

  void DrawLine(const TableCanvas& canvas) const;

  std::optional<Pin> from_, to_;
  std::optional<Millimetres> limit_;
  std::optional<vision::Evidence> reading_;
  bool forbidden_ = false;  // The game does not allow this measurement yet.
};

}  // namespace umpire::overlay
