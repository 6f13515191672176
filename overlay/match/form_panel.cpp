#include "overlay/match/form_panel.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "overlay/match/action_forms.h"
#include "overlay/match/table/pieces_layer.h"
#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"
#include "rules/game/queries/placement.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::overlay {
namespace {

Command Finished(const FormDraft& draft) {
  const Action* action = std::get_if<Action>(&draft.command);
  if (action != nullptr && draft.replaces) return correction::Change{*draft.replaces, *action};
  if (action != nullptr && draft.before) return correction::Insert{*draft.before, *action};
  return draft.command;
}

void OverruleFields(const MatchContext& context, correction::Overrule& overrule) {
  const Ruling& ruling = context.now.RulingAt(overrule.step);
  Paragraph(ruling.summary);
  for (const Finding& finding : ruling.findings) Hint(finding.text);
  std::size_t illegal = overrule.verdict == Verdict::kIllegal ? 1 : 0;
  SegmentedControl("Verdict", illegal, {"Legal", "Illegal"});
  overrule.verdict = illegal == 1 ? Verdict::kIllegal : Verdict::kLegal;
  TextField("Reason", overrule.reason, "for the record");
}

void ShowPlacement(const Form& form, const TableCanvas& canvas, UnitId unit,
                   const Placement& placement) {
  try {
    DrawBases(canvas, form.game, unit, ResolvePlacement(form.game, form.state, unit, placement),
              {colour::kAccent, 2.5F}, Faded(colour::kAccent, 0.3F));
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the form itself gives the reason.
  }
}

template <typename Kind>
void ShowOnTable(const Form& form, const TableCanvas& canvas, const Kind& action) {
  constexpr Pen kPen{colour::kAccent, 2.5F};
  if constexpr (requires { action.placement; }) {
    ShowPlacement(form, canvas, action.unit, action.placement);
  }
  if constexpr (requires { action.units; }) {
    for (const UnitId unit : action.units) {
      DrawBases(canvas, form.game, unit, form.state.units[unit].poses, kPen, 0);
    }
  }
  if constexpr (std::is_same_v<Kind, action::Move>) {
    for (const TablePoint point : action.via.value_or(Outline{})) canvas.Dot(point, 3, kPen.colour);
  } else if constexpr (std::is_same_v<Kind, action::Contest>) {
    if (const auto& move = form.state.units[action.unit].move) canvas.Path(move->path, kPen);
    ShowPlacement(form, canvas, action.unit, {.at = action.at});
  } else if constexpr (std::is_same_v<Kind, action::Fire>) {
    canvas.Circle(action.at, action.radius, kPen);
    canvas.Dot(action.at, 3, kPen.colour);
  }
}

// That in which the draft's action would be done. For the past, it is null until a view brings it.
const Situation* SituationBefore(const MatchContext& context) {
  const FormDraft& draft = *context.work.draft;
  const std::optional<StepNumber> step = draft.replaces ? draft.replaces : draft.before;
  if (!step) return &context.now;
  context.inquiry.situation_before = step;
  return context.view.earlier_than == step ? context.view.earlier.get() : nullptr;
}

void DrawForecast(const MatchContext& context, const Form& form) {
  const FormDraft& draft = *context.work.draft;
  if (draft.before || draft.replaces) return Hint("All that follows will be judged again.");
  if (!form.missing.empty()) return Hint(form.missing);
  context.inquiry.preview = std::get<Action>(draft.command);
  if (!context.view.preview) return;
  const auto& [ruling, refusal] = *context.view.preview;
  if (!refusal.empty()) Banner(Tone::kError, refusal);
  if (!ruling) return;
  // The notes of an action with dice would be those of a die that has not been rolled.
  for (const Finding& note : ruling->notes) {
    if (ruling->dice.empty()) Paragraph(note.text, colour::kAccent, Font::kSmall);
  }
  if (ruling->verdict == Verdict::kLegal) return;
  Hint(fmt::format("This would be ruled {}:", NameOf(ruling->verdict)));
  for (const Finding& finding : ruling->findings) {
    Paragraph(finding.text, ColourOf(ruling->verdict), Font::kSmall);
  }
}

}  // namespace

void FormPanel::UseTable(const MatchContext& context, TableCanvas& canvas) {
  if (const std::optional<TablePoint> mouse = canvas.Mouse()) {
    const TablePoint whole{{std::round(mouse->x.value)}, {std::round(mouse->y.value)}};
    if (canvas.Held()) click_ = whole;
    if (canvas.Clicked()) clicked_unit_ = context.now.UnitNear(*mouse, canvas.LengthOf(6));
    if (canvas.RightClicked()) right_click_ = whole;
  }
  const Action* action = std::get_if<Action>(&context.work.draft->command);
  if (const Situation* before = SituationBefore(context); action != nullptr && before != nullptr) {
    const Form form(*before);
    std::visit([&](const auto& chosen) { ShowOnTable(form, canvas, chosen); }, *action);
  }
}

void FormPanel::Draw(const MatchContext& context) {
  FormDraft& draft = *context.work.draft;
  Action* action = std::get_if<Action>(&draft.command);
  auto* overrule = std::get_if<correction::Overrule>(&draft.command);
  const Situation* before = SituationBefore(context);
  if (before == nullptr) return;
  Form form(*before);
  form.click = std::exchange(click_, std::nullopt);
  form.on_phones = context.work.on_phones;
  form.right_click = std::exchange(right_click_, std::nullopt);
  form.clicked_unit = std::exchange(clicked_unit_, std::nullopt);

  Heading(action != nullptr ? TitleOf(*action) : fmt::format("Overrule step {}", overrule->step));
  if (draft.replaces) Hint(fmt::format("In place of step {}", *draft.replaces));
  if (draft.before) Hint(fmt::format("To go in before step {}", *draft.before));
  ImGui::BeginChild("Fields", {0, -ImGui::GetFrameHeightWithSpacing()});
  if (action != nullptr) {
    FillIn(form, *action);
    DrawForecast(context, form);
  } else {
    OverruleFields(context, *overrule);
  }
  ImGui::EndChild();

  if (AnyFieldRefused()) form.missing = "Mend the field that is marked.";
  const bool done =
      Button("Do it", {.primary = true, .disabled_because = form.missing, .key = "Enter"}) ||
      (form.missing.empty() && Pressed(Key::kEnter));
  ImGui::SameLine();
  if (done) context.Do(Finished(draft));
  if (Button("Cancel", {.key = "Esc"}) || done) {
    context.work.draft.reset();
    context.work.step.reset();
  }
}

}  // namespace umpire::overlay
