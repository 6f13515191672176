#include "session/timeline.h"

#include <algorithm>

#include "rules/history/history.h"

namespace umpire::session {
namespace {

constexpr Seconds kBetweenUntimedSteps{2};

std::optional<Seconds> TimeOf(const History& history, StepNumber number) {
  while (const auto* insert = std::get_if<correction::Insert>(&history.StepAt(number).command)) {
    if (insert->before == 0 || insert->before >= number) break;
    number = insert->before;
  }
  return history.StepAt(number).time;
}

}  // namespace

std::vector<Moment> TimelineOf(const History& history) {
  std::vector<Moment> timeline;
  Seconds clock;
  for (const StepNumber step : history.PlayOrder()) {
    clock = std::max(clock, TimeOf(history, step).value_or(clock + kBetweenUntimedSteps));
    timeline.push_back({step, clock});
  }
  return timeline;
}

StepNumber StepShownAt(const std::vector<Moment>& timeline, Seconds time,
                       std::optional<StepNumber> preferred) {
  StepNumber shown = 0;
  for (const Moment& moment : timeline) {
    if (moment.time > time) break;
    shown = moment.step;
    if (moment.time == time && moment.step == preferred) break;
  }
  return shown;
}

}  // namespace umpire::session
