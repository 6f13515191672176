#include "session/setup/edit/marker_allocation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>

#include "record/game_file.h"
#include "record/words.h"
#include "rules/table/mount.h"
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
  for (const Anchor& anchor : AnchorsOf(game)) {
    uses[anchor.marker] = {"an anchor", anchor.size};
  }
  if (game.tokens.baton) uses[*game.tokens.baton] = {"the baton", game.tokens.size};
  for (const ImpactToken& token : game.tokens.impacts) {
    uses[token.marker] = {"an impact token", game.tokens.size};
  }
  for (const Objective& objective : game.objectives) {
    if (objective.marker)
      uses[*objective.marker] = {record::Quoted(objective.name), game.tokens.size};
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

LocalPoint UsualPlace(const Base& base, Millimetres usual_size) {
  return MarkerPlaceOn(base.mount.value_or(Mount::kTabBehind), base,
                       base.marker_size.value_or(usual_size));
}

void MoveTabs(Base& base, LocalPoint from, LocalPoint to) {
  for (BaseMarker& marker : base.markers) {
    if (marker.at == from) {
      marker.at = to;
    } else if (marker.at == InFront(from)) {
      marker.at = InFront(to);
    }
  }
}

// "aruco_4x4" of "aruco_4x4_250". The families of one kind begin with the same patterns.
std::string_view KindOfFamily(std::string_view family) {
  return family.starts_with("aruco_") && family != "aruco_original"
             ? family.substr(0, family.rfind('_'))
             : family;
}

}  // namespace

std::optional<MarkerId> FindFreeMarker(Game& game, MarkerId from) {
  const std::map<MarkerId, MarkerUse> uses = MarkerUses(game);
  do {
    const int count = FamilyCount(game);
    for (int step = 0; step < count; ++step) {
      const MarkerId marker{(from.value + step) % count};
      const bool is_kept = from >= kFirstBaseMarker && marker < kFirstBaseMarker;
      if (!uses.contains(marker) && !is_kept) return marker;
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

bool AdmitMarker(Game& game, std::string_view family, MarkerId marker) {
  if (KindOfFamily(family) != KindOfFamily(game.marker_family)) return false;
  if (marker.value >= FamilyCount(game)) EnlargeFamily(game);
  return marker.value < FamilyCount(game);
}

MarkerId FirstMarkerOfArmy(std::string_view name) {
  constexpr std::uint32_t kStarts = 200;
  std::uint32_t hash = 0;
  for (const char c : record::NameKey(name)) hash = hash * 31 + static_cast<unsigned char>(c);
  return {kFirstBaseMarker.value + static_cast<int>((hash * 2654435761U >> 8U) % kStarts)};
}

Mount UsualMount(const Game& game) {
  Mount usual = Mount::kSabot;
  for (const Unit& unit : game.units) {
    for (const Base& base : unit.bases) {
      if (base.mount && !base.marker_size) usual = *base.mount;
    }
  }
  return usual;
}

bool AddMarker(Game& game, BaseRef base, MarkerId from) {
  const std::optional<MarkerId> marker = FindFreeMarker(game, from);
  if (!marker) return false;
  Base& marked = game.units[base.unit].bases.at(base.base);
  marked.markers.push_back({*marker});
  MountMarker(marked, marked.mount.value_or(UsualMount(game)),
              marked.marker_size.value_or(game.marker_size));
  return true;
}

void SetMounts(Game& game, Mount mount, std::optional<Millimetres> height) {
  for (Unit& unit : game.units) {
    for (Base& base : unit.bases) {
      if (base.markers.empty() || base.marker_size) continue;
      if (base.mount != mount) base.markers.resize(1);
      MountMarker(base, mount, game.marker_size);
      base.height = height.value_or(base.height);
      base.tab_error.reset();
    }
  }
}

std::optional<Millimetres> TabErrorOfMounts(const Game& game) {
  std::optional<Millimetres> worst;
  for (const Unit& unit : game.units) {
    for (const Base& base : unit.bases) {
      if (base.markers.empty() || base.tab_error) continue;
      if (base.mount) worst = std::max(worst, std::optional(TabErrorOf(*base.mount)));
      if (!base.mount && game.tab_error > 0_mm)
        worst = std::max(worst, std::optional(game.tab_error));
    }
  }
  return worst;
}

MarkerLayout MarkerLayoutOf(const Game& game, const Base& base) {
  using enum MarkerLayout;
  if (base.markers.empty()) return kNone;
  if (!base.mount || base.markers.front().at != UsualPlace(base, game.marker_size)) return kCustom;
  return base.markers.size() > 1 ? kTabsAtBothEnds : static_cast<MarkerLayout>(*base.mount);
}

void SetMarkerLayout(Game& game, BaseRef base, MarkerLayout layout) {
  using enum MarkerLayout;
  Base& marked = game.units[base.unit].bases.at(base.base);
  if (layout == kNone) {
    marked = {.shape = marked.shape, .frontage = marked.frontage, .depth = marked.depth};
    return;
  }
  if (layout == kCustom || (marked.markers.empty() && !AddMarker(game, base))) return;
  marked.markers.resize(1);
  marked.tab_error.reset();
  MountMarker(marked, layout == kTabsAtBothEnds ? Mount::kTabBehind : static_cast<Mount>(layout),
              marked.marker_size.value_or(game.marker_size));
  if (layout != kTabsAtBothEnds) return;
  if (const std::optional<MarkerId> second = FindFreeMarker(game, kFirstBaseMarker)) {
    marked.markers.push_back({*second, InFront(marked.markers.front().at)});
  }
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
  const LocalPoint before = UsualPlace(base, game.marker_size);
  base.shape = like.shape;
  base.frontage = like.frontage;
  base.depth = like.depth;
  MoveTabs(base, before, UsualPlace(base, game.marker_size));
}

void SetMarkerSize(Game& game, Millimetres size) {
  for (Unit& unit : game.units) {
    for (Base& base : unit.bases)
      MoveTabs(base, UsualPlace(base, game.marker_size), UsualPlace(base, size));
  }
  game.marker_size = size;
}

std::vector<MarkerId> UsualCards(const Game& game) {
  const std::map<MarkerId, MarkerUse> uses = MarkerUses(game);
  std::vector<MarkerId> cards;
  for (MarkerId id = kFirstCardMarker; id.value < kFirstCardMarker.value + 4; ++id.value) {
    if (!uses.contains(id)) cards.push_back(id);
  }
  return cards;
}

bool PrintedKitSuffices(const Game& printed, const Game& game) {
  std::map<MarkerId, MarkerUse> have = MarkerUses(printed);
  for (const MarkerId card : UsualCards(printed)) have[card] = {"", printed.tokens.size};
  return std::ranges::all_of(MarkerUses(game), [&](const auto& need) {
    const auto found = have.find(need.first);
    return found != have.end() && found->second.size == need.second.size &&
           found->second.place == need.second.place;
  });
}

}  // namespace umpire::session
