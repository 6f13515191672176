// The ruler: two clicks, or one drag, between any two things on the table.
#pragma once

#include "overlay/frame/table_canvas.h"
#include "overlay/match/match_context.h"
#include "overlay/match/table/ruler_measurement.h"

namespace umpire::overlay {

class RulerTool {
 public:
  // `draw_table` draws what lies under the ruler, for the magnifier.
  void UseTable(const MatchContext& context, TableCanvas& canvas,
                const std::function<void()>& draw_table);
  void DrawPanel(const MatchContext& context);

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
