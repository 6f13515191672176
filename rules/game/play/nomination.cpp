// The chain of command and the baton order (S2, S11).
#include "rules/game/play/nomination.h"

#include <algorithm>

#include "rules/game/play/ruling_context.h"

namespace umpire {
namespace play {
namespace {

bool HasSubordinates(const Game& game, PlayerId player) {
  return std::ranges::count(game.players, std::optional(player), &Player::reports_to) > 0;
}

std::vector<PlayerId> BatonPlayers(const Game& game, SideId side) {
  std::vector<PlayerId> players = game.players.Ids();
  std::erase_if(players, [&](PlayerId player) {
    return game.players[player].owner != Owner{side} || HasSubordinates(game, player);
  });
  return players;
}

bool IsOrIsUnder(const Game& game, PlayerId player, PlayerId superior) {
  std::optional<PlayerId> above = player;
  for (std::size_t level = 0; above && level <= game.players.size(); ++level) {
    if (above == superior) return true;
    above = game.players[*above].reports_to;
  }
  return false;
}

// The player himself, if he has no subordinates.
PlayerId BatonPlayerUnder(const Game& game, PlayerId superior) {
  for (const PlayerId player : game.players.Ids()) {
    if (IsOrIsUnder(game, player, superior) && !HasSubordinates(game, player)) return player;
  }
  return superior;
}

// His to hand down: it came to him, and is with him or with someone that he handed it to.
bool IsInHisGift(const RulingContext& context, PlayerId player, UnitId unit) {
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
    if (IsInHisGift(context, by, unit)) left_behind[game.units[unit].formation];
  }
  for (const UnitId unit : game.units.Ids()) {
    const auto group = left_behind.find(game.units[unit].formation);
    if (group != left_behind.end() && std::ranges::count(named, unit) == 0 &&
        context.state.units[unit].status != UnitStatus::kRemoved &&
        IsInHisGift(context, by, unit)) {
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
    if (IsInHisGift(context, nominate.by, unit)) continue;
    context.Fault(Rule::kNotInCommand, fmt::format("{} does not hold {}.", by, context.Name(unit)),
                  unit);
  }
  CheckWholeCommands(context, nominate.by, units);
}

}  // namespace

std::vector<PlayerId> OpeningBatonOrder(const Game& game) {
  std::vector<PlayerId> own = BatonPlayers(game, FirstMover(game));
  const std::vector<PlayerId> other = BatonPlayers(game, Opponent(FirstMover(game)));
  std::rotate(own.begin(), std::ranges::find(own, FirstPlayer(game)), own.end());
  std::vector<PlayerId> order;
  for (std::size_t i = 0, k = 0; i < own.size() || k < other.size();) {
    const bool own_is_next = i < own.size() && i * other.size() <= k * own.size();
    order.push_back(own_is_next ? own[i++] : other[k++]);
  }
  return order;
}

PlayerId FirstBatonPlayer(const Game& game, SideId side) { return BatonPlayers(game, side).at(0); }

PlayerId OpeningCommander(const Game& game, UnitId unit) {
  const std::optional<PlayerId> named = game.units[unit].player;
  if (!named) return FirstBatonPlayer(game, std::get<SideId>(game.units[unit].owner));
  return HasCommandPhase(game) ? *named : BatonPlayerUnder(game, *named);
}

SideId FirstMover(const Game& game) {
  return std::get<SideId>(game.players[FirstPlayer(game)].owner);
}

void CheckCommanders(RulingContext& context) {
  const std::size_t first = BatonPlayers(context.game, {0}).size();
  const std::size_t second = BatonPlayers(context.game, {1}).size();
  if (first == second) return;
  context.Note(
      Rule::kUnequalCommanders,
      fmt::format("{} has {} and {} has {}, so one side takes more Turns.", context.Name(SideId{0}),
                  CountInWords(static_cast<double>(first), "baton player"), context.Name(SideId{1}),
                  second));
}

void Judge(RulingContext& context, const action::Nominate& nominate) {
  const std::vector<UnitId> units = Distinct(nominate.units);
  CheckNomination(context, nominate, units);
  if (context.Refuses("The nomination by " + context.Name(nominate.by))) return;
  for (const UnitId unit : units) context.state.units[unit].commander = nominate.to;
  context.ruling.summary = fmt::format("{} hands {} to {}.", context.Name(nominate.by),
                                       UnitNames(context.game, units), context.Name(nominate.to));
}

}  // namespace play

PlayerId FirstPlayer(const Game& game) {
  const std::optional<PlayerId> named = game.rules.first_player;
  if (named && std::holds_alternative<SideId>(game.players[*named].owner)) {
    return play::BatonPlayerUnder(game, *named);
  }
  return play::FirstBatonPlayer(game, {0});
}

std::optional<PlayerId> NextPlayer(const MatchState& state) {
  if (!state.baton) return std::nullopt;
  const auto place = std::ranges::find(state.baton_order, *state.baton) - state.baton_order.begin();
  return state.baton_order.at((place + 1) % state.baton_order.size());
}

std::optional<SideId> SideOf(const Game& game, const MatchState& state, PlayerId player) {
  const Owner owner = game.players[player].owner;
  if (const auto* side = std::get_if<SideId>(&owner)) return *side;
  return state.neutrals[std::get<NeutralId>(owner)].side;
}

bool HasCommandPhase(const Game& game) {
  const auto is_team = [&](SideId side) {
    return std::ranges::count(game.players, Owner{side}, &Player::owner) > 1;
  };
  return is_team({0}) && is_team({1});
}

}  // namespace umpire
