#include "rules/game/play/sequence.h"

#include <algorithm>

#include "rules/game/march/counters.h"
#include "rules/game/play/neutrals.h"

namespace umpire::play {
namespace {

void EndTurn(MatchState& state) {
  ++state.turns;
  state.moved_this_turn.clear();
}

void OpenPhase(MatchState& state, Phase phase) {
  EndTurn(state);
  state.phase = phase;
  state.move_cap.reset();
  state.argued.clear();
  state.passed.clear();
  state.argument_made = false;
  for (UnitState& unit : state.units) {
    unit.segment_start.clear();
    unit.has_moved = false;
    unit.move.reset();
    unit.previous.reset();
  }
}

void OpenRound(RulingContext& context) {
  MatchState& state = context.state;
  ++state.round;
  OpenPhase(state, HasCommandPhase(context.game) ? Phase::kCommand : Phase::kUncontested);
  for (UnitState& unit : state.units) {
    unit.exposure = {};
    unit.tidied = {};
  }
  if (state.neutral_entry_round == state.round && !state.alignment_rolled) {
    context.Note(Rule::kNeutralAlignmentDue, AlignmentDueInWords(context.game));
  }
  if (march::AnyOnTheRoad(state)) {
    context.Note(Rule::kMarchDue, std::string(march::kMarchDueText));
  }
}

void OpenNextPhase(RulingContext& context) {
  if (context.state.phase == Phase::kArgument) {
    OpenRound(context);
  } else {
    OpenPhase(context.state, static_cast<Phase>(static_cast<int>(context.state.phase) + 1));
  }
}

// "the contested segment of round 2".
std::string PhaseInWords(const MatchState& state) {
  return fmt::format("the {} {} of round {}", NameOf(state.phase),
                     IsMovement(state.phase) ? "segment" : "phase", state.round);
}

// Gives whether the pass closes the phase.
bool ClosesTurn(MatchState& state) {
  if (state.phase == Phase::kArgument) {
    state.passed.push_back(*state.baton);
    return std::ranges::all_of(state.baton_order, [&](PlayerId player) {
      return std::ranges::count(state.passed, player) > 0;
    });
  }
  const int moved = static_cast<int>(state.moved_this_turn.size());
  if (moved > 0) state.move_cap = std::min(moved, state.move_cap.value_or(moved));
  return moved == 0;
}

// There is no phase to act in, so not even an overrule can give the action an effect.
bool RefusesInSetup(RulingContext& context) {
  if (context.state.phase != Phase::kSetup) return false;
  context.Fault(Rule::kWrongPhase, "The game has not started yet.");
  context.ruling.summary = "Nothing changes.";
  return true;
}

}  // namespace

void LeaveCommandPhase(RulingContext& context) {
  if (context.state.phase == Phase::kCommand) OpenNextPhase(context);
}

void Judge(RulingContext& context, const action::Start& start) {
  MatchState& state = context.state;
  if (state.phase != Phase::kSetup) {
    context.Fault(Rule::kWrongPhase, "The game has already started.");
    context.ruling.summary = "Nothing changes.";
    return;
  }
  if (!state.counters.empty() && !state.contact) {
    context.Fault(Rule::kNoContact,
                  "The battle cannot start until real counters of both sides have arrived: march "
                  "on, or overrule this.");
  }
  if (context.SummariseIfIllegal("The start")) return;
  std::string neutrals;
  if (NeutralsUseDice(context.game) && !state.neutral_entry_round) {
    state.neutral_entry_round = RollNeutralEntry(context, start.neutral_die);
    neutrals = fmt::format("; the neutrals enter in round {}", *state.neutral_entry_round);
  }
  std::string holder;
  if (context.game.rules.sequence == Sequence::kBaton) {
    state.baton = FirstPlayer(context.game);
    holder = fmt::format(", and {} has the baton", context.Name(*state.baton));
  }
  OpenRound(context);
  context.ruling.summary =
      fmt::format("The game starts with {}{}{}.", PhaseInWords(state), holder, neutrals);
}

void Judge(RulingContext& context, const action::Pass& pass) {
  MatchState& state = context.state;
  if (RefusesInSetup(context)) return;
  if (!state.baton) {
    LeaveCommandPhase(context);
    context.ruling.summary = "There is no baton to pass in this game.";
    context.ruling.recorded = true;
    return;
  }
  const PlayerId from = *state.baton;
  const PlayerId next = *NextPlayer(state);
  const PlayerId to = pass.to.value_or(next);
  if (to != next) {
    context.Fault(Rule::kBatonOrder,
                  fmt::format("The baton goes from {} to {}, not to {}.", context.Name(from),
                              context.Name(next), context.Name(to)),
                  next);
  }
  if (context.SummariseIfIllegal("The pass by " + context.Name(from))) return;
  LeaveCommandPhase(context);
  const bool closes = ClosesTurn(state);
  if (closes && IsMovement(state.phase)) {
    context.Note(Rule::kPassEndsSegment, fmt::format("{} moved no unit, so this pass ends {}.",
                                                     context.Name(from), PhaseInWords(state)));
  }
  state.baton = std::ranges::count(state.baton_order, to) > 0 ? to : next;
  std::string sequel;
  if (closes) {
    OpenNextPhase(context);
    sequel = ", who opens " + PhaseInWords(state);
  } else {
    EndTurn(state);
    if (state.move_cap) sequel = ", who may move " + CountInWords(*state.move_cap, "unit");
  }
  context.ruling.summary = fmt::format("{} passes the baton to {}{}.", context.Name(from),
                                       context.Name(*state.baton), sequel);
  JoinWaitingNeutrals(context);
}

void Judge(RulingContext& context, const action::Next& /*next*/) {
  if (RefusesInSetup(context) || context.SummariseIfIllegal("Closing the phase")) return;
  OpenNextPhase(context);
  context.ruling.summary = fmt::format("Play goes on to {}.", PhaseInWords(context.state));
}

void Judge(RulingContext& context, const action::End& end) {
  if (context.SummariseIfIllegal("The end")) return;
  OpenPhase(context.state, Phase::kEnded);
  std::string result = end.drawn ? ", drawn" : "";
  if (end.winner) result = fmt::format(", and {} wins", context.Name(*end.winner));
  context.ruling.summary = fmt::format("The game ends in round {}{}.", context.state.round, result);
}

}  // namespace umpire::play
