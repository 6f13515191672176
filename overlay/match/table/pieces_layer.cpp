#include "overlay/match/table/pieces_layer.h"

#include <algorithm>

#include "overlay/toolkit/widgets.h"
#include "rules/table/measure.h"

namespace umpire::overlay {
namespace {

struct ScreenBox {
  ImVec2 low{FLT_MAX, FLT_MAX}, high{-FLT_MAX, -FLT_MAX};

  [[nodiscard]] bool Meets(const ScreenBox& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
           other.low.y < high.y;
  }
};

ScreenBox BoxRound(const TableCanvas& canvas, const Unit& unit, const UnitPoses& poses) {
  ScreenBox box;
  for (const PlacedBase& placed : poses) {
    for (const TablePoint corner : OutlineOf(unit.bases[placed.base], placed.pose)) {
      const ImVec2 at = canvas.ToScreen(corner);
      box = {{std::min(box.low.x, at.x), std::min(box.low.y, at.y)},
             {std::max(box.high.x, at.x), std::max(box.high.y, at.y)}};
    }
  }
  return box;
}

// Puts a name below its unit, else above or beside it. One that would cover another thing is left
// out, unless it is `wanted`; zooming in makes room. Returns whether the mouse is on it.
bool NameUnit(const MatchContext& context, const TableCanvas& canvas, UnitId unit, ScreenBox box,
              std::vector<ScreenBox>& taken, bool wanted) {
  const WithFont small(Font::kSmall);
  const bool hidden = context.state.units[unit].hidden;
  const std::string name = context.game.units[unit].name + (hidden ? " (hidden)" : "");
  const ImVec2 half = (SizeOf(Ellipsized(name, Px(170))) + ImVec2(Px(10), Px(4))) * 0.5F;
  const ImVec2 middle = (box.low + box.high) * 0.5F;
  const ImVec2 away = (box.high - box.low) * 0.5F + half + ImVec2(Px(3), Px(3));
  for (const ImVec2 step :
       {ImVec2(0, away.y), ImVec2(0, -away.y), ImVec2(away.x, 0), ImVec2(-away.x, 0)}) {
    const ScreenBox label{middle + step - half, middle + step + half};
    const auto meets = [&](const ScreenBox& other) { return label.Meets(other); };
    if (!wanted && std::ranges::any_of(taken, meets)) continue;
    taken.push_back(label);
    canvas.Label(canvas.ToTable(middle), name,
                 {.ink = ColourOf(context.game, context.now.AllegianceOf(unit)), .shift = step});
    return label.Meets({ImGui::GetMousePos(), ImGui::GetMousePos()});
  }
  return false;
}

bool IsLifted(const MatchContext& context, UnitId unit) {
  if (context.work.carry && context.work.carry->unit == unit) return true;
  return std::ranges::any_of(context.state.units[unit].poses, [&](const PlacedBase& placed) {
    const auto found = context.view.presence.find({unit, placed.base});
    return found != context.view.presence.end() && found->second == Presence::kInHand;
  });
}

void DrawUnit(const MatchContext& context, const TableCanvas& canvas, UnitId unit,
              bool over_picture) {
  const UnitState& now = context.state.units[unit];
  const Owner owner = context.now.AllegianceOf(unit);
  const Colour ink = ColourOf(context.game, owner);
  const bool faint = now.hidden || IsLifted(context, unit);
  if (context.work.unit == unit || std::ranges::count(context.work.group, unit) > 0) {
    DrawBases(canvas, context.game, unit, now.poses, {colour::kText, 5}, 0);
  }
  DrawBases(canvas, context.game, unit, now.poses, {ink, 2, faint},
            over_picture || faint ? 0 : Faded(ink, 0.3F));
  // The emblem tells the sides apart without colour. On the picture it keeps off the figures.
  const PlacedBase& first = now.poses.front();
  const Base& base = context.game.units[unit].bases[first.base];
  const LocalPoint spot =
      over_picture ? LocalPoint{-base.frontage / 2, -base.depth / 2} : LocalPoint{};
  const ImVec2 centre = canvas.ToScreen(ToTable(first.pose, spot));
  if (over_picture) canvas.List().AddCircleFilled(centre, Px(6.5F), colour::kBackground);
  DrawEmblem(canvas.List(), centre, Px(4), context.game, owner);
}

void DrawTokens(const MatchContext& context, const TableCanvas& canvas) {
  const Tokens& tokens = context.game.tokens;
  for (const auto& [marker, at] : context.view.tokens) {
    if (marker == tokens.baton) canvas.Circle(at, tokens.size, {colour::kAccent, 2});
    for (const ImpactToken& impact : tokens.impacts) {
      if (impact.marker != marker) continue;
      canvas.Circle(at, impact.radius, {ColourOf(context.game, impact.side), 2, true});
    }
  }
}

}  // namespace

void DrawBases(const TableCanvas& canvas, const Game& game, UnitId unit, const UnitPoses& poses,
               Pen pen, Colour fill) {
  for (const PlacedBase& placed : poses) {
    const Base& base = game.units[unit].bases.at(placed.base);
    const Outline outline = OutlineOf(base, placed.pose);
    if (fill != 0) canvas.Fill(outline, fill);
    canvas.Stroke(outline, {pen.colour, pen.width, pen.dashed || placed.assumed});
    const Millimetres notch = std::min(canvas.LengthOf(5), base.frontage / 3);
    const auto at = [&](Millimetres right, Millimetres forward) {
      return canvas.ToScreen(ToTable(placed.pose, {right, base.depth / 2 + forward}));
    };
    canvas.List().AddTriangleFilled(at(0_mm, notch), at(notch, 0_mm), at(-notch, 0_mm), pen.colour);
  }
}

std::optional<UnitId> DrawPieces(const MatchContext& context, const TableCanvas& canvas,
                                 bool over_picture) {
  DrawTokens(context, canvas);
  std::vector<UnitId> units = context.state.units.Ids();
  std::erase_if(units, [&](UnitId unit) { return context.state.units[unit].poses.empty(); });
  std::vector<ScreenBox> taken;
  for (const UnitId unit : units) {
    DrawUnit(context, canvas, unit, over_picture);
    taken.push_back(BoxRound(canvas, context.game.units[unit], context.state.units[unit].poses));
  }
  for (const auto& [low, high] : canvas.Labels()) taken.push_back({low, high});
  // A unit whose fault is on show is named in that label, and needs the room round it.
  const Ruling& focus = context.InFocus();
  const bool fault_is_shown = focus.pose && !focus.findings.empty() &&
                              context.VerdictOn(focus) != Verdict::kLegal && !context.work.ruler;
  std::optional<UnitId> pointed_at;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (fault_is_shown && focus.unit == units[i]) continue;
    if (NameUnit(context, canvas, units[i], taken[i], taken, context.work.unit == units[i]))
      pointed_at = units[i];
  }
  return pointed_at;
}

}  // namespace umpire::overlay
