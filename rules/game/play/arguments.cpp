#include "rules/game/play/arguments.h"

#include <algorithm>

#include "rules/game/play/casualties.h"

namespace umpire::play {
namespace {

// Gives how it went, such as "fails on a 2, needing 4 or more".
std::string SettleChance(RulingContext& context, const action::Chance& chance) {
  std::string how;
  if (chance.succeeds) {
    context.ruling.succeeded = chance.succeeds;
  } else {
    const int needed = 2 + static_cast<int>(chance.strength);
    const int face = context.UseDie(chance.die, "argument");
    context.ruling.succeeded = face >= needed;
    how = needed > 6
              ? ", being absurd"
              : fmt::format(" on a {}, needing {}{}", face, needed, needed < 6 ? " or more" : "");
  }
  return (*context.ruling.succeeded ? "succeeds" : "fails") + how;
}

std::string Reveal(RulingContext& context, const std::vector<UnitId>& units) {
  for (const UnitId unit : units) context.state.units[unit].hidden = false;
  return units.empty() ? "" : "; it reveals " + UnitNames(context.game, Distinct(units));
}

void CheckRightToArgue(RulingContext& context, PlayerId player) {
  const MatchState& state = context.state;
  if (state.phase != Phase::kArgument) {
    context.Fault(Rule::kWrongPhase, "Arguments are made only in the argument phase.");
  } else if (state.baton && state.baton != player) {
    context.Fault(Rule::kOutOfTurn, fmt::format("{} may not argue while {} holds the baton.",
                                                context.Name(player), context.Name(*state.baton)));
  } else if (std::ranges::count(state.argued, player) > 0) {
    context.Fault(Rule::kArguedTwice,
                  fmt::format("{} has already argued this round.", context.Name(player)));
  }
}

std::string Quoted(const std::string& text) {
  return text.empty() ? "" : fmt::format(" \"{}\"", text);
}

}  // namespace

void Judge(RulingContext& context, const action::Argue& argue) {
  CheckRightToArgue(context, argue.player);
  if (context.SummariseIfIllegal("The Argument by " + context.Name(argue.player))) return;
  if (context.state.phase == Phase::kArgument) context.state.argued.push_back(argue.player);
  context.state.argument_made = true;
  std::string outcome = SettleChance(context, argue.chance);
  if (*context.ruling.succeeded) {
    outcome += Reveal(context, argue.reveal);
    for (const UnitId unit : argue.remove) RemoveUnit(context.state, unit);
    if (!argue.remove.empty()) {
      outcome += "; it removes " + UnitNames(context.game, Distinct(argue.remove));
    }
  }
  context.ruling.summary = fmt::format("The Argument{} by {} {}.", Quoted(argue.text),
                                       context.Name(argue.player), outcome);
}

void Judge(RulingContext& context, const action::Trouble& trouble) {
  if (context.SummariseIfIllegal("The Trouble Argument")) return;
  std::string outcome = SettleChance(context, trouble.chance);
  if (!*context.ruling.succeeded) outcome += Reveal(context, trouble.units);
  context.ruling.summary = fmt::format("The Trouble Argument{} {}.", Quoted(trouble.text), outcome);
}

}  // namespace umpire::play
