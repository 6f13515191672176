#include "rules/game/play/nomination.h"

#include <algorithm>

namespace umpire {
namespace play {
namespace {

// His to hand down: it came to him, and is with him or with someone that he handed it to.
bool MayHandDown(const RulingContext& context, PlayerId player, UnitId unit) {
  const UnitState& now = context.state.units[unit];
  if (!now.commander) return false;
  if (now.commander == player) return true;
  return std::holds_alternative<SideId>(context.game.units[unit].owner) &&
         IsOrIsUnder(context.game, player, OpeningCommander(context.game, unit)) &&
         IsOrIsUnder(context.game, *now.commander, player);
}

void CheckWholeCommands(RulingContext& context, PlayerId by, const std::vector<UnitId>& named) {
  const Game& game = context.game;
  std::map<std::string, std::vector<UnitId>> left_behind;
  for (const UnitId unit : named) {
    if (MayHandDown(context, by, unit)) left_behind[game.units[unit].formation];
  }
  for (const UnitId unit : game.units.Ids()) {
    const auto group = left_behind.find(game.units[unit].formation);
    if (group != left_behind.end() && std::ranges::count(named, unit) == 0 &&
        context.state.units[unit].status != UnitStatus::kRemoved &&
        MayHandDown(context, by, unit)) {
      group->second.push_back(unit);
    }
  }
  for (const auto& [formation, units] : left_behind) {
    if (units.empty()) continue;
    const std::string whole =
        formation.empty()
            ? fmt::format("The units of {} that are in no formation go together", context.Name(by))
            : formation + " goes whole";
    context
        .Fault(Rule::kSplitCommand, fmt::format("{}: name {} too.", whole, UnitNames(game, units)))
        .units = units;
  }
}

void CheckNomination(RulingContext& context, const action::Nominate& nominate,
                     const std::vector<UnitId>& units) {
  if (context.state.phase != Phase::kCommand) {
    context.Fault(Rule::kWrongPhase, "Units are handed down only in the command phase.");
    return;
  }
  const std::string& by = context.Name(nominate.by);
  if (context.game.players[nominate.to].reports_to != nominate.by) {
    context.Fault(Rule::kNotInCommand,
                  fmt::format("{} does not report directly to {}.", context.Name(nominate.to), by),
                  nominate.to);
  }
  for (const UnitId unit : units) {
    if (MayHandDown(context, nominate.by, unit)) continue;
    context.Fault(Rule::kNotInCommand, fmt::format("{} does not hold {}.", by, context.Name(unit)),
                  unit);
  }
  CheckWholeCommands(context, nominate.by, units);
}

}  // namespace

void CheckCommanders(RulingContext& context) {
  const std::size_t first = BatonPlayers(context.game, {0}).size();
  const std::size_t second = BatonPlayers(context.game, {1}).size();
  if (first == second) return;
  context.Note(
      Rule::kUnequalCommanders,
      fmt::format("{} has {} and {} has {}, so one side takes more Turns.", context.Name(SideId{0}),
                  CountInWords(first, "baton player"), context.Name(SideId{1}), second));
}

void Judge(RulingContext& context, const action::Nominate& nominate) {
  const std::vector<UnitId> units = Distinct(nominate.units);
  CheckNomination(context, nominate, units);
  if (context.SummariseIfIllegal("The nomination by " + context.Name(nominate.by))) return;
  for (const UnitId unit : units) context.state.units[unit].commander = nominate.to;
  context.ruling.summary = fmt::format("{} hands {} to {}.", context.Name(nominate.by),
                                       UnitNames(context.game, units), context.Name(nominate.to));
}

}  // namespace play

}  // namespace umpire
