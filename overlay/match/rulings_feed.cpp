#include "overlay/match/rulings_feed.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/match/ruling_headline.h"
#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/widgets.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::overlay {
namespace {

std::string HeadingOf(const MatchContext& context, const Ruling& ruling) {
  std::string words = ruling.step == 0 ? "The game file" : fmt::format("Step {}", ruling.step);
  if (ruling.time) words += " · " + FormatClock(*ruling.time);
  if (!context.now.log.at(ruling.step).stands) words += " · taken back";
  return words;
}

void DrawRulingDetails(const MatchContext& context, const Ruling& ruling, bool open) {
  const Verdict verdict = context.VerdictOn(ruling);
  const Colour ink = verdict == Verdict::kLegal ? colour::kMuted : ColourOf(verdict);
  // Each of several findings mends only itself, so the remedy for all stands in for them.
  const bool summed_up =
      ruling.remedy && ruling.findings.size() > 1 &&
      !(open && std::ranges::count(ruling.findings, ruling.remedy->text, &Finding::text) > 0);
  const bool is_cleared = ruling.overruled && verdict == Verdict::kLegal;
  if (is_cleared && open && !ruling.findings.empty()) Hint("The call that no longer holds:");
  if (summed_up) Paragraph(ruling.remedy->text, ink, Font::kSmall);
  if (summed_up && open) Hint("Each fault by itself:");
  for (const Finding& finding : ruling.findings) {
    if ((summed_up || is_cleared) && !open) break;
    Paragraph(
        open ? fmt::format("{} (rule {})", finding.text, SectionOf(finding.rule)) : finding.text,
        summed_up ? colour::kMuted : ink, Font::kSmall);
  }
  for (const Finding& note : ruling.notes) Hint(note.text);
  if (ruling.overruled) {
    Hint(fmt::format("Overruled from {}: {}", NameOf(ruling.overruled->was),
                     ruling.overruled->reason));
  }
  for (const DieUsed& used : ruling.dice) {
    if (used.counter && !open) continue;
    // A counter's own name might give a dummy away.
    const std::string purpose =
        used.counter ? context.now.counters[*used.counter].face.label : used.purpose;
    Hint(fmt::format("Die for {}: {}, {}", purpose, used.die.face,
                     used.die.by_program ? "rolled by the program" : "typed in"));
  }
}

void DrawCorrections(const MatchContext& context, const Ruling& ruling) {
  const Action* action = context.now.ActionAt(ruling.step);
  if (action == nullptr || context.ReadOnly() || !context.now.log.at(ruling.step).stands) return;
  const WithFont small(Font::kSmall);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {Px(7), Px(5)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {Px(4), Px(4)});
  if (Button("Overrule")) {
    const bool legal = ruling.verdict == Verdict::kLegal;
    context.Edit({correction::Overrule{ruling.step, legal ? Verdict::kIllegal : Verdict::kLegal}});
  }
  SameLineIfRoom(ButtonWidth("Change"));
  if (Button("Change")) context.Edit({.command = *action, .replaces = ruling.step});
  SameLineIfRoom(ButtonWidth("Insert before"));
  if (Button("Insert before")) {
    context.work.insert_before = ruling.step;
    context.work.popup = Popup::kActions;
  }
  SameLineIfRoom(ButtonWidth("Strike out"));
  if (Button("Strike out")) context.Do(correction::Strike{ruling.step});
  ImGui::PopStyleVar(2);
}

void DrawRulingRow(const MatchContext& context, const Ruling& ruling) {
  const WithId id(ruling.step);
  const bool open = context.work.step == ruling.step ||
                    (context.InReplay() && !context.view.playing && &ruling == &context.InFocus());
  const bool stands = context.now.log.at(ruling.step).stands;
  const Badge verdict = context.BadgeOn(ruling);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;

  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {Px(6), Px(2)});
  {
    const WithFont small(Font::kSmall);
    if (stands) {
      VerdictMark(verdict);
      Text(WordFor(verdict), ColourOf(verdict), Font::kSmall);
      ImGui::SameLine();
    }
    Text(HeadingOf(context, ruling), colour::kMuted, Font::kSmall);
  }
  Paragraph(ruling.summary, stands ? colour::kText : colour::kMuted);
  if (stands) DrawRulingDetails(context, ruling, open);
  ImGui::PopStyleVar();
  ImGui::EndGroup();

  const ImVec2 size(width, ImGui::GetItemRectSize().y);
  ImGui::SetCursorScreenPos(corner);
  const bool clicked = ImGui::InvisibleButton("Row", size);
  AnnotateItem(AnnotationKind::kControl, fmt::format("Step {}", ruling.step));
  if (open || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(corner - ImVec2(Px(4), Px(4)),
                                              corner + size + ImVec2(Px(4), Px(4)),
                                              Faded(colour::kText, open ? 0.09F : 0.05F), Px(4));
  }
  if (clicked && context.InReplay()) {
    context.Ask(request::SetPlaying{false});
    context.Ask(request::SeekStep{ruling.step});
  } else if (clicked) {
    context.work.step = open ? std::nullopt : std::optional(ruling.step);
  }
  if (open) DrawCorrections(context, ruling);
  ImGui::Separator();
}

}  // namespace

void DrawRulingsFeed(const MatchContext& context) {
  // A replay lists the play as it now stands; a game lists all that was done, corrections too.
  const std::size_t count = context.InReplay() ? context.now.steps.size() : context.now.LastStep();
  const std::size_t listed = std::min(count, context.work.rulings_listed);
  for (std::size_t i = count; i > count - listed; --i) {
    DrawRulingRow(context, context.now.RulingAt(context.InReplay() ? context.now.steps[i - 1] : i));
  }
  if (listed == count) {
    DrawRulingRow(context, context.now.RulingAt(0));
  } else if (Button("Show earlier rulings", {.width = -1})) {
    context.work.rulings_listed *= 2;
  }
}

}  // namespace umpire::overlay
