#include "session/setup/edit/army_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "record/words.h"
#include "rules/game/march/counters.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/march_edits.h"
#include "session/setup/edit/marker_allocation.h"

namespace umpire::session {
namespace {

// A larger unit from a list gets one marker, and its other bases follow that.
constexpr std::size_t kMostBasesToMark = 6;

Base PresetBase(BaseShape shape, double frontage, double depth) {
  return {.shape = shape, .frontage = {frontage}, .depth = {depth}};
}

Unit PlainUnit(std::string name, Owner owner) {
  return {.name = std::move(name), .owner = owner, .bases = {BasePresets().front()}};
}

// Whether these are the units that AddUnit made, with nothing changed.
bool ArePlaceholderUnits(const Game& game, const std::vector<UnitId>& units) {
  int number = 0;
  return std::ranges::all_of(units, [&](UnitId id) {
    Unit unit = game.units[id];
    unit.bases.front().markers.clear();
    return unit == PlainUnit(fmt::format("{} {}", NameOf(game, unit.owner), ++number), unit.owner);
  });
}

// Gives the base the markers that the list asked for, where they are free.
void KeepListedMarkers(Game& game, BaseRef ref, const std::vector<BaseMarker>& listed,
                       std::vector<std::string>& warnings) {
  Unit& unit = game.units[ref.unit];
  Base& base = unit.bases[ref.base];
  for (const BaseMarker& wanted : listed) {
    try {
      MarkerId id{-1};
      RenumberMarker(game, id, wanted.id);
      base.markers.push_back({id, wanted.at == LocalPoint{} ? TabPosition(game, base) : wanted.at});
    } catch (const InputError&) {
      warnings.push_back(fmt::format("Marker {} is not free, so {} has another.", wanted.id.value,
                                     record::Quoted(unit.name)));
    }
  }
}

UnitId AddListedUnit(Game& game, const Unit& listed, std::vector<std::string>& warnings) {
  Unit unit = listed;
  unit.name = UniqueName(listed.name, NamesOf(game.units));
  if (unit.name != listed.name) {
    warnings.push_back(fmt::format("There is already a {}, so this one is {}.",
                                   record::Quoted(listed.name), record::Quoted(unit.name)));
  }
  for (Base& base : unit.bases) base.markers.clear();
  const UnitId id = game.units.Add(std::move(unit));
  for (std::size_t i = 0; i < listed.bases.size(); ++i) {
    KeepListedMarkers(game, {id, i}, listed.bases[i].markers, warnings);
  }
  return id;
}

bool MarkBareBases(Game& game, UnitId unit) {
  const std::vector<Base>& bases = game.units[unit].bases;
  const std::size_t count = bases.size() <= kMostBasesToMark ? bases.size() : 1;
  for (std::size_t i = 0; i < count; ++i) {
    if (bases[i].markers.empty() && !AddMarker(game, {unit, i})) return false;
  }
  return true;
}

// Gives a base that was copied from another the same places for markers, with new numbers.
void AddBaseLike(Game& game, UnitId unit, Base like) {
  const std::vector<BaseMarker> places = std::exchange(like.markers, {});
  Base& base = game.units[unit].bases.emplace_back(std::move(like));
  for (const BaseMarker& place : places) {
    if (const auto id = FindFreeMarker(game, kFirstBaseMarker)) {
      base.markers.push_back({*id, place.at});
    }
  }
}

}  // namespace

std::vector<UnitId> UnitsOf(const Game& game, Owner owner) {
  std::vector<UnitId> units = game.units.Ids();
  std::erase_if(units, [&](UnitId id) { return game.units[id].owner != owner; });
  return units;
}

std::vector<std::string> UnitTypes(const Game& game) {
  std::vector<std::string> types{"infantry", "cavalry", "artillery"};
  const auto add = [&](const std::string& type) {
    if (std::ranges::count(types, type) == 0) types.push_back(type);
  };
  for (const Unit& unit : game.units) add(unit.type);
  for (const Feature& feature : game.terrain) {
    if (!feature.going) continue;
    for (const auto& [type, going] : feature.going->by_type) add(type);
  }
  return types;
}

const std::vector<Base>& BasePresets() {
  using enum BaseShape;
  static const std::vector<Base> kPresets{
      PresetBase(kRectangle, 60, 40), PresetBase(kRectangle, 20, 20),
      PresetBase(kRectangle, 25, 50), PresetBase(kRectangle, 40, 20),
      PresetBase(kRectangle, 40, 30), PresetBase(kRectangle, 40, 40),
      PresetBase(kRectangle, 50, 50), PresetBase(kRectangle, 60, 30),
      PresetBase(kRectangle, 80, 40), PresetBase(kRectangle, 120, 60),
      PresetBase(kRound, 25, 25),     PresetBase(kRound, 32, 32),
      PresetBase(kRound, 40, 40),     PresetBase(kRound, 60, 60),
      PresetBase(kOval, 35, 60),      PresetBase(kOval, 42, 75)};
  return kPresets;
}

std::string DescribeBase(const Base& base) {
  if (base.shape == BaseShape::kRound) return fmt::format("{:g} mm round", base.frontage.value);
  return fmt::format("{:g} × {:g} mm{}", base.frontage.value, base.depth.value,
                     base.shape == BaseShape::kOval ? " oval" : "");
}

UnitId AddUnit(Game& game, Owner owner) {
  const std::string name = NumberedName(NameOf(game, owner), NamesOf(game.units));
  const std::vector<UnitId> others = UnitsOf(game, owner);
  if (others.empty()) {
    const UnitId id = game.units.Add(PlainUnit(name, owner));
    AddMarker(game, {id, 0});
    return id;
  }
  Unit unit = game.units[others.back()];
  unit.name = name;
  const std::vector<Base> bases = std::exchange(unit.bases, {});
  const UnitId id = game.units.Add(std::move(unit));
  for (const Base& base : bases) AddBaseLike(game, id, base);
  return id;
}

void RemoveUnit(Game& game, UnitId unit) {
  const std::optional<CounterId> holder = march::CounterOf(game, unit);
  EraseAt(game.units, unit.index);
  for (Counter& counter : game.march.counters) {
    std::erase(counter.units, unit);
    for (UnitId& member : counter.units) AdjustIdAfterErase(member, unit);
  }
  if (holder && game.march.counters[*holder].units.empty()) RemoveCounter(game, *holder);
}

void SetBaseCount(Game& game, UnitId unit, std::size_t count) {
  std::vector<Base>& bases = game.units[unit].bases;
  if (count < bases.size()) bases.resize(std::max<std::size_t>(count, 1));
  while (bases.size() < count) AddBaseLike(game, unit, bases.back());
}

std::vector<std::string> AddArmyList(Game& game, Owner owner, record::ArmyList list) {
  std::vector<UnitId> old = UnitsOf(game, owner);
  if (!ArePlaceholderUnits(game, old)) old.clear();
  for (; !old.empty(); old.pop_back()) RemoveUnit(game, old.back());

  // Markers that the list names are claimed first, so that none is given away to another unit.
  std::vector<UnitId> added;
  for (Unit& unit : list.units) {
    unit.owner = owner;
    added.push_back(AddListedUnit(game, unit, list.warnings));
  }
  if (!std::ranges::all_of(added, [&](UnitId unit) { return MarkBareBases(game, unit); })) {
    list.warnings.emplace_back("The markers ran out. Units that have none are placed by hand.");
  }
  return std::move(list.warnings);
}

}  // namespace umpire::session
