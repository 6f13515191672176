#include "rules/game/queries/command.h"

#include <algorithm>

namespace umpire {

namespace play {
namespace {

bool HasSubordinates(const Game& game, PlayerId player) {
  return std::ranges::count(game.players, std::optional(player), &Player::reports_to) > 0;
}

// The player himself, if he has no subordinates.
PlayerId BatonPlayerUnder(const Game& game, PlayerId superior) {
  for (const PlayerId player : game.players.Ids()) {
    if (IsOrIsUnder(game, player, superior) && !HasSubordinates(game, player)) return player;
  }
  return superior;
}

}  // namespace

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
