#include "record/game/read_units.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/game/vocabulary.h"
#include "record/sets/terms.h"
#include "record/words.h"
#include "rules/table/mount.h"

namespace umpire::record {
namespace {

using yaml::Fields;
using yaml::Sign;
using yaml::Value;

std::optional<BaseMarker> ReadBaseMarker(const Value& marker, const Value& place,
                                         const std::string& unit, MarkerClaims& markers) {
  const TablePoint at = place.Point().value_or(TablePoint{});
  const std::optional<MarkerId> id = markers.Claim(marker, Quoted(unit));
  return id ? std::optional(BaseMarker{*id, {at.x, at.y}}) : std::nullopt;
}

Base ReadBase(const Value& value, const std::string& unit, GameParseContext& context) {
  MarkerClaims& markers = context.markers;
  const Fields fields = value.Map({"size", "diameter", "oval", "marker", "marker_at",
                                   "second_marker", "marker_size", "height", "mount", "tab_error"});
  Base base;
  const std::string_view shape = fields.OneOf({"size", "diameter", "oval"});
  if (shape == "diameter") {
    base.shape = BaseShape::kRound;
    base.frontage = base.depth = fields[shape].Length(Sign::kPositive).value_or(0_mm);
  } else if (const auto size = shape.empty() ? std::nullopt : fields[shape].Size()) {
    base.shape = shape == "oval" ? BaseShape::kOval : BaseShape::kRectangle;
    base.frontage = size->width;
    base.depth = size->depth;
  }
  if (const auto first = ReadBaseMarker(fields["marker"], fields["marker_at"], unit, markers)) {
    base.markers.push_back(*first);
  }
  if (fields["second_marker"]) {
    const Fields more = fields["second_marker"].Map({"marker", "marker_at"});
    const auto second =
        ReadBaseMarker(more.Required("marker", "60"), more["marker_at"], unit, markers);
    if (second) base.markers.push_back(*second);
  }
  base.marker_size = fields["marker_size"].Length(Sign::kPositive);
  if (const auto mount = fields["mount"].Word(kMountWords); mount && !base.markers.empty()) {
    const LocalPoint given = base.markers.front().at;
    MountMarker(base, *mount, base.marker_size.value_or(context.game.marker_size));
    if (fields["marker_at"]) base.markers.front().at = given;
  }
  SetIfGiven(base.height, fields["height"].Length(Sign::kNotNegative));
  base.tab_error = fields["tab_error"].Length(Sign::kNotNegative);
  return base;
}

std::vector<Base> ReadBases(const Fields& fields, const std::string& unit,
                            GameParseContext& context) {
  const std::string_view key = fields.OneOf({"base", "bases"});
  if (key.empty()) return {};
  std::vector<Base> bases;
  for (const Value& item : fields[key].Items(limit::kBases)) {
    bases.push_back(ReadBase(item, unit, context));
  }
  if (bases.empty()) fields[key].Fault("a unit needs a base. Add one, like `{size: [60, 40]}`.");
  return bases;
}

void ReadAllegiance(const Fields& fields, Unit& unit, const GameParseContext& context) {
  const Game& game = context.game;
  const auto owner = context.owners.IndexOf(fields.Required("side", game.sides.front().name));
  unit.player = context.players.Find(fields["player"]);
  if (!owner) return;
  const std::size_t sides = game.sides.size();
  unit.owner = *owner < sides ? Owner(SideId{*owner}) : Owner(NeutralId{*owner - sides});
  if (unit.player && game.players[*unit.player].owner != unit.owner) {
    fields["player"].Fault(fmt::format("{} does not play for {}. Name a player who does.",
                                       Quoted(game.players[*unit.player].name),
                                       Quoted(NameOf(game, unit.owner))));
  }
}

std::optional<PlannedArrival> ReadArrival(const Value& value, const GameParseContext& context) {
  if (!value) return std::nullopt;
  const Fields fields = value.Map({"entry", "round"});
  PlannedArrival arrival{.entry = context.entries.Find(fields["entry"])};
  SetIfGiven(arrival.round, fields["round"].Whole(0, limit::kRounds));
  return arrival;
}

// Types are the players' own words, so a wrong one shows only by being next to a right one.
void FindMisspeltTypes(const UnitTypeMentions& named, const UnitTypeMentions& elsewhere,
                       const char* remedy) {
  std::vector<std::string> known{"infantry", "cavalry", "artillery"};
  for (const auto& [type, place] : elsewhere) known.push_back(type);
  for (const auto& [type, place] : named) {
    if (std::ranges::find(known, type) != known.end()) continue;
    const auto meant = std::ranges::find_if(
        known, [&typed = type](const std::string& other) { return IsOneSlipApart(typed, other); });
    if (meant != known.end()) {
      place.Fault(fmt::format("{} is not known. Did you mean {}? If not, {}.", Quoted(type),
                              Quoted(*meant), remedy));
    }
  }
}

}  // namespace

void ReadUnits(const Value& value, GameParseContext& context) {
  std::map<std::string, std::string> formations;  // Each as it was first spelt.
  for (const Value& item : value.Items(limit::kUnits)) {
    const Fields fields = item.Map({"name", "side", "type", "points", "fighting", "hidden",
                                    "reserve", "range", "charge", "player", "formation", "arrives",
                                    "arrangement", "base", "bases", "move", "control"});
    Unit unit{.name = context.units.Declare(fields.Required("name", "1st Foot"))};
    if (!context.is_army) ReadAllegiance(fields, unit, context);
    if (const auto type = fields["type"].Name()) {
      unit.type = NameKey(*type);
      context.unit_types.emplace(unit.type, fields["type"]);
    }
    SetIfGiven(unit.points, fields["points"].ArmyPoints());
    SetIfGiven(unit.fighting, fields["fighting"].Flag());
    SetIfGiven(unit.hidden, fields["hidden"].Flag());
    SetIfGiven(unit.reserve, fields["reserve"].Flag());
    SetIfGiven(unit.range, fields["range"].Length(Sign::kNotNegative));
    SetIfGiven(unit.charge, fields["charge"].Length(Sign::kNotNegative));
    if (const auto formation = fields["formation"].Name()) {
      unit.formation = formations.emplace(NameKey(*formation), *formation).first->second;
    }
    unit.arrives = ReadArrival(fields["arrives"], context);
    SetIfGiven(unit.arrangement, fields["arrangement"].Word(kArrangementWords));
    unit.bases = ReadBases(fields, unit.name, context);
    unit.move = ReadGameLength(fields["move"]);
    SetIfGiven(unit.control, fields["control"].Whole(0, limit::kControl));
    context.game.units.Add(std::move(unit));
  }
  if (context.going_types.empty()) return;  // Then a type has no effect.
  if (context.going_types.size() > limit::kListItems) {
    context.diagnostics.Stop(
        context.going_types.begin()->second.Line(),
        fmt::format("going: the terrain names more than {} types of unit, which is "
                    "the limit. Use fewer.",
                    limit::kListItems));
  }
  FindMisspeltTypes(context.going_types, context.unit_types, "remove it, since no unit has it");
  FindMisspeltTypes(context.unit_types, context.going_types, "name it in some feature's `going`");
}

}  // namespace umpire::record
