#include "session/setup/edit/marker_allocation.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "record/game_file.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::session {
namespace {

struct MarkerUse {
  std::string holder;
  Millimetres size;
  LocalPoint place;
};

std::map<MarkerId, MarkerUse> MarkerUses(const Game& game) {
  std::map<MarkerId, MarkerUse> uses;
  for (const Anchor& anchor : AnchorsOf(game.table)) {
    uses[anchor.marker] = {"an anchor", anchor.size};
  }
  if (game.tokens.baton) uses[*game.tokens.baton] = {"the baton", game.tokens.size};
  for (const ImpactToken& token : game.tokens.impacts) {
    uses[token.marker] = {"an impact token", game.tokens.size};
  }
  for (const EntryPoint& entry : game.entry_points) {
    if (entry.marker) uses[*entry.marker] = {record::Quoted(entry.name), game.tokens.size};
  }
  for (const Unit& unit : game.units) {
    for (const Base& base : unit.bases) {
      for (const BaseMarker& marker : base.markers) {
        uses[marker.id] = {record::Quoted(unit.name), base.marker_size.value_or(game.marker_size),
                           marker.at};
      }
    }
  }
  return uses;
}

int FamilyCount(const Game& game) {
  return record::MarkersInFamily(game.marker_family).value_or(0);
}

bool EnlargeFamily(Game& game) {
  std::string largest = game.marker_family.substr(0, game.marker_family.rfind('_')) + "_1000";
  if (largest == game.marker_family || !record::MarkersInFamily(largest)) return false;
  game.marker_family = std::move(largest);
  return true;
}

LocalPoint InFront(LocalPoint behind) { return {behind.right, -behind.forward}; }

void MoveTabs(Base& base, LocalPoint from, LocalPoint to) {
  for (BaseMarker& marker : base.markers) {
    if (marker.at == from) {
      marker.at = to;
    } else if (marker.at == InFront(from)) {
      marker.at = InFront(to);
    }
  }
}

LocalPoint TabBehind(const Base& base, Millimetres usual_size) {
  // Half the black square, and one of the six cells across the coarsest family.
  const Millimetres reach{std::ceil(base.marker_size.value_or(usual_size).value * 2 / 3)};
  return {0_mm, -(base.depth / 2 + reach)};
}

}  // namespace

std::optional<MarkerId> FindFreeMarker(Game& game, MarkerId from) {
  const std::map<MarkerId, MarkerUse> uses = MarkerUses(game);
  do {
    const int count = FamilyCount(game);
    for (int step = 0; step < count; ++step) {
      const MarkerId marker{(from.value + step) % count};
      if (!uses.contains(marker)) return marker;
    }
  } while (EnlargeFamily(game));
  return std::nullopt;
}

void RenumberMarker(const Game& game, MarkerId& marker, MarkerId wanted) {
  if (wanted == marker) return;
  if (wanted.value < 0 || wanted.value >= FamilyCount(game)) {
    throw InputError(fmt::format("Give a marker from 0 to {}.", FamilyCount(game) - 1));
  }
  const std::map<MarkerId, MarkerUse> uses = MarkerUses(game);
  if (const auto use = uses.find(wanted); use != uses.end()) {
    throw InputError(
        fmt::format("Marker {} is already on {}. Give another.", wanted.value, use->second.holder));
  }
  marker = wanted;
}

LocalPoint TabPosition(const Game& game, const Base& base) {
  return TabBehind(base, game.marker_size);
}

bool AddMarker(Game& game, BaseRef base) {
  const std::optional<MarkerId> marker = FindFreeMarker(game, kFirstBaseMarker);
  if (!marker) return false;
  Base& marked = game.units[base.unit].bases.at(base.base);
  const LocalPoint tab = TabPosition(game, marked);
  const bool has_one_behind = !marked.markers.empty() && marked.markers.front().at.forward < 0_mm;
  marked.markers.push_back({*marker, has_one_behind ? InFront(tab) : tab});
  return true;
}

MarkerLayout MarkerLayoutOf(const Game& game, const Base& base) {
  using enum MarkerLayout;
  if (base.markers.empty()) return kNone;
  const bool has_one = base.markers.size() == 1;
  const LocalPoint first = base.markers.front().at;
  if (first == TabPosition(game, base)) return has_one ? kTabBehind : kTabsAtBothEnds;
  return has_one && first == LocalPoint{} ? kOnBase : kCustom;
}

void SetMarkerLayout(Game& game, BaseRef base, MarkerLayout layout) {
  using enum MarkerLayout;
  Base& marked = game.units[base.unit].bases.at(base.base);
  if (layout == kNone) return marked.markers.clear();
  if (layout == kCustom || (marked.markers.empty() && !AddMarker(game, base))) return;
  marked.markers.resize(1);
  marked.markers.front().at = layout == kOnBase ? LocalPoint{} : TabPosition(game, marked);
  if (layout == kTabsAtBothEnds) AddMarker(game, base);
}

void AddImpactToken(Game& game) {
  const std::optional<MarkerId> marker = FindFreeMarker(game, kFirstTokenMarker);
  std::vector<ImpactToken>& tokens = game.tokens.impacts;
  if (marker) tokens.push_back({*marker, SideId{tokens.size() % 2}, 60_mm});
}

std::size_t CountMarkedBases(const Game& game) {
  std::size_t marked = 0;
  for (const Unit& unit : game.units) {
    for (const Base& base : unit.bases) marked += base.markers.empty() ? 0 : 1;
  }
  return marked;
}

void ResizeBase(const Game& game, Base& base, const Base& like) {
  const LocalPoint before = TabPosition(game, base);
  base.shape = like.shape;
  base.frontage = like.frontage;
  base.depth = like.depth;
  MoveTabs(base, before, TabPosition(game, base));
}

void SetMarkerSize(Game& game, Millimetres size) {
  for (Unit& unit : game.units) {
    for (Base& base : unit.bases) MoveTabs(base, TabPosition(game, base), TabBehind(base, size));
  }
  game.marker_size = size;
}

bool PrintedKitSuffices(const Game& printed, const Game& game) {
  const std::map<MarkerId, MarkerUse> have = MarkerUses(printed);
  return std::ranges::all_of(MarkerUses(game), [&](const auto& need) {
    const auto found = have.find(need.first);
    return found != have.end() && found->second.size == need.second.size &&
           found->second.place == need.second.place;
  });
}

}  // namespace umpire::session
