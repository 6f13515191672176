#include "overlay/match/table/guides_layer.h"

#include <map>
#include <set>

#include "overlay/frame/scenery.h"
#include "rules/game/play/ground.h"
#include "rules/table/measure.h"

namespace umpire::overlay {
namespace {

std::optional<UnitId> UnitToGuide(const MatchContext& context) {
  if (context.work.carry) return context.work.carry->unit;
  for (const auto& [base, presence] : context.view.presence) {
    if (presence == Presence::kInHand && !context.state.units[base.unit].poses.empty()) {
      return base.unit;
    }
  }
  return context.work.unit;
}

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
using Gateways = std::set<std::tuple<EntryId, SideId, bool>>;

void AddGateways(const Situation& now, UnitId unit, Gateways& gateways) {
  const UnitState& state = now.state.units[unit];
  if (!state.side) return;
  const bool badly_deployed =
      state.move && state.move->from.empty() && (state.move->illegal || state.move->in_doubt);
  if (state.arrival && (state.status == UnitStatus::kArrived || badly_deployed)) {
    gateways.emplace(state.arrival->entry, *state.side, state.arrival->unopposed > 0);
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
    if (only ? only == entry : open) gateways.emplace(entry, *state.side, false);
  }
}

Guides::Shapes WorkOutGuides(const Guides::Subject& subject) {
  const Situation& now = *subject.situation;
  const Phase phase = now.state.phase;
  Guides::Shapes shapes{.subject = subject};
  if (phase == Phase::kEnded) return shapes;
  const std::optional<SideId> mover =
      subject.unit ? now.state.units[*subject.unit].side : now.SideToMove();
  if (subject.unit && phase != Phase::kSetup && phase != Phase::kArgument) {
    shapes.reach = ReachableGround(now.game, now.state, *subject.unit);
  }
  for (const SideId side : now.game.sides.Ids()) {
    if (side == mover || (phase != Phase::kUncontested && phase != Phase::kCommand)) continue;
    for (Outline& line : LimitRound(now, side)) shapes.limits.emplace_back(side, std::move(line));
  }
  Gateways gateways;
  for (const UnitId unit : now.state.units.Ids()) {
    const bool concerned =
        subject.unit ? unit == subject.unit : !mover || now.state.units[unit].side == mover;
    if (concerned) AddGateways(now, unit, gateways);
  }
  for (const auto& [entry, side, unopposed] : gateways) {
    shapes.zones.emplace_back(side, ZoneOf(now.game, now.state, entry, side, unopposed));
  }
  return shapes;
}

void DrawZone(const TableCanvas& canvas, const EntryZone& zone, Colour ink, bool named) {
  if (zone.outline.empty()) return;
  canvas.Fill(zone.safe, Faded(ink, named ? 0.2F : 0.08F));
  canvas.Hatch(zone.threatened, Faded(colour::kIllegal, 0.7F));
  canvas.Stroke(zone.outline, {Faded(ink, named ? 1 : 0.55F), 1.5F});
  if (!named) return;
  if (!zone.safe.empty()) canvas.Label(MiddleOf(zone.safe[0].outline), "Deployment zone", {ink});
  if (!zone.threatened.empty()) {
    canvas.Label(MiddleOf(zone.threatened[0].outline), "Threatened", {colour::kIllegal});
  }
}

}  // namespace

void Guides::Draw(const MatchContext& context, const TableCanvas& canvas) {
  if (!context.work.guides || !context.MayPremeasure()) return;
  const Subject subject{context.shared, UnitToGuide(context)};
  if (std::optional<Shapes> ready = job_.Take()) shapes_ = std::move(*ready);
  if (shapes_.subject != subject && !job_.Busy()) {
    job_.Start([subject] {
      try {
        return WorkOutGuides(subject);
      } catch (const std::exception&) {
        return Shapes{.subject = subject};  // The game can go on without its guides.
      }
    });
  }
  for (const auto& [side, zone] : shapes_.zones) {
    DrawZone(canvas, zone, ColourOf(context.game, side), shapes_.subject.unit.has_value());
  }
  const std::pair<SideId, Outline>* longest = nullptr;
  for (const auto& limit : shapes_.limits) {
    canvas.Path(limit.second, {Faded(ColourOf(context.game, limit.first), 0.9F), 1.5F, true});
    if (longest == nullptr || limit.second.size() > longest->second.size()) longest = &limit;
  }
  if (longest != nullptr && !longest->second.empty()) {
    canvas.Label(longest->second[longest->second.size() / 2], "Critical Distance",
                 {ColourOf(context.game, longest->first)});
  }
  if (shapes_.subject != subject || shapes_.reach.empty()) return;
  canvas.Fill(shapes_.reach, Faded(colour::kLegal, 0.2F));
  canvas.Stroke(shapes_.reach, {colour::kLegal, 1.5F});
  canvas.Label(std::ranges::min(shapes_.reach.front().outline, {}, &TablePoint::x), "May go here",
               {colour::kLegal});
}

}  // namespace umpire::overlay
