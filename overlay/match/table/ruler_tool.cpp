#include "overlay/match/table/ruler_tool.h"

#include <fmt/core.h>

#include "overlay/match/table/pieces_layer.h"
#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay {
namespace {

void Highlight(const MatchContext& context, const TableCanvas& canvas,
               const session::RulerEnd& end) {
  constexpr Pen kPen{colour::kAccent, 2};
  if (const auto* at = std::get_if<UnitAt>(&end.thing)) {
    DrawBases(canvas, context.game, at->unit, at->poses, kPen, 0);
  } else if (const auto* id = std::get_if<FeatureId>(&end.thing)) {
    const Feature& feature = context.game.terrain[*id];
    feature.is_line ? canvas.Path(feature.points, kPen) : canvas.Stroke(feature.points, kPen);
  } else {
    canvas.Circle(std::get<TablePoint>(end.thing), canvas.LengthOf(5), kPen);
  }
}

void DrawEndsAndLine(const MatchContext& context, const TableCanvas& canvas) {
  if (!context.view.ruler) return;
  for (const session::RulerEnd& end : context.view.ruler->ends) Highlight(context, canvas, end);
  if (!context.view.ruler->gap) return;
  const auto [from, to] = context.view.ruler->gap->span;
  canvas.Line(from, to, {colour::kBackground, 4});
  canvas.Line(from, to, {colour::kAccent, 2});
  canvas.Dot(from, 2.5F, colour::kAccent);
  canvas.Dot(to, 2.5F, colour::kAccent);
}

std::optional<session::RulerPin> PinAtMouse(const Situation& now, const TableCanvas& canvas,
                                            std::optional<UnitId> named) {
  const std::optional<TablePoint> mouse = canvas.Mouse();
  if (!mouse) return std::nullopt;
  session::RulerPin pin{.at = *mouse, .pixel = canvas.LengthOf(1) / Px(1)};
  if (ImGui::GetIO().KeyShift) return pin;
  pin.reach = canvas.LengthOf(7);
  pin.unit = now.UnitNear(*mouse, *pin.reach);
  if (!pin.unit) pin.unit = named;
  return pin;
}

}  // namespace

void RulerTool::TakeClicks(const TableCanvas& canvas,
                           const std::optional<session::RulerPin>& hovered) {
  if (canvas.Clicked() && (!from_ || to_)) {
    from_ = hovered;
    to_.reset();
  } else if (canvas.Clicked() || (canvas.Released() && !to_ && from_ && hovered &&
                                  Distance(from_->at, hovered->at) > canvas.LengthOf(12))) {
    to_ = hovered;
  }
}

void RulerTool::UseTable(const MatchContext& context, TableCanvas& canvas,
                         std::optional<UnitId> named, const std::function<void()>& draw_table) {
  const std::optional<session::RulerPin> hovered = PinAtMouse(context.now, canvas, named);
  TakeClicks(canvas, hovered);
  context.inquiry.ruler = {.limit = limit_};
  for (const std::optional<session::RulerPin>& pin : {from_, to_ ? to_ : hovered}) {
    if (pin) context.inquiry.ruler->pins.push_back(*pin);
  }

  DrawEndsAndLine(context, canvas);
  if (context.view.ruler && context.view.ruler->gap) {
    const session::RulerGap& gap = *context.view.ruler->gap;
    canvas.Label(gap.span.from + (gap.span.to - gap.span.from) * 0.5, gap.figure,
                 {.ink = colour::kBackground, .fill = colour::kAccent, .font = Font::kStrong});
  }
  if (!hovered) return;
  canvas.Magnify(hovered->at, [&] {
    draw_table();
    DrawEndsAndLine(context, canvas);
  });
}

void RulerTool::DrawPanel(const MatchContext& context) {
  const auto [ends, forbidden, gap] = context.view.ruler.value_or(session::RulerView{});
  Heading("Ruler");
  if (gap) {
    Paragraph(fmt::format("{} to {}", ends[0].name, ends[1].name));
    Text(gap->figure, colour::kAccent, Font::kTitle);
    if (gap->close) VerdictMark(Verdict::kClose);
    Paragraph(gap->verdict, gap->close ? colour::kClose : colour::kText, Font::kStrong);
    for (const std::string& note : gap->notes) Hint(note);
  } else if (forbidden) {
    Banner(Tone::kNote,
           "This game forbids measuring before a move. Measure from a unit that has moved in this "
           "segment.");
  } else {
    Paragraph(from_ ? "Now click the other end." : "Click one end, and then the other.");
  }
  Millimetres limit =
      limit_.value_or(context.game.rules.set ? 0_mm : CriticalDistance(context.game));
  if (LengthField("Limit", limit, context.game.display)) limit_ = limit;
  const bool ready = gap && from_ && to_;
  const bool keep = Button("Keep as evidence",
                           {.primary = true,
                            .disabled_because = ready ? "" : "Set both ends first.",
                            .key = "Enter",
                            .tooltip = "Saves a picture of it, and keeps that in the match."});
  if (keep || (ready && Pressed(Key::kEnter) && !ImGui::GetIO().WantTextInput)) {
    context.Ask(request::KeepEvidence{{{*from_, *to_}, limit_}});
  }
  ImGui::SameLine();
  if (Button("Close", {.key = "Esc"})) context.work.ruler = false;
  Hint(
      "An end snaps to a unit, an entry point or the border of terrain, and the ruler takes the "
      "shortest gap. Hold Shift for a bare point on the ground.");
}

}  // namespace umpire::overlay
