#include "rules/history/place_instead.h"

#include <ranges>

#include "rules/vocabulary/input_error.h"

namespace umpire {

correction::Change LastMoveAsPlacing(const History& history) {
  for (const StepNumber step : std::views::reverse(history.PlayOrder())) {
    const auto as_placing = [&](const auto& moved) {
      return correction::Change{step, action::Place{moved.unit, moved.placement, moved.plus_minus}};
    };
    const Action* action = history.ActionAt(step);
    if (const auto* move = std::get_if<action::Move>(action)) return as_placing(*move);
    if (const auto* deploy = std::get_if<action::Deploy>(action)) return as_placing(*deploy);
  }
  throw InputError("There is no move to turn into a placing.");
}

}  // namespace umpire
