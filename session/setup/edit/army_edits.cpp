#include "session/setup/edit/army_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "record/lists/typed_unit.h"
#include "record/words.h"
#include "rules/game/march/counters.h"
#include "rules/table/mount.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/march_edits.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::session {
namespace {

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
    Base& base = unit.bases.front();
    base = {.shape = base.shape, .frontage = base.frontage, .depth = base.depth};
    return unit == PlainUnit(fmt::format("{} {}", NameOf(game, unit.owner), ++number), unit.owner);
  });
}

// Runs `add` with the placeholders out of its way.
void InPlaceOfPlaceholders(Game& game, Owner owner, const std::function<void()>& add) {
  std::vector<UnitId> own = UnitsOf(game, owner);
  if (!ArePlaceholderUnits(game, own)) own.clear();
  for (; !own.empty(); own.pop_back()) RemoveUnit(game, own.back());
  std::vector<UnitId> others;
  for (const Owner other : OwnersOf(game)) {
    const std::vector<UnitId> units = UnitsOf(game, other);
    if (ArePlaceholderUnits(game, units)) others.insert(others.end(), units.begin(), units.end());
  }
  std::erase_if(others, [&](UnitId id) { return game.units[id].bases.front().markers.empty(); });
  for (const UnitId id : others) game.units[id].bases.front().markers.clear();
  add();
  for (const UnitId id : others) AddMarker(game, {id, 0});
}

bool IsFreeMarker(Game& game, const std::string& family, MarkerId wanted) {
  if (!family.empty() && wanted < kFirstBaseMarker) return false;
  if (!AdmitMarker(game, family.empty() ? game.marker_family : family, wanted)) return false;
  try {
    MarkerId trial{-1};
    RenumberMarker(game, trial, wanted);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// Gives each marker the number that the list has for it, and a spare to each that cannot have it.
// The spares come last, so that none takes a number that a later unit has printed.
void NumberListedMarkers(Game& game, const record::ArmyList& list, Muster& muster) {
  std::vector<std::pair<BaseRef, BaseMarker>> clashing;
  for (std::size_t i = 0; i < list.units.size(); ++i) {
    for (std::size_t base = 0; base < list.units[i].bases.size(); ++base) {
      for (const BaseMarker& marker : list.units[i].bases[base].markers) {
        if (IsFreeMarker(game, list.printed_in, marker.id)) {
          game.units[muster.units[i]].bases[base].markers.push_back(marker);
          if (!list.printed_in.empty()) muster.kept.insert(marker.id);
        } else {
          clashing.emplace_back(BaseRef{muster.units[i], base}, marker);
        }
      }
    }
  }
  for (const auto& [ref, marker] : clashing) {
    const std::optional<MarkerId> spare = FindFreeMarker(game, kFirstBaseMarker);
    if (!spare) continue;
    game.units[ref.unit].bases[ref.base].markers.push_back({*spare, marker.at});
    if (!list.printed_in.empty()) muster.spares.insert(*spare);
    muster.warnings.push_back(fmt::format("Marker {} is not free, so {} has {} in this game.",
                                          marker.id.value,
                                          record::Quoted(game.units[ref.unit].name), spare->value));
  }
}

UnitId AddUnmarkedUnit(Game& game, Unit unit, std::vector<std::string>& warnings) {
  const std::string wanted = unit.name;
  unit.name = UniqueName(wanted, NamesOf(game.units));
  if (unit.name != wanted) {
    warnings.push_back(fmt::format("There is already a {}, so this one is {}.",
                                   record::Quoted(wanted), record::Quoted(unit.name)));
  }
  for (Base& base : unit.bases) base.markers.clear();
  return game.units.Add(std::move(unit));
}

bool HasMarker(const Unit& unit) {
  return std::ranges::any_of(unit.bases, [](const Base& base) { return !base.markers.empty(); });
}

// Like the owner's last, with no markers; or a plain one.
Unit NextUnit(const Game& game, Owner owner) {
  const std::vector<UnitId> others = UnitsOf(game, owner);
  Unit unit = others.empty() ? PlainUnit("", owner) : game.units[others.back()];
  unit.name = NumberedName(NameOf(game, owner), NamesOf(game.units));
  for (Base& base : unit.bases) {
    base.markers.clear();
    base.marker_size.reset();
    base.tab_error.reset();
  }
  for (Base& base : unit.bases | std::views::drop(1)) base.mount.reset();
  return unit;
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
  const UnitId id = game.units.Add(NextUnit(game, owner));
  AddMarker(game, {id, 0});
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
  const Base& last = bases.back();
  bases.resize(std::max(count, bases.size()),
               Base{.shape = last.shape, .frontage = last.frontage, .depth = last.depth});
}

void AddTypedUnit(Game& game, Owner owner, std::string_view line) {
  const Mount mount = UsualMount(game);
  InPlaceOfPlaceholders(game, owner, [&] {
    Unit like = NextUnit(game, owner);
    like.type = Unit().type;
    Unit unit = record::ParseTypedUnit(line, like);
    unit.name = CheckedName(unit.name, "", NamesOf(game.units));
    const UnitId id = game.units.Add(std::move(unit));
    if (AddMarker(game, {id, 0}))
      MountMarker(game.units[id].bases.front(), mount, game.marker_size);
  });
}

void AddSeenUnit(Game& game, Owner owner, MarkerId marker, const std::set<MarkerId>& in_view) {
  if (!IsFreeMarker(game, "", marker)) return;
  std::vector<UnitId> unseen = UnitsOf(game, owner);
  if (!ArePlaceholderUnits(game, unseen)) unseen.clear();
  std::erase_if(unseen, [&](UnitId id) {
    return std::ranges::any_of(game.units[id].bases.front().markers,
                               [&](BaseMarker own) { return in_view.contains(own.id); });
  });
  Unit unit = NextUnit(game, owner);
  for (; !unseen.empty(); unseen.pop_back()) RemoveUnit(game, unseen.back());
  unit.name = UniqueName(fmt::format("Unit {}", marker.value), NamesOf(game.units));
  AddMarker(game, {game.units.Add(std::move(unit)), 0}, marker);
}

Muster AddArmyList(Game& game, Owner owner, record::ArmyList list, MarkerId first) {
  Muster muster{.warnings = std::move(list.warnings)};
  const Mount mount = UsualMount(game);
  InPlaceOfPlaceholders(game, owner, [&] {
    for (Unit& unit : list.units) {
      unit.owner = owner;
      for (Base& base : unit.bases) {
        if (!list.printed_in.empty() || base.markers.empty()) continue;
        MountMarker(base, mount, game.marker_size);
      }
      muster.units.push_back(AddUnmarkedUnit(game, unit, muster.warnings));
    }
    NumberListedMarkers(game, list, muster);
    for (const UnitId unit : muster.units) {
      if (HasMarker(game.units[unit]) || !list.printed_in.empty()) continue;
      if (AddMarker(game, {unit, 0}, first)) {
        MountMarker(game.units[unit].bases.front(), mount, game.marker_size);
        continue;
      }
      muster.warnings.emplace_back("The markers ran out. Units that have none are placed by hand.");
      break;
    }
  });
  game.tab_error = TabErrorOfMounts(game).value_or(game.tab_error);
  return muster;
}

}  // namespace umpire::session
