#include "session/measuring/ruling_preview.h"

#include <concepts>
#include <exception>

#include "rules/history/history.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire::session {

namespace {

template <typename Chosen, typename... Actions>
concept OneOf = (std::same_as<Chosen, Actions> || ...);

}  // namespace

bool MayBePreviewed(const Situation& now, const Action& action) {
  using namespace umpire::action;  // NOLINT(google-build-using-namespace): all of them follow.
  return std::visit(
      Overloaded{
          [](const action::March&) { return false; },
          [&](const OneOf<Place, Move, Contest, Deploy, Fire> auto&) { return now.may_premeasure; },
          [](const OneOf<Start, Pass, Next, Argue, Trouble, Nominate, Arrive, Divert, NeutralEntry,
                         AlignNeutrals, Treaty, Melee, Retire, Remove, End> auto&) { return true; },
      },
      action);
}

RulingPreview PreviewRuling(const History& history, const Action& action) {
  try {
    return {.ruling = history.Preview(action)};
  } catch (const std::exception& error) {
    return {.refusal = error.what()};
  }
}

}  // namespace umpire::session
