// The mouse on the table: it selects units, and carries them, turns them and puts them down.
#pragma once

#include "overlay/match/match_context.h"
#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay {

class MoveTool {
 public:
  void Use(const MatchContext& context, TableCanvas& canvas);

 private:
  void SelectOrGrab(const MatchContext& context, TableCanvas& canvas);
  void PickGroup(const MatchContext& context, const TableCanvas& canvas);

  std::optional<TablePoint> box_from_;
  std::optional<Carry> grasped_;  // The button is down on it, but the mouse has not yet moved.
};

// What a player needs to know while a unit is in hand.
[[nodiscard]] std::string CarryHint(const MatchContext& context);

}  // namespace umpire::overlay
