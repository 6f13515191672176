#include "overlay/match/table/guides_layer.h"

#include <algorithm>
#include <set>

#include "overlay/toolkit/scenery.h"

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

// Each base that is in the hand has rings of its own. Otherwise they are the whole unit's.
void DrawMarksForMove(const MatchContext& context, const TableCanvas& canvas,
                      const session::Guides& guides) {
  std::set<std::optional<std::size_t>> lifted;
  for (const auto& [base, presence] : context.view.presence) {
    if (presence == Presence::kInHand && base.unit == guides.unit) lifted.insert(base.base);
  }
  if (lifted.empty()) lifted.insert(std::nullopt);
  for (const sets::TableMark& mark : guides.marks) {
    if (mark.kind != sets::TableMark::Kind::kRing || lifted.contains(mark.base))
      DrawMark(canvas, context.game, mark);
  }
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

void DrawGuides(const MatchContext& context, const TableCanvas& canvas) {
  context.inquiry.guides = true;
  context.inquiry.guided_unit = UnitToGuide(context);
  if (!context.view.guides) return;
  const session::Guides& guides = *context.view.guides;
  for (const auto& [side, zone] : guides.zones) {
    DrawZone(canvas, zone, ColourOf(context.game, side), guides.unit.has_value());
  }
  const std::pair<SideId, Outline>* longest = nullptr;
  for (const auto& limit : guides.limits) {
    canvas.Path(limit.second, {Faded(ColourOf(context.game, limit.first), 0.9F), 1.5F, true});
    if (longest == nullptr || limit.second.size() > longest->second.size()) longest = &limit;
  }
  if (longest != nullptr && !longest->second.empty()) {
    canvas.Label(longest->second[longest->second.size() / 2], "Critical Distance",
                 {ColourOf(context.game, longest->first)});
  }
  const bool is_stale =
      guides.unit != context.inquiry.guided_unit || guides.after_step != context.now.Latest();
  if (!is_stale) DrawMarksForMove(context, canvas, guides);
  if (is_stale || guides.reach.empty()) return;
  canvas.Fill(guides.reach, Faded(colour::kLegal, 0.2F));
  canvas.Stroke(guides.reach, {colour::kLegal, 1.5F});
  canvas.Label(std::ranges::min(guides.reach.front().outline, {}, &TablePoint::x), "May go here",
               {colour::kLegal});
}

}  // namespace umpire::overlay
