#include "session/measuring/guides.h"

#include <algorithm>
#include <exception>
#include <set>
#include <tuple>

#include "rules/game/play/turn.h"
#include "rules/game/play/unit_regions.h"

namespace umpire::session {
namespace {

// The outer edge of all the ground within the Critical Distance of a side's units that count (M5).
std::vector<Outline> LimitRound(const Situation& now, SideId side) {
  std::vector<Region> grounds;
  for (const UnitId unit : now.state.units.Ids()) {
    const UnitState& state = now.state.units[unit];
    if (state.side == side && !state.poses.empty() && !state.hidden &&
        now.game.units[unit].fighting) {
      grounds.push_back(GroundWithin(now.game, now.state, unit, CriticalDistance(now.game)));
    }
  }
  const Table& table = now.game.table;
  const auto shows = [&](const Region& own, TablePoint point) {
    constexpr Millimetres kInside = 0.5_mm;
    return point.x > kInside && point.y > kInside && point.x < table.width - kInside &&
           point.y < table.depth - kInside &&
           std::ranges::none_of(
               grounds,
               [&](const Region& other) { return &other != &own && Contains(other, point); });
  };
  std::vector<Outline> lines(1);
  const auto trace = [&](const Region& own, TablePoint from, TablePoint to) {
    const int pieces = static_cast<int>(Distance(from, to) / (table.width / 300)) + 1;
    for (int i = 1; i <= pieces; ++i) {
      const TablePoint point = from + (to - from) * (1. * i / pieces);
      if (shows(own, point)) {
        lines.back().push_back(point);
      } else if (!lines.back().empty()) {
        lines.emplace_back();
      }
    }
  };
  for (const Region& ground : grounds) {
    for (const Patch& patch : ground) {
      const Outline& ring = patch.outline;
      for (std::size_t i = 0; i <= ring.size(); ++i) {
        trace(ground, ring[i % ring.size()], ring[(i + 1) % ring.size()]);
      }
      lines.emplace_back();
    }
  }
  return lines;
}

// Each entry point through which a unit may come on, or has come on wrongly, by its side and
// whether unopposed.
using EntryUses = std::set<std::tuple<EntryId, SideId, bool>>;

void AddEntryUses(const Situation& now, UnitId unit, EntryUses& uses) {
  const UnitState& state = now.state.units[unit];
  if (!state.side) return;
  const bool badly_deployed =
      state.move && state.move->from.empty() && (state.move->illegal || state.move->in_doubt);
  if (state.arrival && (state.status == UnitStatus::kArrived || badly_deployed)) {
    uses.emplace(state.arrival->entry, *state.side, state.arrival->unopposed > 0);
  }
  const bool may_appear =
      state.status == UnitStatus::kReserve || (badly_deployed && !state.arrival);
  if (!may_appear || !now.game.march.counters.empty() || now.state.phase == Phase::kSetup) {
    return;
  }
  const Unit& about = now.game.units[unit];
  const auto* neutral = std::get_if<NeutralId>(&about.owner);
  std::optional<EntryId> only =
      neutral != nullptr ? now.game.neutrals[*neutral].road : std::nullopt;
  if (about.arrives && about.arrives->entry) only = about.arrives->entry;
  for (const EntryId entry : now.game.entry_points.Ids()) {
    const bool open = now.game.entry_points[entry].side.value_or(*state.side) == state.side;
    if (only ? only == entry : open) uses.emplace(entry, *state.side, false);
  }
}

Guides GuidesFor(const Situation& now, std::optional<UnitId> subject) {
  const Phase phase = now.state.phase;
  Guides guides{.unit = subject, .after_step = now.Latest()};
  if (phase == Phase::kEnded) return guides;
  if (now.game.rules.set) {
    if (subject && phase != Phase::kSetup)
      guides.marks =
          sets::MarksForMove(now.game, now.state, *subject, MoveOrigin(now.state, *subject));
    return guides;
  }
  const std::optional<SideId> mover = subject ? now.state.units[*subject].side : now.SideToMove();
  if (subject && phase != Phase::kSetup && phase != Phase::kArgument) {
    guides.reach = ReachableGround(now.game, now.state, *subject);
  }
  for (const SideId side : now.game.sides.Ids()) {
    if (side == mover || (phase != Phase::kUncontested && phase != Phase::kCommand)) continue;
    for (Outline& line : LimitRound(now, side)) guides.limits.emplace_back(side, std::move(line));
  }
  EntryUses uses;
  for (const UnitId unit : now.state.units.Ids()) {
    const bool concerned =
        subject ? unit == subject : !mover || now.state.units[unit].side == mover;
    if (concerned) AddEntryUses(now, unit, uses);
  }
  for (const auto& [entry, side, unopposed] : uses) {
    guides.zones.emplace_back(side, ZoneOf(now.game, now.state, entry, side, unopposed));
  }
  return guides;
}

}  // namespace

Guides WorkOutGuides(const Situation& now, std::optional<UnitId> unit) {
  try {
    return GuidesFor(now, unit);
  } catch (const std::exception&) {
    return {.unit = unit, .after_step = now.Latest()};
  }
}

}  // namespace umpire::session
