#include "rules/interpreter/unit_reader.h"

#include <algorithm>
#include <utility>

#include "rules/game/play/turn.h"
#include "rules/history/history.h"
#include "rules/interpreter/baton.h"
#include "rules/interpreter/late_sighting.h"
#include "rules/interpreter/losses.h"
#include "rules/interpreter/seen_poses.h"
#include "rules/table/gap_bound.h"

namespace umpire {
namespace {

bool IsKeptInReserve(const Game& game, UnitId unit) {
  const auto holds_unit = [&](const Counter& counter) {
    return std::ranges::count(counter.units, unit) > 0;
  };
  return game.units[unit].reserve || game.units[unit].arrives ||
         std::ranges::any_of(game.march.counters, holds_unit);
}

std::size_t MarkedBasesLeft(const History& history, UnitId unit) {
  const Game& game = history.GetGame();
  return std::ranges::count_if(BasesLeft(game, history.State(), unit), [&](std::size_t base) {
    return !game.units[unit].bases[base].markers.empty();
  });
}

// The standing steps that put the unit somewhere, in the order of play.
std::vector<StepNumber> StepsThatPlaced(const History& history, UnitId unit) {
  std::vector<StepNumber> steps = history.PlayOrder();
  std::erase_if(steps, [&](StepNumber step) { return history.RulingAt(step).unit != unit; });
  return steps;
}

bool PhasesAreUnknown(const History& history) {
  return history.GetGame().rules.sequence == Sequence::kFree &&
         std::ranges::none_of(history.PlayOrder(), [&](StepNumber step) {
           return std::holds_alternative<action::Next>(*history.ActionAt(step));
         });
}

// The slide's path, for the unit's first base. It says nothing of an adjusted move, which is judged
// from further back than where the slide began.
std::optional<std::vector<TablePoint>> PathOfSlide(const MatchState& state,
                                                   const event::UnitRested& rested,
                                                   const Placement& placement) {
  auto via = rested.via;
  if (!via || MoveOrigin(state, rested.unit) != state.units[rested.unit].poses) {
    return std::nullopt;
  }
  const TablePoint first = placement.bases.empty() ? placement.at : placement.bases.front().at;
  for (TablePoint& point : *via) point = point + (first - rested.bases.front().pose.at);
  return via;
}

}  // namespace

void UnitReader::Rested(event::UnitRested rested, Seconds time,
                        std::optional<Seconds> there_since) {
  const History& history = sink_.GetHistory();
  event::BasesTakenOff parked{.unit = rested.unit};
  std::erase_if(rested.bases, [&](const SeenBase& seen) {
    const Game& game = history.GetGame();
    const bool out =
        IsOutOfPlay(game.table, game.units[rested.unit].bases.at(seen.base), seen.pose);
    if (out) parked.bases.push_back(seen.base);
    return out;
  });
  if (!parked.bases.empty()) TakenOff(parked, time);
  if (rested.bases.empty()) return;

  Held& held = Hold(rested.unit);
  const bool changed = Remember(rested);
  WithdrawLosses(rested, time, there_since);
  const UnitState& unit = history.State().units[rested.unit];
  // A reserve or a casualty that was left standing has not come on by being brushed.
  if (unit.poses.empty() && !changed) return;
  std::erase_if(rested.bases, [&](const SeenBase& seen) {
    std::erase(held.lost, seen.base);
    return std::ranges::count(unit.lost_bases, seen.base) > 0;
  });
  if (rested.bases.empty()) return;

  const std::size_t shifted = ShiftedBases(rested).size();
  const bool is_partial =
      unit.poses.empty() ? rested.bases.size() < MarkedBasesLeft(history, rested.unit)
                         : shifted < rested.bases.size() && (shifted > 0 || !held.lost.empty());
  // Of a unit that comes a base at a time, the last base says when it was all there.
  held.there_since = held.rested && !held.there_since ? std::nullopt : there_since;
  held.rested = std::move(rested);
  held.rested_at = time;
  if (!is_partial) return Release();
  held.is_strung_out = history.GetGame().rules.set &&
                       FindRule(history.Preview(ActionFor(*held.rested, history.State())),
                                Rule::kOutOfCohesion) != nullptr;
}

void UnitReader::TakenOff(const event::BasesTakenOff& taken, Seconds time) {
  const History& history = sink_.GetHistory();
  Held& held = Hold(taken.unit);
  for (const std::size_t base : taken.bases) {
    sighted_.erase({taken.unit, base});
    if (held.rested) {
      std::erase_if(held.rested->bases, [&](const SeenBase& seen) { return seen.base == base; });
    }
    if (FindBase(history.State().units[taken.unit].poses, base) != nullptr &&
        std::ranges::count(held.lost, base) == 0) {
      held.lost.push_back(base);
      held.lost_at = time;
    }
  }
  if (!held.lost.empty() &&
      IsWholeUnit(history.GetGame(), history.State(), taken.unit, held.lost)) {
    Release();
  }
}

void UnitReader::Release() {
  const std::optional<Held> held = std::exchange(held_, std::nullopt);
  if (!held) return;
  if (!held->lost.empty()) ActOnLoss(*held);
  if (held->rested && !held->rested->bases.empty())
    ActOnRest(*held->rested, held->rested_at, held->there_since);
}

std::optional<Seconds> UnitReader::HeldSince() const {
  return held_ ? std::optional(std::max(held_->rested_at, held_->lost_at)) : std::nullopt;
}

std::map<BaseRef, SeenBase> UnitReader::LastSeen() const {
  const History& history = sink_.GetHistory();
  std::map<BaseRef, SeenBase> seen;
  for (const auto& [base, sighted] : sighted_) {
    const PlacedBase* placed = FindBase(history.State().units[base.unit].poses, base.base);
    if (placed != nullptr &&
        !HasShifted(history.GetGame(), base.unit, sighted.latest, placed->pose)) {
      seen[base] = sighted.latest;
    }
  }
  return seen;
}

UnitReader::Held& UnitReader::Hold(UnitId unit) {
  if (held_ && held_->unit != unit) Release();
  if (!held_) held_ = Held{.unit = unit};
  return *held_;
}

// Returns whether any base is new, or has shifted since it was last remembered.
bool UnitReader::Remember(const event::UnitRested& rested) {
  bool changed = false;
  for (const SeenBase& seen : rested.bases) {
    const auto [found, is_new] = sighted_.try_emplace({rested.unit, seen.base});
    Sighted& sighted = found->second;
    sighted.latest = seen;
    if (is_new || HasShifted(sink_.GetHistory().GetGame(), rested.unit, seen, sighted.put_down)) {
      sighted.put_down = seen.pose;
      changed = true;
    }
  }
  doubts_[rested.unit] = std::ranges::max(rested.bases, {}, &SeenBase::plus_minus).plus_minus;
  return changed;
}

// Whether it is within a lawful move of where it was lost, made either then or now.
bool UnitReader::CouldOnlyHaveMoved(const event::UnitRested& rested, StepNumber loss) const {
  const History& history = sink_.GetHistory();
  const auto is_lawful = [](const std::optional<History>& play, StepNumber step) {
    return play && play->RulingAt(step).verdict != Verdict::kIllegal;
  };
  const Action then = ActionFor(rested, StateBefore(history, loss));
  if (is_lawful(Supposing(history, correction::Change{loss, then}), loss)) return true;
  const std::optional<History> kept = Supposing(history, correction::Strike{loss});
  return kept &&
         is_lawful(Supposing(*kept, ActionFor(rested, kept->State())), kept->LastStep() + 1);
}

// A base that is seen again was never lost, however late that is. The one exception is a base that
// a hand brings back in a later Turn to where it could not have gone, which may be a casualty put
// down out of the way; then the players are asked.
void UnitReader::WithdrawLosses(const event::UnitRested& rested, Seconds time,
                                std::optional<Seconds>& there_since) {
  const History& history = sink_.GetHistory();
  for (const SeenBase& seen : rested.bases) {
    if (FindBase(history.State().units[rested.unit].poses, seen.base) != nullptr) continue;
    const auto loss = StepThatTookOff(history, {rested.unit, seen.base});
    if (!loss) continue;
    if (!there_since && history.CorrectedStateAfter(*loss).turns != history.State().turns) {
      if (!CouldOnlyHaveMoved(rested, *loss)) continue;
      there_since = history.StepAt(*loss).time;
    }
    sink_.TakeSeen(UndoOrStrike(history, *loss), time, GapBoundOf(rested.unit));
    // Each change makes one more step agree, unless the sink refuses it.
    for (std::size_t left = history.PlayOrder().size(); left > 0; --left) {
      const std::optional<correction::Change> change = NextLossToReinterpret(history);
      if (!change) break;
      sink_.TakeSeen(*change, time, 0_mm);
    }
  }
}

// Measured from where the game has them, not from where they were last seen, so creeping adds up.
std::vector<std::size_t> UnitReader::ShiftedBases(const event::UnitRested& rested) const {
  const History& history = sink_.GetHistory();
  std::vector<std::size_t> shifted;
  for (const SeenBase& seen : rested.bases) {
    const PlacedBase* placed = FindBase(history.State().units[rested.unit].poses, seen.base);
    if (placed == nullptr || HasShifted(history.GetGame(), rested.unit, seen, placed->pose)) {
      shifted.push_back(seen.base);
    }
  }
  return shifted;
}

void UnitReader::ActOnLoss(const Held& held) {
  const History& history = sink_.GetHistory();
  const Game& game = history.GetGame();
  const MatchState& state = history.State();
  if (state.units[held.unit].poses.empty()) return;
  const bool whole = IsWholeUnit(game, state, held.unit, held.lost);
  const Millimetres doubt = GapBoundOf(held.unit);
  const std::optional<MoveRecord>& move = state.units[held.unit].move;
  const bool deployed_illegally = move && move->illegal && move->from.empty();
  if (state.phase == Phase::kSetup || (deployed_illegally && whole)) {
    // It is not lost. It has gone back into its box, or has been put right (S7).
    if (!whole) return;
    for (auto steps = StepsThatPlaced(history, held.unit); !steps.empty(); steps.pop_back()) {
      sink_.TakeSeen(UndoOrStrike(history, steps.back()), held.lost_at, doubt);
    }
    return;
  }
  std::vector<std::size_t> bases;
  if (!whole) bases = held.lost;
  std::ranges::sort(bases);
  sink_.TakeSeen(judging_
                     ? ExplainLoss(game, state, held.unit, bases, tokens_.ImpactsAt(held.lost_at))
                     : action::Remove{.units = {held.unit}, .bases = bases},
                 held.lost_at, doubt);
}

void UnitReader::ActOnRest(const event::UnitRested& rested, Seconds time,
                           std::optional<Seconds> there_since) {
  const History& history = sink_.GetHistory();
  const Game& game = history.GetGame();
  const auto next = there_since ? FirstStepSince(history, *there_since, rested.unit) : std::nullopt;
  const MatchState then = next ? StateBefore(history, *next) : history.State();
  const bool is_set_up = then.phase == Phase::kSetup && then.units[rested.unit].poses.empty();
  if ((is_set_up && IsKeptInReserve(game, rested.unit)) || CorrectAssumption(rested, time) ||
      ShiftedBases(rested).empty()) {
    return;
  }
  Command command = ActionFor(rested, history.State());
  if (next && history.State().phase != Phase::kSetup && (judging_ || is_set_up)) {
    const correction::Insert earlier{*next, ActionFor(rested, then)};
    command = is_set_up ? earlier : WithBenefitOfDoubt(history, earlier, std::get<Action>(command));
  }
  if (const auto* now = std::get_if<Action>(&command);
      now != nullptr && game.rules.forgotten_baton == ForgottenBaton::kAssume &&
      LacksOnlyAPass(history.State(), history.Preview(*now))) {
    sink_.TakeSeen(action::Pass{}, time, GapBoundOf(rested.unit));
    command = ActionFor(rested, history.State());
  }
  sink_.TakeSeen(std::move(command), time, GapBoundOf(rested.unit));
}

// A base whose place was assumed has come into view, and the others have not moved. That is no new
// move: it is news of the last one, which is changed if that matters. Returns whether it was.
bool UnitReader::CorrectAssumption(const event::UnitRested& rested, Seconds time) {
  const History& history = sink_.GetHistory();
  const auto was_assumed = [&](std::size_t base) {
    const PlacedBase* placed = FindBase(history.State().units[rested.unit].poses, base);
    return placed != nullptr && placed->assumed;
  };
  const std::vector<std::size_t> shifted = ShiftedBases(rested);
  const auto revealed = std::ranges::count_if(rested.bases, was_assumed, &SeenBase::base);
  if (revealed == 0 || revealed == std::ssize(rested.bases) ||
      !std::ranges::all_of(shifted, was_assumed)) {
    return false;
  }
  const StepNumber step = StepsThatPlaced(history, rested.unit).back();
  if (shifted.empty() && history.RulingAt(step).verdict != Verdict::kClose) return false;

  const Placement placement =
      PlacementOf(history.GetGame(), history.State(), rested.unit, rested.bases);
  Action action = *history.ActionAt(step);
  const bool replaced = std::visit(
      [&](auto& chosen) {
        if constexpr (requires { chosen.placement; }) {
          chosen.placement = placement;
          return history.RulingAt(step).poses.size() == placement.bases.size();
        }
        return false;
      },
      action);
  if (replaced) {
    sink_.TakeSeen(correction::Change{step, std::move(action)}, time, GapBoundOf(rested.unit));
  }
  return replaced;
}

Action UnitReader::ActionFor(const event::UnitRested& rested, const MatchState& state) const {
  const History& history = sink_.GetHistory();
  const Game& game = history.GetGame();
  const UnitId unit = rested.unit;
  const Placement placement = PlacementOf(game, state, unit, rested.bases);
  if (game.rules.set && judging_) {
    const bool is_setup = state.phase == Phase::kSetup;
    if (is_setup ? !game.zones.empty() && game.rules.sequence != Sequence::kFree
                 : state.units[unit].poses.empty()) {
      return action::Deploy{.unit = unit, .placement = placement, .plus_minus = GapBoundOf(unit)};
    }
    if (!is_setup)
      return action::Move{.unit = unit,
                          .placement = placement,
                          .via = PathOfSlide(state, rested, placement),
                          .plus_minus = GapBoundOf(unit),
                          .seen = true};
  }
  if (state.phase == Phase::kSetup || !judging_) {
    return action::Place{.unit = unit, .placement = placement, .plus_minus = GapBoundOf(unit)};
  }
  if (state.units[unit].status != UnitStatus::kRemoved && MoveOrigin(state, unit).empty()) {
    return action::Deploy{.unit = unit, .placement = placement, .plus_minus = GapBoundOf(unit)};
  }
  return action::Move{.unit = unit,
                      .placement = placement,
                      .via = PathOfSlide(state, rested, placement),
                      .plus_minus = GapBoundOf(unit),
                      .seen = true,
                      .phase_unknown = PhasesAreUnknown(history)};
}

// The 95% bound on the gap to the nearest unit that is not a friend, which is what a ruling
// measures.
Millimetres UnitReader::GapBoundOf(UnitId unit) const {
  const auto own = doubts_.find(unit);
  if (own == doubts_.end()) return 0_mm;
  const MatchState& state = sink_.GetHistory().State();
  const auto here = sighted_.lower_bound({unit, 0});
  const SeenBase* nearest = nullptr;
  Millimetres others_bound;
  for (const auto& [base, other] : sighted_) {
    if (here == sighted_.end() || state.units[base.unit].side == state.units[unit].side) continue;
    const TablePoint at = here->second.latest.pose.at;
    if (nearest && Distance(nearest->pose.at, at) <= Distance(other.latest.pose.at, at)) continue;
    nearest = &other.latest;
    const auto bound = doubts_.find(base.unit);
    others_bound = bound == doubts_.end() ? 0_mm : bound->second;
  }
  return GapBound(own->second, others_bound);
}

}  // namespace umpire
