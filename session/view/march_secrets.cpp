#include "session/view/march_secrets.h"

#include <fmt/core.h>

#include "rules/game/queries/command.h"

namespace umpire::session {
namespace {

void HideContents(Situation& now, CounterId id) {
  Counter& listed = now.game.march.counters[id];
  listed.name = now.counters[id].face.label;
  listed.dummy = false;
  listed.units.clear();
  now.state.counters[id].units.clear();
  for (LoggedStep& step : now.log) {
    for (DieUsed& used : step.ruling.dice) {
      if (used.counter == id) used.purpose = listed.name;
    }
    // The ruling on the game file calls a faulty guard by its name there.
    for (Finding& finding : step.ruling.findings) {
      if (finding.rule != Rule::kAdvancedGuard || finding.with != Subject(id)) continue;
      finding.text = fmt::format(
          "{} is an advanced guard, and needs a destination that a route from its start reaches.",
          listed.name);
    }
  }
}

// An advanced guard declares its destination, and any counter's is plain once it has arrived.
void HideRoute(Situation& now, CounterId id) {
  now.counters[id].steering.clear();
  Counter& listed = now.game.march.counters[id];
  if (listed.guard) return;
  listed.destination.reset();
  CounterState& counter = now.state.counters[id];
  counter.route.reset();
  counter.diversion.clear();
  if (counter.status != CounterStatus::kArrived) counter.bound_for.reset();
  for (LoggedStep& step : now.log) {
    auto* turn = step.action ? std::get_if<action::March>(&*step.action) : nullptr;
    if (turn != nullptr) turn->steer.erase(id);
  }
}

}  // namespace

void HideMarchSecrets(Situation& situation, Viewer viewer) {
  const std::optional<SideId> own =
      viewer.player ? SideOf(situation.game, situation.state, *viewer.player) : std::nullopt;
  for (const CounterId id : situation.counters.Ids()) {
    if (situation.game.march.counters[id].side == own) continue;
    HideContents(situation, id);
    if (viewer != kSharedScreen) HideRoute(situation, id);
  }
}

}  // namespace umpire::session
