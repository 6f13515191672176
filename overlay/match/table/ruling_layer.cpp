#include "overlay/match/table/ruling_layer.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/match/table/pieces_layer.h"
#include "rules/vocabulary/lengths.h"
#include "session/view/captions.h"

namespace umpire::overlay {
namespace {

// The thing that the unit fell foul of, and the line that was measured to it.
void DrawFailedTest(const MatchContext& context, const TableCanvas& canvas, const Finding& finding,
                    Colour ink) {
  if (const UnitId* other = finding.with ? std::get_if<UnitId>(&*finding.with) : nullptr) {
    DrawBases(canvas, context.game, *other, context.state.units[*other].poses, {ink, 2}, 0);
  }
  if (const auto* id = finding.with ? std::get_if<FeatureId>(&*finding.with) : nullptr) {
    const Feature& feature = context.game.terrain[*id];
    feature.is_line ? canvas.Path(feature.points, {ink, 3})
                    : canvas.Stroke(feature.points, {ink, 3});
  }
  if (!finding.nearest) return;
  const auto [from, to] = *finding.nearest;
  canvas.Line(from, to, {ink, 2.5F});
  canvas.Dot(from, 3, ink);
  canvas.Dot(to, 3, ink);
}

void LabelFailedTest(const MatchContext& context, const TableCanvas& canvas, const Finding& finding,
                     Colour ink) {
  if (finding.rule != Rule::kCriticalDistanceStop || !finding.limit || !finding.nearest) return;
  const auto [from, to] = *finding.nearest;
  canvas.Label(from + (to - from) * 0.5,
               fmt::format("{}; limit {}", FormatLength(Distance(from, to), context.game.display),
                           FormatLength(*finding.limit, context.game.display)),
               {.ink = ink, .fill = Faded(colour::kBackground, 0.9F), .gives_way = true});
}

// A label beside a unit's bases, on the right or the left of it as it is seen.
void LabelBeside(const TableCanvas& canvas, const Unit& unit, const UnitPoses& poses, bool on_right,
                 std::string_view text, LabelLook look) {
  if (poses.empty()) return;
  const auto x = [&](const PlacedBase& placed) { return canvas.ToScreen(placed.pose.at).x; };
  const PlacedBase end = on_right ? std::ranges::max(poses, {}, x) : std::ranges::min(poses, {}, x);
  const Base& base = unit.bases[end.base];
  const Millimetres out = std::max(base.frontage, base.depth) / 2 + canvas.LengthOf(8);
  look.pivot = {on_right ? 0.F : 1.F, 0.5F};
  look.shift = {Px(static_cast<float>((on_right ? out : -out) / canvas.LengthOf(1))), 0};
  canvas.Label(end.pose.at, text, look);
}

void DrawMoveMarks(const MatchContext& context, const TableCanvas& canvas, const Ruling& ruling,
                   bool in_full) {
  const Game& game = context.game;
  const UnitId unit = *ruling.unit;
  const Verdict verdict = context.VerdictOn(ruling);
  const Colour ink = ColourOf(context.BadgeOn(ruling));
  const UnitPoses began = PosesAt(context.now, unit, ruling.began);
  const UnitPoses ended = PosesAt(context.now, unit, ruling.poses);
  DrawBases(canvas, game, unit, began, {Faded(colour::kText, 0.8F), 1.5F, true},
            Faded(colour::kText, 0.12F));
  canvas.Arrow(ruling.path, {Faded(ink, 0.9F), 2});
  if (verdict == Verdict::kLegal || ruling.findings.empty()) return;

  const UnitPoses right = ruling.remedy ? PosesAt(context.now, unit, ruling.remedy->poses) : began;
  DrawBases(canvas, game, unit, right, {colour::kLegal, 2.5F}, Faded(colour::kLegal, 0.25F));
  DrawBases(canvas, game, unit, ended, {ink, 3}, Faded(ink, 0.25F));
  if (!in_full) {
    return DrawVerdictMark(canvas.List(), canvas.ToScreen(ruling.pose->at), Px(7), verdict);
  }
  for (const Finding& finding : ruling.findings) DrawFailedTest(context, canvas, finding, ink);
  // Each label keeps off the other's bases: on one side when they are in file, else on opposite
  // sides.
  const TableVector back =
      right.empty() ? TableVector{} : canvas.AsSeen(right.front().pose.at - ruling.pose->at);
  const bool apart = right.empty() || Abs(back.y) > canvas.LengthOf(20);
  const bool on_right =
      Abs(back.x) > Abs(back.y)
          ? back.x < 0_mm
          : canvas.ToScreen(ruling.pose->at).x < canvas.TopLeft().x + canvas.Size().x * 0.75F;
  LabelBeside(canvas, game.units[unit], ended, on_right,
              game.units[unit].name + ": " + session::FaultInBrief(ruling, game.display),
              {.ink = colour::kBackground, .fill = ink, .font = Font::kStrong});
  if (!context.Excused(ruling.step)) {
    LabelBeside(canvas, game.units[unit], right, apart ? on_right : !on_right,
                RemedyIsNewPlace(ruling) ? "Put it here" : "Put it back",
                {.ink = colour::kBackground, .fill = colour::kLegal, .font = Font::kStrong});
  }
  for (const Finding& finding : ruling.findings) LabelFailedTest(context, canvas, finding, ink);
}

}  // namespace

UnitPoses PosesAt(const Situation& now, UnitId unit, const std::vector<Pose>& poses) {
  const std::vector<std::size_t> bases = BasesLeft(now.game, now.state, unit);
  UnitPoses placed;
  if (bases.size() != poses.size()) return placed;
  for (std::size_t i = 0; i < bases.size(); ++i) placed.push_back({bases[i], poses[i]});
  return placed;
}

bool RemedyIsNewPlace(const Ruling& ruling) {
  return ruling.remedy && !ruling.remedy->poses.empty() && ruling.remedy->poses != ruling.began;
}

void DrawTrails(const MatchContext& context, const TableCanvas& canvas) {
  const Situation& now = context.now;
  for (std::size_t i = now.round_begins; i < now.steps.size(); ++i) {
    const Ruling& ruling = now.RulingAt(now.steps[i]);
    if (!ruling.unit || ruling.path.size() < 2) continue;
    const Colour ink = Faded(ColourOf(context.game, now.AllegianceOf(*ruling.unit)), 0.75F);
    canvas.Arrow(ruling.path, {ink, 2, ruling.verdict == Verdict::kIllegal});
    canvas.Dot(ruling.path.front(), 2, ink);
  }
}

void DrawRulingMarks(const MatchContext& context, const TableCanvas& canvas) {
  const Ruling& focus = context.InFocus();
  std::vector<StepNumber> faults = context.now.faults;
  for (const StepNumber step : context.now.open_fouls) {
    const Ruling& foul = context.now.RulingAt(step);
    const bool still_there = context.now.LastPlacing(*foul.unit) == &foul;
    if (still_there && std::ranges::count(faults, step) == 0) faults.push_back(step);
  }
  const bool moved = focus.unit && focus.pose;
  const bool focus_is_fault = moved && focus.verdict != Verdict::kLegal;
  for (const StepNumber step : faults) {
    if (step == focus.step) continue;
    const Ruling& fault = context.now.RulingAt(step);
    DrawMoveMarks(context, canvas, fault, !focus_is_fault && context.work.unit == fault.unit);
  }
  if (moved) DrawMoveMarks(context, canvas, focus, true);
  if (const auto* fire = std::get_if<action::Fire>(context.now.ActionAt(focus.step))) {
    canvas.Circle(fire->at, fire->radius, {ColourOf(BadgeOf(focus)), 3});
    canvas.Dot(fire->at, 3, ColourOf(BadgeOf(focus)));
  }
}

}  // namespace umpire::overlay
