#include "record/game/read_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/game/read_outline.h"
#include "record/game/vocabulary.h"
#include "record/words.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::record {
namespace {

using yaml::Fields;
using yaml::Sign;
using yaml::Value;

Anchor ReadAnchor(const Value& value, MarkerClaims& markers) {
  const Fields fields = value.Map({"marker", "at", "size", "facing"});
  Anchor anchor;
  SetIfGiven(anchor.marker, markers.Claim(fields.Required("marker", "0"), "an anchor"));
  SetIfGiven(anchor.pose.at, fields.Required("at", "[40, 40]").Point());
  SetIfGiven(anchor.pose.facing, fields["facing"].Facing());
  SetIfGiven(anchor.size, fields["size"].Length(Sign::kPositive));
  return anchor;
}

std::optional<TablePoint> ReadPlaceOnEdge(const Value& value, const GameParseContext& context) {
  // Enough for 1829 mm on a table of 6 ft.
  constexpr Millimetres kRounding{2};
  const std::optional<TablePoint> typed = value.Point();
  if (!typed || !context.table_is_sound) return typed;
  const Table& table = context.game.table;
  const TablePoint at = OntoNearestEdge(table, *typed);
  if (Distance(at, *typed) > kRounding) {
    value.Fault(
        fmt::format("an entry point must be on an edge of the table. The nearest place is {}.",
                    FormatPoint(at, context.game.display)));
  } else if ((at.x == 0_mm || at.x == table.width) && (at.y == 0_mm || at.y == table.depth)) {
    value.Fault("an entry point at a corner is on two edges. Move it along one of them.");
  }
  return at;
}

std::optional<GoingTable> ReadGoing(const Value& value, UnitTypeMentions& types) {
  if (!value) return std::nullopt;
  GoingTable table;
  if (!value.IsMap()) {
    SetIfGiven(table.others, value.Word(kGoingWords));
    return table;
  }
  for (const auto& [key, word] : value.Entries(NameKey)) {
    const std::string type = NameKey(key.Name().value_or(""));
    if (!word) key.Fault(Quoted(type) + " has no going. Write it like `cavalry: difficult`.");
    const Going going = word.Word(kGoingWords).value_or(Going::kGood);
    if (type == kOtherTypes) {
      table.others = going;
    } else {
      table.by_type[type] = going;
      types.emplace(type, key);
    }
  }
  return table;
}

}  // namespace

void ReadTable(const Value& value, GameParseContext& context) {
  constexpr Millimetres kSmallest{100};
  const Fields fields = value.Map({"size", "anchors", "anchor_error", "parking"});
  Table& table = context.game.table;
  if (const auto size = value ? fields.Required("size", "6x4 ft").Size() : std::nullopt) {
    table.width = size->width;
    table.depth = size->depth;
    context.table_is_sound = std::min(table.width, table.depth) >= kSmallest;
    if (!context.table_is_sound) {
      fields["size"].Fault(fmt::format(
          "{:g} by {:g} mm is too small for a table. A bare number is in millimetres: add the "
          "unit, like 6x4 ft.",
          table.width.value, table.depth.value));
    }
  }
  for (const Value& item : fields["anchors"].Items()) {
    table.anchors.push_back(ReadAnchor(item, context.markers));
  }
  if (table.anchors.empty()) context.markers.ClaimKitAnchors(table);
  SetIfGiven(table.anchor_error, fields["anchor_error"].Length(Sign::kNotNegative));
  for (const Value& item : fields["parking"].Items()) table.parking.push_back(ReadOutline(item));
}

void ReadEntryPoints(const Value& value, GameParseContext& context) {
  for (const Value& item : value.Items()) {
    const Fields fields = item.Map({"name", "at", "marker", "side"});
    EntryPoint entry{.name = context.entries.Declare(fields.Required("name", "South road"))};
    entry.at = ReadPlaceOnEdge(fields["at"], context);
    entry.marker = context.markers.Claim(fields["marker"], Quoted(entry.name));
    entry.side = context.sides.Find(fields["side"]);
    if (item.IsMap() && !fields["at"] && !fields["marker"]) {
      item.Fault(Quoted(entry.name) +
                 " has no place. Add `at: [x, y]`, or the `marker` of its card.");
    }
    context.game.entry_points.Add(std::move(entry));
  }
}

void ReadTerrain(const Value& value, GameParseContext& context) {
  yaml::NameList names("feature");
  for (const Value& item : value.Items(limit::kFeatures)) {
    const Fields fields =
        item.Map({"name", "outline", "line", "going", "blocks_sight", "barrier", "height", "kind"});
    const std::optional<TerrainKind> kind = fields["kind"].Word(kTerrainWords);
    Feature feature = kind ? FeatureOfKind(*kind) : Feature();
    feature.name = names.Declare(fields.Required("name", "Elm wood"));
    feature.is_line = fields.OneOf({"outline", "line"}) == "line";
    feature.points = feature.is_line ? ReadLine(fields["line"]) : ReadOutline(fields["outline"]);
    if (fields["going"]) feature.going = ReadGoing(fields["going"], context.going_types);
    SetIfGiven(feature.blocks_sight, fields["blocks_sight"].Flag());
    SetIfGiven(feature.barrier, fields["barrier"].Flag());
    SetIfGiven(feature.height, fields["height"].Length(Sign::kNotNegative));
    context.game.terrain.Add(std::move(feature));
  }
}

}  // namespace umpire::record
