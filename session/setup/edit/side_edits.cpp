#include "session/setup/edit/side_edits.h"

#include <algorithm>
#include <array>

#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/table_edits.h"

namespace umpire::session {
namespace {

bool IsNumber(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// The edges that no side has, or a side's own.
Edge EdgeOf(const Game& game, Owner owner) {
  if (const SideId* side = std::get_if<SideId>(&owner)) return game.sides[*side].edge;
  std::vector<Edge> free{Edge::kEast, Edge::kWest, Edge::kNorth, Edge::kSouth};
  for (const Side& side : game.sides) std::erase(free, side.edge);
  return free.at(std::get<NeutralId>(owner).index);
}

Outline FlankSector(const Game& game, NeutralId neutral) {
  const Edge edge = EdgeOf(game, neutral);
  const Millimetres depth{std::round(std::min(game.table.width, game.table.depth).value / 5)};
  const auto corner = [&](double along, Millimetres in) {
    return PointAt(game.table, {edge, along, in});
  };
  return {corner(0.35, 0_mm), corner(0.65, 0_mm), corner(0.65, depth), corner(0.35, depth)};
}

void MoveToEdge(Game& game, SideId side, Edge edge) {
  const auto carry = [&](std::optional<TablePoint>& point) {
    if (!point) return;
    EdgePlace place = EdgePlaceOf(game.table, *point);
    if (place.edge != game.sides[side].edge) return;
    place.edge = edge;
    point = PointAt(game.table, place);
  };
  for (const PlayerId player : PlayersOf(game, side)) carry(game.players[player].seat);
  for (EntryPoint& entry : game.entry_points) {
    if (entry.side == side) carry(entry.at);
  }
  game.sides[side].edge = edge;
}

}  // namespace

std::vector<Owner> OwnersOf(const Game& game) {
  std::vector<Owner> owners;
  for (const SideId side : game.sides.Ids()) owners.emplace_back(side);
  for (const NeutralId neutral : game.neutrals.Ids()) owners.emplace_back(neutral);
  return owners;
}

std::vector<std::string> OwnerNames(const Game& game) {
  std::vector<std::string> names = NamesOf(game.sides);
  for (const Neutral& neutral : game.neutrals) names.push_back(neutral.name);
  return names;
}

std::vector<PlayerId> PlayersOf(const Game& game, Owner owner) {
  std::vector<PlayerId> players = game.players.Ids();
  std::erase_if(players, [&](PlayerId id) { return game.players[id].owner != owner; });
  return players;
}

void RenameOwner(Game& game, Owner owner, const std::string& name) {
  const std::string old = NameOf(game, owner);
  for (const PlayerId id : PlayersOf(game, owner)) {
    Player& player = game.players[id];
    if (player.name == old && !IsTaken(name, NamesOf(game.players))) player.name = name;
  }
  for (const UnitId id : UnitsOf(game, owner)) {
    std::string& own = game.units[id].name;
    if (!own.starts_with(old + " ") || !IsNumber(own.substr(old.size() + 1))) continue;
    const std::string renamed = name + own.substr(old.size());
    if (!IsTaken(renamed, NamesOf(game.units))) own = renamed;
  }
  if (const SideId* side = std::get_if<SideId>(&owner)) {
    game.sides[*side].name = name;
  } else {
    game.neutrals[std::get<NeutralId>(owner)].name = name;
  }
}

void SetEdge(Game& game, SideId side, Edge edge) {
  if (game.sides[Opponent(side)].edge == edge) {
    MoveToEdge(game, Opponent(side), game.sides[side].edge);
  }
  MoveToEdge(game, side, edge);
}

TablePoint FreeSeat(const Game& game, Owner owner) {
  // Shares of the edge that are clear of the anchors at its middle and its ends.
  constexpr std::array kShares{0.625, 0.25, 0.85, 0.4, 0.12, 0.74};
  TablePoint best;
  Millimetres most_room{-1};
  for (const double along : kShares) {
    const TablePoint seat = PointAt(game.table, {EdgeOf(game, owner), along, 45_mm});
    Millimetres room{300};  // More than this is no better.
    for (const Player& player : game.players) {
      if (player.seat) room = std::min(room, Distance(seat, *player.seat));
    }
    if (room > most_room) {
      most_room = room;
      best = seat;
    }
  }
  return best;
}

PlayerId AddPlayer(Game& game, Owner owner) {
  return game.players.Add({.name = UniqueName(NameOf(game, owner), NamesOf(game.players)),
                           .owner = owner,
                           .seat = FreeSeat(game, owner)});
}

void RemovePlayer(Game& game, PlayerId player) {
  EraseAt(game.players, player.index);
  for (Player& other : game.players) AdjustIdAfterErase(other.reports_to, player);
  for (Unit& unit : game.units) AdjustIdAfterErase(unit.player, player);
  AdjustIdAfterErase(game.rules.first_player, player);
}

std::vector<PlayerId> PossibleSuperiors(const Game& game, PlayerId player) {
  std::vector<PlayerId> players = PlayersOf(game, game.players[player].owner);
  std::erase_if(players, [&](std::optional<PlayerId> above) {
    while (above && above != player) above = game.players[*above].reports_to;
    return above.has_value();
  });
  return players;
}

void SetSuperior(Game& game, PlayerId player, std::optional<PlayerId> superior) {
  game.players[player].reports_to = superior;
  if (game.rules.first_player == superior) game.rules.first_player.reset();
}

std::vector<PlayerId> BatonPlayers(const Game& game) {
  std::vector<PlayerId> players = game.players.Ids();
  std::erase_if(players, [&](PlayerId id) {
    return !std::holds_alternative<SideId>(game.players[id].owner) ||
           std::ranges::count(game.players, std::optional(id), &Player::reports_to) > 0;
  });
  return players;
}

void SetNeutralCount(Game& game, std::size_t count) {
  while (game.neutrals.size() < count) {
    const char* name = game.neutrals.empty() ? "First neutral" : "Second neutral";
    const NeutralId id = game.neutrals.Add({.name = UniqueName(name, OwnerNames(game))});
    SetRoad(game, id, std::nullopt);
    AddUnit(game, id);
  }
  for (; game.neutrals.size() > count; game.neutrals.pop_back()) {
    const NeutralId last = game.neutrals.Ids().back();
    for (auto units = UnitsOf(game, last); !units.empty(); units.pop_back()) {
      RemoveUnit(game, units.back());
    }
    for (const PlayerId only : PlayersOf(game, last)) RemovePlayer(game, only);
  }
}

void AddRoadFor(Game& game, NeutralId neutral) {
  SetRoad(game, neutral, AddRoad(game, EdgeOf(game, neutral), 0.5));
}

void SetRoad(Game& game, NeutralId neutral, std::optional<EntryId> road) {
  game.neutrals[neutral].road = road;
  game.neutrals[neutral].sector = road ? Outline() : FlankSector(game, neutral);
}

}  // namespace umpire::session
