#include "record/game/read_march.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/game/vocabulary.h"
#include "record/words.h"
#include "rules/game/march/standard_board.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

using yaml::Fields;
using yaml::Value;

// Letter case tells hexes apart, since a start hex B2 may well lead to a hex b2.
Route ReadRoute(const Value& value, GameParseContext& context) {
  IdVector<Hex>& hexes = context.game.march.hexes;
  const Fields fields = value.Map({"side", "hexes", "to"});
  Route route{.side = context.sides.Required(fields, "side"),
              .to = context.entries.Required(fields, "to")};
  for (const Value& item : fields.Required("hexes", "[B1, b2, b3]").Items()) {
    const std::string name = item.Name().value_or("");
    const std::optional<HexId> known = FindNamed(hexes, name);
    const HexId hex = known ? *known : hexes.Add({.name = name});
    if (std::ranges::find(route.hexes, hex) != route.hexes.end()) {
      item.Fault("this route comes to " + Quoted(name) + " twice. Name each hex once.");
    }
    route.hexes.push_back(hex);
  }
  if (hexes.size() > limit::kOutlineVertices) {
    context.diagnostics.Stop(value.Line(),
                             fmt::format("the board has more than {} hexes, which is the "
                                         "limit. Use fewer.",
                                         limit::kOutlineVertices));
  }
  if (fields["hexes"] && route.hexes.empty()) {
    fields["hexes"].Fault("this route has no hexes. List them, from the start hex.");
  }
  return route;
}

void ReadHazards(const Value& value, const yaml::Names<Hex>& names, IdVector<Hex>& hexes) {
  for (const auto& [key, word] : value.Entries(TidyName)) {
    const std::optional<HexId> hex = names.Find(key);
    if (!word) key.Fault("this hex has no hazard. Write it like `b2: miss_a_turn`.");
    const std::optional<Hazard> hazard = word.Word(kHazardWords);
    if (hex && hazard) hexes[*hex].hazard = *hazard;
  }
}

void ReadHexPlaces(const Value& value, const yaml::Names<Hex>& names, IdVector<Hex>& hexes) {
  constexpr int kFurthest = 1000;
  for (const auto& [key, pair] : value.Entries(TidyName)) {
    const std::optional<HexId> hex = names.Find(key);
    const std::vector<Value> parts = pair.Items();
    if (parts.size() != 2) {
      key.Fault("a hex's place is two whole numbers. Write it like `b2: [0, 1]`.");
      continue;
    }
    const auto q = parts[0].Whole(-kFurthest, kFurthest);
    const auto r = parts[1].Whole(-kFurthest, kFurthest);
    if (!hex || !q || !r) continue;
    const std::optional place = HexPlace{*q, *r};
    if (const auto other = std::ranges::find(hexes, place, &Hex::place); other != hexes.end()) {
      key.Fault(Quoted(other->name) + " already has this place. Give each hex its own.");
    }
    hexes[*hex].place = place;
  }
}

// Returns false if there is no board for the counters to start on.
bool UseStandardBoard(const Fields& march, GameParseContext& context) {
  for (const char* key : {"hexes", "places"}) {
    if (march[key]) march[key].Fault("this needs a board of your own. Add `routes`, or remove it.");
  }
  // The board is fitted to the rest of the game, which must be sound for that.
  if (march["counters"].Items().empty() || context.diagnostics.Count() > 0) return false;
  try {
    context.game.march = StandardBoard(context.game);
    return true;
  } catch (const InputError& error) {
    march["counters"].Fault(error.what());
    return false;
  }
}

std::optional<HexId> ReadStartHex(const Value& value, SideId side, const Game& game) {
  std::vector<HexId> starts;
  const std::string kind = "start hex of " + game.sides[side].name;
  yaml::NameList names(kind);
  for (const Route& route : game.march.routes) {
    if (route.side != side || route.hexes.empty() ||
        std::ranges::find(starts, route.hexes.front()) != starts.end()) {
      continue;
    }
    starts.push_back(route.hexes.front());
    names.Add(game.march.hexes[starts.back()].name);
  }
  const std::optional<std::size_t> place = names.IndexOf(value);
  return place ? std::optional(starts[*place]) : std::nullopt;
}

class CounterReader {
 public:
  CounterReader(GameParseContext& context, bool has_board)
      : reading_(context), has_board_(has_board) {}

  Counter Read(const Value& value) {
    const Fields fields =
        value.Map({"name", "side", "start", "guard", "dummy", "destination", "units"});
    Counter counter{.name = names_.Declare(fields.Required("name", "Blue van"))};
    const std::optional<SideId> side = reading_.sides.Find(fields.Required("side", "NAME"));
    SetIfGiven(counter.side, side);
    const Value start = fields.Required("start", "B1");
    if (side && has_board_) SetIfGiven(counter.start, ReadStartHex(start, *side, reading_.game));
    SetIfGiven(counter.guard, fields["guard"].Flag());
    SetIfGiven(counter.dummy, fields["dummy"].Flag());
    counter.destination = reading_.entries.Find(fields["destination"]);
    const std::vector<Value> units = fields["units"].Items(limit::kUnits);
    for (const Value& item : units) {
      if (const auto unit = ReadMember(item, side, counter.name)) counter.units.push_back(*unit);
    }
    if (counter.dummy && !units.empty()) {
      fields["units"].Fault("a dummy holds no units. Remove them, or remove `dummy`.");
    } else if (value.IsMap() && !counter.dummy && units.empty()) {
      value.Fault(Quoted(counter.name) + " holds nothing. Add its `units`, or `dummy: true`.");
    }
    return counter;
  }

 private:
  std::optional<UnitId> ReadMember(const Value& value, std::optional<SideId> side,
                                   const std::string& counter) {
    const std::optional<UnitId> id = reading_.units.Find(value);
    if (!id) return std::nullopt;
    const Unit& unit = reading_.game.units[*id];
    if (const auto [first, is_new] = holders_.emplace(*id, counter); !is_new) {
      value.Fault(fmt::format("{} is already in {}. Put each unit in one counter.",
                              Quoted(unit.name), Quoted(first->second)));
    } else if (side && unit.owner != Owner(*side)) {
      value.Fault(fmt::format("{} is not on this counter's side. Name units of {}.",
                              Quoted(unit.name), Quoted(reading_.game.sides[*side].name)));
    }
    return id;
  }

  GameParseContext& reading_;
  bool has_board_;
  yaml::NameList names_{"counter"};
  std::map<UnitId, std::string> holders_;
};

}  // namespace

void ReadMarch(const Value& value, GameParseContext& context) {
  const Fields fields = value.Map({"routes", "hexes", "places", "counters"});
  MarchBoard& board = context.game.march;
  for (const Value& item : fields["routes"].Items()) board.routes.Add(ReadRoute(item, context));
  bool has_board = !board.routes.empty();
  if (has_board) {
    const yaml::Names<Hex> names("hex on a route", board.hexes);
    ReadHazards(fields["hexes"], names, board.hexes);
    ReadHexPlaces(fields["places"], names, board.hexes);
  } else {
    has_board = UseStandardBoard(fields, context);
  }
  CounterReader counters(context, has_board);
  for (const Value& item : fields["counters"].Items()) board.counters.Add(counters.Read(item));
}

}  // namespace umpire::record
