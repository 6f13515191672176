// The ruler: two clicks, or one drag, between any two things on the table.
#pragma once

#include <functional>
#include <optional>

#include "overlay/match/match_context.h"
#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay {

class RulerTool {
 public:
  // `named` is the unit whose name is under the mouse. `draw_table` draws what lies under the
  // ruler, for the magnifier.
  void UseTable(const MatchContext& context, TableCanvas& canvas, std::optional<UnitId> named,
                const std::function<void()>& draw_table);
  void DrawPanel(const MatchContext& context);

 private:
  void TakeClicks(const TableCanvas& canvas, const std::optional<session::RulerPin>& hovered);

  std::optional<session::RulerPin> from_, to_;
  std::optional<Millimetres> limit_;
};

}  // namespace umpire::overlay
