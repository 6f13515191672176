#include "overlay/match/table/ruler_tool.h"

#include <fmt/core.h>

#include "overlay/frame/fields.h"
#include "overlay/frame/keys.h"
#include "overlay/frame/widgets.h"
#include "overlay/match/panels.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::overlay {
namespace {

std::string FigureOf(const vision::Evidence& reading) {
  if (reading.plus_minus == 0_mm) return FormatLength(reading.length, reading.display);
  return FormatMeasurement(reading.length, reading.plus_minus, reading.display);
}

bool HasMoved(const MatchContext& context, const RulerEnd& end) {
  const auto* at = std::get_if<UnitAt>(&end.thing);
  return at != nullptr && context.state.units[at->unit].move;
}

void Highlight(const MatchContext& context, const TableCanvas& canvas, const RulerEnd& end) {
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

request::KeepEvidence ToKeep(const MatchContext& context, vision::Evidence reading) {
  const std::string caption = fmt::format("{} to {}: {}. {}", reading.from_name, reading.to_name,
                                          FigureOf(reading), vision::VerdictOf(reading));
  reading.notes.push_back(fmt::format("Measured with the ruler at {}, after step {}.",
                                      FormatClock(context.view.time), context.now.Latest()));
  return {[reading, table = context.game.table, picture = context.view.picture] {
            return DrawReading(reading, table, picture);
          },
          caption};
}

}  // namespace

void RulerTool::UseTable(const MatchContext& context, TableCanvas& canvas,
                         const std::function<void()>& draw_table) {
  const Situation& now = context.now;
  std::optional<Pin> hovered;
  if (const std::optional<TablePoint> mouse = canvas.Mouse()) {
    const Millimetres reach = ImGui::GetIO().KeyShift ? -1_mm : canvas.LengthOf(7);
    hovered = {*mouse, reach, canvas.LengthOf(1) / Px(1), now.UnitNear(*mouse, reach)};
  }
  if (canvas.Clicked() && (!from_ || to_)) {
    from_ = hovered;
    to_.reset();
  } else if (canvas.Clicked() || (canvas.Released() && !to_ && from_ && hovered &&
                                  Distance(from_->at, hovered->at) > canvas.LengthOf(12))) {
    to_ = hovered;
  }

  std::vector<RulerEnd> ends;
  for (const std::optional<Pin>& pin : {from_, to_ ? to_ : hovered}) {
    if (!pin) continue;
    ends.push_back(pin->unit && !now.state.units[*pin->unit].poses.empty()
                       ? EndOnUnit(now, context.view, *pin->unit)
                       : SnapEnd(now, context.view, pin->at, pin->reach, pin->pixel));
  }
  forbidden_ = !context.MayPremeasure() &&
               std::ranges::none_of(ends, [&](const auto& end) { return HasMoved(context, end); });
  reading_.reset();
  if (ends.size() == 2 && !forbidden_) {
    reading_ = ReadRuler(now.game, ends[0], ends[1], limit_.value_or(CriticalDistance(now.game)));
  }

  const auto draw = [&] {
    for (const RulerEnd& end : ends) Highlight(context, canvas, end);
    DrawLine(canvas);
  };
  draw();
  if (reading_) {
    canvas.Label(reading_->from.at + (reading_->to.at - reading_->from.at) * 0.5,
                 FigureOf(*reading_),
                 {.ink = colour::kBackground, .fill = colour::kAccent, .font = Font::kStrong});
  }
  if (!hovered) return;
  canvas.Magnify(hovered->at, [&] {
    draw_table();
    draw();
  });
}

void RulerTool::DrawLine(const TableCanvas& canvas) const {
  if (!reading_) return;
  const TablePoint from = reading_->from.at, to = reading_->to.at;
  canvas.Line(from, to, {colour::kBackground, 4});
  canvas.Line(from, to, {colour::kAccent, 2});
  canvas.Dot(from, 2.5F, colour::kAccent);
  canvas.Dot(to, 2.5F, colour::kAccent);
}

void RulerTool::DrawPanel(const MatchContext& context) {
  Heading("Ruler");
  if (reading_) {
    Paragraph(fmt::format("{} to {}", reading_->from_name, reading_->to_name));
    Text(FigureOf(*reading_), colour::kAccent, Font::kTitle);
    const bool close = reading_->limit->within == vision::Within::kClose;
    if (close) VerdictMark(Verdict::kClose);
    Paragraph(vision::VerdictOf(*reading_), close ? colour::kClose : colour::kText, Font::kStrong);
    for (const std::string& note : reading_->notes) Hint(note);
  } else if (forbidden_) {
    Banner(Tone::kNote,
           "This game forbids measuring before a move. Measure from a unit that has moved in this "
           "segment.");
  } else {
    Paragraph(from_ ? "Now click the other end." : "Click one end, and then the other.");
  }
  Millimetres limit = limit_.value_or(CriticalDistance(context.game));
  if (LengthField("Limit", limit, context.game.display)) limit_ = limit;
  const bool ready = reading_ && to_;
  const bool keep = Button("Keep as evidence",
                           {.primary = true,
                            .disabled_because = ready ? "" : "Set both ends first.",
                            .key = "Enter",
                            .tooltip = "Saves a picture of it, and keeps that in the match."});
  if (keep || (ready && Pressed(Key::kEnter) && !ImGui::GetIO().WantTextInput)) {
    context.requests.emplace_back(ToKeep(context, *reading_));
  }
  ImGui::SameLine();
  if (Button("Close", {.key = "Esc"})) context.work.ruler = false;
  Hint(
      "An end snaps to a unit, an entry point or the border of terrain, and the ruler takes the "
      "shortest gap. Hold Shift for a bare point on the ground.");
}

}  // namespace umpire::overlay
