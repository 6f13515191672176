#include "rules/interpreter/baton.h"

#include <algorithm>

#include "rules/game/queries/command.h"

namespace umpire {
namespace {

constexpr Millimetres kSeatReach{150};

std::optional<Millimetres> DistanceFromSeat(const Game& game, const Player& player,
                                            TablePoint baton) {
  if (player.seat) return Distance(*player.seat, baton);
  const auto* side = std::get_if<SideId>(&player.owner);
  if (side == nullptr || std::ranges::count(game.players, player.owner, &Player::owner) > 1 ||
      NearestEdge(game.table, baton) != game.sides[*side].edge) {
    return std::nullopt;
  }
  return Distance(baton, OntoNearestEdge(game.table, baton));
}

}  // namespace

std::optional<PlayerId> PlayerAtSeat(const Game& game, TablePoint baton) {
  std::optional<PlayerId> nearest;
  Millimetres least = kSeatReach;
  for (const PlayerId player : game.players.Ids()) {
    const auto distance = DistanceFromSeat(game, game.players[player], baton);
    if (distance && *distance < least) {
      least = *distance;
      nearest = player;
    }
  }
  return nearest;
}

bool LacksOnlyAPass(const MatchState& state, const Ruling& ruling) {
  const bool not_his_to_move = std::ranges::any_of(ruling.findings, [](const Finding& finding) {
    return finding.rule == Rule::kOutOfTurn || finding.rule == Rule::kNotInCommand;
  });
  const std::optional<PlayerId> next = NextPlayer(state);
  return not_his_to_move && ruling.unit && next && state.units[*ruling.unit].commander == next;
}

}  // namespace umpire
