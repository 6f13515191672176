#include "rules/interpreter/late_sighting.h"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <utility>

#include "rules/history/history.h"
#include "rules/vocabulary/input_error.h"

namespace umpire {

std::optional<StepNumber> FirstStepSince(const History& history, Seconds since,
                                         std::optional<UnitId> unit) {
  std::optional<StepNumber> first;
  for (const StepNumber step : std::views::reverse(history.PlayOrder())) {
    if (history.StepAt(step).time < since || (unit && history.RulingAt(step).unit == unit)) break;
    first = step;
    if (std::holds_alternative<action::Start>(*history.ActionAt(step))) break;
  }
  return first;
}

MatchState StateBefore(const History& history, StepNumber step) {
  const std::vector<StepNumber>& order = history.PlayOrder();
  const auto place = std::ranges::find(order, step);
  assert(place != order.end());
  return history.CorrectedStateAfter(place == order.begin() ? 0 : *std::prev(place));
}

std::optional<History> Supposing(History history, Command command) {
  try {
    history.Append({.command = std::move(command), .origin = Origin::kCamera}, [] { return 1; });
  } catch (const InputError&) {
    return std::nullopt;
  }
  return history;
}

std::size_t CountFaults(const History& history) {
  std::size_t faults = 0;
  for (const StepNumber step : history.PlayOrder()) {
    const Ruling& ruling = history.RulingAt(step);
    if (ruling.verdict == Verdict::kIllegal) faults += ruling.findings.size();
  }
  return faults;
}

Command WithBenefitOfDoubt(const History& history, const correction::Insert& earlier,
                           const Action& now) {
  const std::optional<History> if_earlier = Supposing(history, earlier);
  const std::optional<History> if_now = Supposing(history, now);
  if (if_earlier && (!if_now || CountFaults(*if_earlier) <= CountFaults(*if_now))) return earlier;
  return now;
}

}  // namespace umpire
