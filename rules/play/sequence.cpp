// Rounds, phases and the baton (S1 to S4, S8, S12).
#include <algorithm>

#include "rules/march/counters.h"
#include "rules/play/hearing.h"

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
  for (UnitState& unit : state.units) {
    unit.segment_start.clear();
    unit.has_moved = false;
    unit.move.reset();
    unit.previous.reset();
  }
}

void OpenRound(Hearing& hearing) {
  MatchState& state = hearing.state;
  ++state.round;
  OpenPhase(state, HasCommandPhase(hearing.game) ? Phase::kCommand : Phase::kUncontested);
  for (UnitState& unit : state.units) {
    unit.exposure = {};
    unit.tidied = {};
  }
  if (state.neutral_entry_round == state.round && !state.alignment_rolled) {
    hearing.Note(Rule::kNeutralAlignmentDue, AlignmentDueInWords(hearing.game));
  }
  if (march::AnyOnTheRoad(state)) {
    hearing.Note(Rule::kMarchDue, std::string(march::kMarchDueText));
  }
}

void OpenNextPhase(Hearing& hearing) {
  if (hearing.state.phase == Phase::kArgument) {
    OpenRound(hearing);
  } else {
    OpenPhase(hearing.state, static_cast<Phase>(static_cast<int>(hearing.state.phase) + 1));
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
bool RefusesInSetup(Hearing& hearing) {
  if (hearing.state.phase != Phase::kSetup) return false;
  hearing.Fault(Rule::kWrongPhase, "The game has not started yet.");
  hearing.ruling.summary = "Nothing changes.";
  return true;
}

}  // namespace

void LeaveCommandPhase(Hearing& hearing) {
  if (hearing.state.phase == Phase::kCommand) OpenNextPhase(hearing);
}

void Hear(Hearing& hearing, const action::Start& start) {
  MatchState& state = hearing.state;
  if (state.phase != Phase::kSetup) {
    hearing.Fault(Rule::kWrongPhase, "The game has already started.");
    hearing.ruling.summary = "Nothing changes.";
    return;
  }
  if (!state.counters.empty() && !state.contact) {
    hearing.Fault(Rule::kNoContact,
                  "The battle cannot start until real counters of both sides have arrived: march "
                  "on, or overrule this.");
  }
  if (hearing.Refuses("The start")) return;
  std::string neutrals;
  if (NeutralsUseDice(hearing.game) && !state.neutral_entry_round) {
    state.neutral_entry_round = RollNeutralEntry(hearing, start.neutral_die);
    neutrals = fmt::format("; the neutrals enter in round {}", *state.neutral_entry_round);
  }
  std::string holder;
  if (hearing.game.rules.sequence == Sequence::kBaton) {
    state.baton = FirstPlayer(hearing.game);
    holder = fmt::format(", and {} has the baton", hearing.Name(*state.baton));
  }
  OpenRound(hearing);
  hearing.ruling.summary =
      fmt::format("The game starts with {}{}{}.", PhaseInWords(state), holder, neutrals);
}

void Hear(Hearing& hearing, const action::Pass& pass) {
  MatchState& state = hearing.state;
  if (RefusesInSetup(hearing)) return;
  if (!state.baton) {
    LeaveCommandPhase(hearing);
    hearing.ruling.summary = "There is no baton to pass in this game.";
    return;
  }
  const PlayerId from = *state.baton;
  const PlayerId next = *NextPlayer(state);
  const PlayerId to = pass.to.value_or(next);
  if (to != next) {
    hearing.Fault(Rule::kBatonOrder,
                  fmt::format("The baton goes from {} to {}, not to {}.", hearing.Name(from),
                              hearing.Name(next), hearing.Name(to)),
                  next);
  }
  if (hearing.Refuses("The pass by " + hearing.Name(from))) return;
  LeaveCommandPhase(hearing);
  const bool closes = ClosesTurn(state);
  state.baton = std::ranges::count(state.baton_order, to) > 0 ? to : next;
  std::string sequel;
  if (closes) {
    OpenNextPhase(hearing);
    sequel = ", who opens " + PhaseInWords(state);
  } else {
    EndTurn(state);
    if (state.move_cap) sequel = ", who may move " + CountInWords(*state.move_cap, "unit");
  }
  hearing.ruling.summary = fmt::format("{} passes the baton to {}{}.", hearing.Name(from),
                                       hearing.Name(*state.baton), sequel);
  KeepPromises(hearing);
}

void Hear(Hearing& hearing, const action::Next& /*next*/) {
  if (RefusesInSetup(hearing) || hearing.Refuses("Closing the phase")) return;
  OpenNextPhase(hearing);
  hearing.ruling.summary = fmt::format("Play goes on to {}.", PhaseInWords(hearing.state));
}

void Hear(Hearing& hearing, const action::End& /*end*/) {
  if (hearing.Refuses("The end")) return;
  OpenPhase(hearing.state, Phase::kEnded);
  hearing.ruling.summary = fmt::format("The game ends in round {}.", hearing.state.round);
}

}  // namespace umpire::play
