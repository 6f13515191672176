// Arguments, and Trouble Arguments (S8 to S10).
#include <algorithm>

#include "rules/play/hearing.h"

namespace umpire::play {
namespace {

// Gives how it went, such as "fails on a 2, needing 4 or more".
std::string SettleChance(Hearing& hearing, const action::Chance& chance) {
  std::string how;
  if (chance.succeeds) {
    hearing.ruling.succeeded = chance.succeeds;
  } else {
    const int needed = 2 + static_cast<int>(chance.strength);
    const int face = hearing.UseDie(chance.die, "argument");
    hearing.ruling.succeeded = face >= needed;
    how = needed > 6
              ? ", being absurd"
              : fmt::format(" on a {}, needing {}{}", face, needed, needed < 6 ? " or more" : "");
  }
  return (*hearing.ruling.succeeded ? "succeeds" : "fails") + how;
}

std::string Reveal(Hearing& hearing, const std::vector<UnitId>& units) {
  for (const UnitId unit : units) hearing.state.units[unit].hidden = false;
  return units.empty() ? "" : "; it reveals " + UnitNames(hearing.game, Distinct(units));
}

void CheckRightToArgue(Hearing& hearing, PlayerId player) {
  const MatchState& state = hearing.state;
  if (state.phase != Phase::kArgument) {
    hearing.Fault(Rule::kWrongPhase, "Arguments are made only in the argument phase.");
  } else if (state.baton && state.baton != player) {
    hearing.Fault(Rule::kOutOfTurn, fmt::format("{} may not argue while {} holds the baton.",
                                                hearing.Name(player), hearing.Name(*state.baton)));
  } else if (std::ranges::count(state.argued, player) > 0) {
    hearing.Fault(Rule::kArguedTwice,
                  fmt::format("{} has already argued this round.", hearing.Name(player)));
  }
}

std::string Quoted(const std::string& text) {
  return text.empty() ? "" : fmt::format(" \"{}\"", text);
}

}  // namespace

void Hear(Hearing& hearing, const action::Argue& argue) {
  CheckRightToArgue(hearing, argue.player);
  if (hearing.Refuses("The Argument by " + hearing.Name(argue.player))) return;
  if (hearing.state.phase == Phase::kArgument) hearing.state.argued.push_back(argue.player);
  std::string outcome = SettleChance(hearing, argue.chance);
  if (*hearing.ruling.succeeded) {
    outcome += Reveal(hearing, argue.reveal);
    for (const UnitId unit : argue.remove) RemoveUnit(hearing.state, unit);
    if (!argue.remove.empty()) {
      outcome += "; it removes " + UnitNames(hearing.game, Distinct(argue.remove));
    }
  }
  hearing.ruling.summary = fmt::format("The Argument{} by {} {}.", Quoted(argue.text),
                                       hearing.Name(argue.player), outcome);
}

void Hear(Hearing& hearing, const action::Trouble& trouble) {
  if (hearing.Refuses("The Trouble Argument")) return;
  std::string outcome = SettleChance(hearing, trouble.chance);
  if (!*hearing.ruling.succeeded) outcome += Reveal(hearing, trouble.units);
  hearing.ruling.summary = fmt::format("The Trouble Argument{} {}.", Quoted(trouble.text), outcome);
}

}  // namespace umpire::play
