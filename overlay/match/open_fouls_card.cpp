#include "overlay/match/open_fouls_card.h"

#include <fmt/core.h>

#include <span>

#include "overlay/toolkit/widgets.h"
#include "rules/vocabulary/words.h"
#include "session/view/captions.h"

namespace umpire::overlay {

void DrawOpenFouls(const MatchContext& context) {
  constexpr std::size_t kMostListed = 3;
  const std::vector<StepNumber> fouls = context.OpenFouls();
  if (fouls.empty() || context.InReplay() || context.state.phase == Phase::kEnded) return;
  const auto allow = [&](StepNumber step) {
    context.Do(correction::Overrule{.step = step, .reason = "Allowed at the table"});
  };
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  VerdictMark(Verdict::kIllegal);
  Text(CountInWords(fouls.size(), "open foul"), colour::kIllegal, Font::kStrong);
  const WithFont small(Font::kSmall);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {Px(7), Px(3)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {Px(6), Px(4)});
  if (fouls.size() > 1) {
    ImGui::SameLine(right - ButtonWidth("Allow all"));
    if (Button("Allow all")) std::ranges::for_each(fouls, allow);
  }
  for (const StepNumber step : std::span(fouls).last(std::min(fouls.size(), kMostListed))) {
    const WithId id(step);
    const Ruling& foul = context.now.RulingAt(step);
    const float room = ImGui::GetContentRegionAvail().x - ButtonWidth("Allow") - Px(6);
    const std::string words = context.game.units[*foul.unit].name + ": " +
                              session::FaultInBrief(foul, context.game.display);
    if (Button(words, {.tooltip = session::HeadlineOf(foul), .width = room}))
      context.work.step = step;
    ImGui::SameLine();
    if (Button("Allow")) allow(step);
  }
  ImGui::PopStyleVar(2);
  ImGui::Separator();
}

}  // namespace umpire::overlay
