#include "rules/game/play/turn.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "rules/geometry/shape.h"
#include "rules/table/shapes.h"

namespace umpire {
namespace play {
namespace {

bool HolderCommands(const MatchState& state, UnitId unit) {
  return state.baton && state.units[unit].commander == state.baton;
}

bool IsOpenToChange(const MatchState& state, const MoveRecord& move) {
  return state.baton && (move.turn == state.turns || move.illegal || move.only_over_cap);
}

// After somebody else has moved it, its commander's own move is an ordinary one (S5).
bool IsOwnersFirstTouch(const MatchState& state, UnitId unit) {
  return !state.units[unit].move->counted && HolderCommands(state, unit);
}

}  // namespace

Millimetres ShiftBetween(const Unit& unit, const UnitPoses& from, const UnitPoses& to) {
  assert(from.size() == to.size());
  Millimetres shift;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const double reach = geometry::ShapeOf(unit.bases[from[i].base], {}).reach;
    const double turn = std::abs(ToRadians(TurnBetween(from[i].pose.facing, to[i].pose.facing)));
    shift = std::max({shift, Distance(from[i].pose.at, to[i].pose.at), Millimetres{reach * turn}});
  }
  return shift;
}

bool RedoesMove(const Game& game, const MatchState& state, UnitId unit, const UnitPoses& to) {
  const std::optional<MoveRecord>& move = state.units[unit].move;
  if (!move || !state.baton || IsOwnersFirstTouch(state, unit)) return false;
  if (IsOpenToChange(state, *move)) return true;
  if (!move->in_doubt || move->from.empty()) return false;
  // A close move may be drawn back, but a mere nudge does not reopen it.
  const Unit& mover = game.units[unit];
  return ShiftBetween(mover, move->from, to) + game.rules.tolerance <
         ShiftBetween(mover, move->from, move->to);
}

bool TakesMoveBack(const Game& game, const MatchState& state, UnitId unit, const UnitPoses& to,
                   Millimetres plus_minus) {
  const std::optional<MoveRecord>& move = state.units[unit].move;
  if (!move || move->from.empty()) return false;
  return (IsOpenToChange(state, *move) || RedoesMove(game, state, unit, to)) &&
         ShiftBetween(game.units[unit], move->from, to) <=
             game.rules.tolerance + plus_minus + Millimetres{geometry::kLengthEpsilon};
}

MoveRecord NewMove(const MatchState& state, UnitId unit) {
  const UnitState& mover = state.units[unit];
  MoveRecord move{.from = mover.poses,
                  .turn = state.turns,
                  .mover = state.baton,
                  .exposure_before = mover.exposure,
                  .counted = HolderCommands(state, unit)};
  if (move.counted) {
    move.second = mover.has_moved;
    const auto place = std::ranges::find(state.moved_this_turn, unit);
    move.over_cap = state.move_cap && place - state.moved_this_turn.begin() >= *state.move_cap;
  }
  return move;
}

std::vector<Finding> TurnFaults(const RulingContext& context, UnitId unit, const MoveRecord& move) {
  std::vector<Finding> faults;
  if (!move.mover) return faults;
  const MatchState& state = context.state;
  const std::string& name = context.Name(unit);
  const std::string& holder = context.Name(*move.mover);
  const std::string_view remedy = move.from.empty() ? "take it off again" : "put it back";
  const auto add = [&](Rule rule, const std::string& fault) {
    faults.push_back({.rule = rule, .text = fmt::format("{}: {}.", fault, remedy)});
  };
  const UnitState& mover = state.units[unit];
  if (!mover.side) {
    add(Rule::kOutOfTurn, name + " is neutral, and nobody may move it yet");
  } else if (!move.counted && mover.side == SideOf(context.game, state, *move.mover)) {
    add(Rule::kNotInCommand, fmt::format("{} is commanded by {}, not by {}", name,
                                         context.Name(*mover.commander), holder));
  } else if (!move.counted) {
    add(Rule::kOutOfTurn, fmt::format("{} moved while {} held the baton", name, holder));
  }
  if (move.second) add(Rule::kMovedTwice, name + " has already moved in this segment");
  if (move.over_cap) {
    const std::string cap =
        move.turn == state.turns ? CountInWords(*state.move_cap, "unit") : "fewer units";
    add(Rule::kTooManyUnits,
        fmt::format("{} is one too many, since {} may move {} in this Turn", name, holder, cap));
  }
  return faults;
}

void KeepMove(MatchState& state, UnitId unit, MoveRecord move, bool redone) {
  UnitState& mover = state.units[unit];
  if (!redone) {
    mover.previous = std::move(mover.move);
    if (move.counted && std::ranges::count(state.moved_this_turn, unit) == 0) {
      state.moved_this_turn.push_back(unit);
    }
    mover.has_moved = mover.has_moved || move.counted;
  }
  mover.move = std::move(move);
}

void ForgetMove(MatchState& state, UnitId unit) {
  UnitState& mover = state.units[unit];
  assert(mover.move);
  if (mover.move->counted) mover.has_moved = mover.move->second;
  if (mover.move->turn == state.turns) std::erase(state.moved_this_turn, unit);
  mover.exposure = mover.move->exposure_before;
  mover.move = std::exchange(mover.previous, std::nullopt);
  // That may have made room under the cap for one that joined the Turn later.
  const int room =
      std::min(state.move_cap.value_or(0), static_cast<int>(state.moved_this_turn.size()));
  for (int i = 0; i < room; ++i) {
    std::optional<MoveRecord>& later = state.units[state.moved_this_turn[i]].move;
    if (!later || !later->over_cap) continue;
    later->illegal = later->illegal && !later->only_over_cap;
    later->over_cap = false;
  }
}

}  // namespace play

UnitPoses MoveOrigin(const MatchState& state, UnitId unit) {
  const UnitState& mover = state.units[unit];
  const bool redoes = mover.move && play::IsOpenToChange(state, *mover.move) &&
                      !play::IsOwnersFirstTouch(state, unit);
  return redoes ? mover.move->from : mover.poses;
}

}  // namespace umpire
