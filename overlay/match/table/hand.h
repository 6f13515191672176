// The mouse as a player's hand: it selects units, and carries them, turns them and puts them down.
#pragma once

#include "overlay/frame/table_canvas.h"
#include "overlay/match/context.h"
#include "overlay/match/trial.h"

namespace umpire::overlay {

class Hand {
 public:
  void Use(const Context& context, TableCanvas& canvas);

 private:
  void Reach(const Context& context, TableCanvas& canvas);
  void CarryOn(const Context& context, const TableCanvas& canvas);
  void Preview(const Context& context, const TableCanvas& canvas, const Action& action,
               const UnitPoses& poses);

  std::optional<Carry> grasped_;  // The button is down on it, but the mouse has not yet moved.
  Trial trial_;
};

// What a player needs to know while a unit is in hand.
[[nodiscard]] std::string CarryHint(const Context& context);

}  // namespace umpire::overlay
