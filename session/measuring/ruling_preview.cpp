#include "session/measuring/ruling_preview.h"

#include <exception>

#include "rules/history/history.h"

namespace umpire::session {

bool MayBePreviewed(const Situation& now, const Action& action) {
  if (std::holds_alternative<action::March>(action)) return false;
  const auto names_a_place = [](const auto& chosen) {
    return requires { chosen.placement; } || requires { chosen.at; };
  };
  return now.may_premeasure || !std::visit(names_a_place, action);
}

RulingPreview PreviewRuling(const History& history, const Action& action) {
  try {
    return {.ruling = history.Preview(action)};
  } catch (const std::exception& error) {
    return {.refusal = error.what()};
  }
}

}  // namespace umpire::session
