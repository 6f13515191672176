#include "rules/game/play/set_turns.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/game/queries/command.h"

namespace umpire::play {
namespace {

PlayerId FirstOfSide(const RulingContext& context, SideId side) {
  return *std::ranges::find(context.state.baton_order, side, [&](PlayerId player) {
    return *SideOf(context.game, context.state, player);
  });
}

void NextRound(RulingContext& context) {
  ScoreRound(context);
  ++context.state.round;
  ++context.state.turns;
  for (UnitState& unit : context.state.units) {
    unit.has_moved = false;
    unit.tidied = {};
  }
}

void GiveTurnTo(RulingContext& context, PlayerId player) {
  const Game& game = context.game;
  MatchState& state = context.state;
  const SideId side = *SideOf(context.game, context.state, player);
  if (side == *SideOf(context.game, context.state, *std::exchange(state.baton, player))) return;
  if (TurnOrderOf(game) == TurnOrder::kBySide &&
      side == *SideOf(context.game, context.state, FirstPlayer(game))) {
    NextRound(context);
  } else {
    ++state.turns;
  }
  state.set_phase = 0;
}

std::string TurnInWords(const RulingContext& context) {
  const MatchState& state = context.state;
  const std::string round = fmt::format("round {}", state.round);
  return state.baton ? fmt::format("the turn of {} in {}", context.Name(*state.baton), round)
                     : round;
}

}  // namespace

TurnOrder TurnOrderOf(const Game& game) {
  return game.rules.sequence == Sequence::kFree ? TurnOrder::kFree : game.rules.set->turns;
}

void StartUnderSet(RulingContext& context) {
  MatchState& state = context.state;
  state.phase = Phase::kTurn;
  state.round = 1;
  ++state.turns;
  for (UnitState& unit : state.units) unit.move.reset();
  if (TurnOrderOf(context.game) != TurnOrder::kFree) state.baton = FirstPlayer(context.game);
  context.ruling.summary = fmt::format("The game starts with {}.", TurnInWords(context));
}

void PassUnderSet(RulingContext& context, std::optional<PlayerId> to) {
  const std::optional<PlayerId> holder = context.state.baton;
  context.ruling.recorded = true;
  if (!holder) {
    context.ruling.summary = "There are no turns to pass in this game.";
    return;
  }
  GiveTurnTo(context, to.value_or(FirstOfSide(
                          context, Opponent(*SideOf(context.game, context.state, *holder)))));
  context.ruling.summary = fmt::format("Play goes on to {}.", TurnInWords(context));
}

void NextUnderSet(RulingContext& context) {
  MatchState& state = context.state;
  const std::vector<std::string>& phases = context.game.rules.set->phases;
  if (TurnOrderOf(context.game) != TurnOrder::kBySide) {
    NextRound(context);
    context.ruling.summary = fmt::format("Play goes on to round {}.", state.round);
  } else if (state.set_phase + 1 < phases.size()) {
    context.ruling.summary =
        fmt::format("Play goes on to the phase {}.", phases[++state.set_phase]);
  } else {
    PassUnderSet(context, std::nullopt);
  }
}

void ScoreRound(RulingContext& context) {
  const std::optional<Tally>& tally = context.game.rules.set->objectives;
  if (!tally || context.game.objectives.empty() || context.state.round == 0) return;
  IdVector<Side, int>& score = context.state.scores.emplace_back(2);
  for (const std::optional<SideId>& holder : context.state.objectives) {
    if (holder) score[*holder] += tally->score;
  }
  context.Note(
      Rule::kObjective,
      fmt::format("Round {} scores {} for {}, and {} for {}.", context.state.round, score.front(),
                  context.Name(SideId{0}), score.back(), context.Name(SideId{1})));
}

void FollowTheMover(RulingContext& context, UnitId unit) {
  const UnitState& mover = context.state.units[unit];
  if (!context.state.baton) return;
  if (TurnOrderOf(context.game) == TurnOrder::kAlternatingUnits && mover.has_moved)
    NextRound(context);
  if (mover.side != *SideOf(context.game, context.state, *context.state.baton))
    GiveTurnTo(context, FirstOfSide(context, *mover.side));
}

bool EveryUnitHasMoved(const MatchState& state) {
  return std::ranges::all_of(
      state.units, [](const UnitState& unit) { return unit.poses.empty() || unit.has_moved; });
}

}  // namespace umpire::play
