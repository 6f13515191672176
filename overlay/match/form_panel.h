#pragma once

#include <optional>

#include "overlay/match/match_context.h"
#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay {

// The form of the workspace's draft. It stands beside the table, and so never blocks play.
class FormPanel {
 public:
  // Takes the table's clicks, and shows there what the action would do.
  void UseTable(const MatchContext& context, TableCanvas& canvas);
  void Draw(const MatchContext& context);

 private:
  std::optional<TablePoint> click_, right_click_;
  std::optional<UnitId> clicked_unit_;
};

}  // namespace umpire::overlay
