#include "record/game/read_sides.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/game/read_outline.h"
#include "record/game/read_rule_set.h"
#include "record/game/vocabulary.h"
#include "record/sets/terms.h"
#include "record/words.h"

namespace umpire::record {
namespace {

using yaml::Fields;
using yaml::Sign;
using yaml::Value;

// A player's `reports_to`, which can be resolved only once every player is known.
struct ReportsToLink {
  PlayerId of;
  Value name;
};

// A side or a player may be just a name.
Fields FieldsOfNameOrMap(const Value& item, Diagnostics& diagnostics,
                         std::initializer_list<std::string_view> keys) {
  return (item.IsText() ? Value(nullptr, diagnostics) : item).Map(keys);
}

Value NameIn(const Value& item, const Fields& fields) {
  return item.IsText() ? item : fields.Required("name", "Blue");
}

void ReadPlayers(const Value& value, const Value& side_name, SideId side, GameParseContext& context,
                 std::vector<ReportsToLink>& superiors) {
  const std::vector<Value> items = value.Items();
  if (items.empty()) {
    context.game.players.Add({.name = context.players.Declare(side_name), .owner = side});
  }
  for (const Value& item : items) {
    const Fields fields =
        FieldsOfNameOrMap(item, context.diagnostics, {"name", "seat", "reports_to"});
    const PlayerId player =
        context.game.players.Add({.name = context.players.Declare(NameIn(item, fields)),
                                  .owner = side,
                                  .seat = fields["seat"].Point()});
    superiors.push_back({player, fields["reports_to"]});
  }
}

// Links are added one at a time, and one that would close a loop is left out.
void ReadSuperior(const ReportsToLink& link, GameParseContext& context) {
  IdVector<Player>& players = context.game.players;
  const std::optional<PlayerId> superior = context.players.Find(link.name);
  if (!superior) return;
  if (players[*superior].owner != players[link.of].owner) {
    link.name.Fault(fmt::format("{} is on the other side. Name a player on the side of {}.",
                                Quoted(players[*superior].name), Quoted(players[link.of].name)));
    return;
  }
  std::string chain = players[link.of].name;
  for (std::optional<PlayerId> above = superior; above; above = players[*above].reports_to) {
    chain += " > " + players[*above].name;
    if (above == link.of) {
      link.name.Fault("the chain of command loops: " + chain + ". One must report to nobody.");
      return;
    }
  }
  players[link.of].reports_to = superior;
}

void SetEdges(std::optional<Edge> first, std::optional<Edge> second, IdVector<Side>& sides) {
  sides.front().edge = first.value_or(second == Edge::kSouth ? Edge::kNorth : Edge::kSouth);
  sides.back().edge = second.value_or(first == Edge::kNorth ? Edge::kSouth : Edge::kNorth);
}

std::optional<PlayerId> ReadFirstPlayer(const Value& value, const GameParseContext& context) {
  const std::optional<PlayerId> first = context.players.Find(value);
  if (!first) return std::nullopt;
  const IdVector<Player>& players = context.game.players;
  if (!std::holds_alternative<SideId>(players[*first].owner) ||
      std::ranges::find(players, first, &Player::reports_to) != players.end()) {
    value.Fault(Quoted(players[*first].name) +
                " cannot have the baton first. Name a player of a side who has no subordinates.");
  }
  return first;
}

}  // namespace

void ReadSides(const Value& value, GameParseContext& context) {
  Game& game = context.game;
  const std::vector<Value> items = value.Items();
  if (!items.empty() && items.size() != 2) {
    value.Fault(
        fmt::format("a game has two sides, and this lists {}. List two, and put any other "
                    "powers under `neutrals`.",
                    items.size()));
  }
  std::vector<ReportsToLink> superiors;
  std::vector<std::optional<Edge>> edges;
  for (const Value& item : items) {
    const Fields fields = FieldsOfNameOrMap(item, context.diagnostics, {"name", "edge", "players"});
    const Value name = NameIn(item, fields);
    const SideId side = game.sides.Add({.name = context.owners.Declare(name)});
    context.sides.Add(game.sides[side].name);
    edges.push_back(fields["edge"].Word(kEdgeWords));
    if (edges.size() == 2 && edges[0] && edges[0] == edges[1]) {
      fields["edge"].Fault(
          fmt::format("both sides have the {} edge. Give each its own.", kEdgeWords[*edges[0]]));
    }
    ReadPlayers(fields["players"], name, side, context, superiors);
  }
  if (edges.size() == 2) SetEdges(edges[0], edges[1], game.sides);
  for (const ReportsToLink& link : superiors) ReadSuperior(link, context);
  if (!items.empty()) return;

  const Game bare = BareGame(game.table.width, game.table.depth);
  game.sides = bare.sides;
  game.players = bare.players;
  for (const Side& side : game.sides) {
    context.sides.Add(side.name);
    context.owners.Add(side.name);
    context.players.Add(side.name);
  }
}

void ReadNeutrals(const Value& value, GameParseContext& context) {
  const std::vector<Value> items = value.Items();
  if (items.size() > 2) {
    value.Fault(fmt::format("a game has two neutrals at most, and this lists {}. Remove some.",
                            items.size()));
  }
  for (const Value& item : items) {
    const Fields fields = item.Map({"name", "sector", "road", "player", "seat"});
    Neutral neutral{.name = context.owners.Declare(fields.Required("name", "Eastmark"))};
    if (fields.OneOf({"sector", "road"}) == "road") {
      neutral.road = context.entries.Find(fields["road"]);
    } else {
      neutral.sector = ReadOutline(fields["sector"]);
    }
    const NeutralId id = context.game.neutrals.Add(std::move(neutral));
    if (fields["player"]) {
      context.game.players.Add({.name = context.players.Declare(fields["player"]),
                                .owner = id,
                                .seat = fields["seat"].Point()});
    } else if (fields["seat"]) {
      fields["seat"].Fault("nobody sits here. Add `player: NAME`, or remove the seat.");
    }
  }
}

void ReadHouseRules(const Value& value, GameParseContext& context) {
  const Fields fields = value.Map(
      {"critical_distance", "deployment_reach", "tolerance", "tidy", "fortify_after",
       "measure_moves", "sequence", "neutral_alignment", "forgotten_baton", "first_player",
       "premeasuring", "set", "set_text", "move", "findings", "advice_only"});
  HouseRules& rules = context.game.rules;
  rules.critical_distance = fields["critical_distance"].Length(Sign::kPositive);
  SetIfGiven(rules.deployment_reach, fields["deployment_reach"].Length(Sign::kPositive));
  SetIfGiven(rules.tolerance, fields["tolerance"].Length(Sign::kNotNegative));
  SetIfGiven(rules.tidy, fields["tidy"].Length(Sign::kNotNegative));
  SetIfGiven(rules.fortify_after, fields["fortify_after"].Whole(0, limit::kRounds));
  SetIfGiven(rules.measure_moves, fields["measure_moves"].Word(kMeasureWords));
  SetIfGiven(rules.sequence, fields["sequence"].Word(kSequenceWords));
  SetIfGiven(rules.neutral_alignment, fields["neutral_alignment"].Word(kAlignmentWords));
  SetIfGiven(rules.forgotten_baton, fields["forgotten_baton"].Word(kForgottenBatonWords));
  rules.first_player = ReadFirstPlayer(fields["first_player"], context);
  SetIfGiven(rules.premeasuring, fields["premeasuring"].Flag());
  ReadRuleSetChoice(fields, context);
  rules.move = ReadMovesByType(fields["move"]);
  ReadTreatments(fields["findings"], rules);
  SetIfGiven(rules.advice_only, fields["advice_only"].Flag());
}

}  // namespace umpire::record
