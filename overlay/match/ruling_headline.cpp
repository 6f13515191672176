#include "overlay/match/ruling_headline.h"

#include <algorithm>
#include <array>

#include "overlay/match/table/ruling_layer.h"
#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/widgets.h"
#include "session/view/captions.h"

namespace umpire::overlay {
namespace {

struct Settlement {
  std::string label, key;
  session::RequestBody request;
};

// Puts a unit of a faulty move at `poses`, as the same kind of action.
session::RequestBody PutAt(const MatchContext& context, const Ruling& ruling,
                           const std::vector<Pose>& poses) {
  const Action* done = context.now.ActionAt(ruling.step);
  if (const auto* deployed = std::get_if<action::Deploy>(done)) {
    action::Deploy again = *deployed;
    again.placement = {.bases = poses};
    return request::Do{again};
  }
  return request::Do{action::Move{.unit = *ruling.unit, .placement = {.bases = poses}}};
}

// With a camera the players move the figures themselves, so only the map offers to.
std::vector<Settlement> SettlementsOf(const MatchContext& context, const Ruling& ruling) {
  if (context.InReplay() || ruling.verdict == Verdict::kLegal || ruling.step == 0 ||
      context.Excused(ruling.step) || context.now.ActionAt(ruling.step) == nullptr) {
    return {};
  }
  std::vector<Settlement> ways;
  const bool stands = std::ranges::count(context.now.faults, ruling.step) > 0;
  if (stands && context.view.kind == SessionKind::kMap) {
    if (RemedyIsNewPlace(ruling)) {
      ways.push_back({"Put it right", "", PutAt(context, ruling, ruling.remedy->poses)});
    }
    if (!ruling.began.empty()) {
      ways.push_back({"Put it back", "", PutAt(context, ruling, ruling.began)});
    }
  }
  ways.push_back(
      {"Allow it", "",
       request::Do{correction::Overrule{.step = ruling.step, .reason = "Allowed at the table"}}});
  if (stands && ruling.step == context.now.Latest()) {
    ways.push_back({"Not a move", "L", request::PlaceInstead{}});
  }
  return ways;
}

// Players who threw a die for themselves may give it in place of the program's.
bool MayGiveOwnDie(const MatchContext& context, const Ruling& ruling) {
  const auto was_rolled = [](const DieUsed& used) { return used.die.by_program && !used.counter; };
  return !context.ReadOnly() && context.now.ActionAt(ruling.step) != nullptr &&
         context.now.log.at(ruling.step).stands && std::ranges::any_of(ruling.dice, was_rolled);
}

void DrawHeadlineWords(const Ruling& ruling, ImVec2 corner, ImVec2 room) {
  const bool faulty = ruling.verdict != Verdict::kLegal && !ruling.findings.empty();
  const std::string main = session::HeadlineOf(ruling);
  std::string lesser = faulty ? ruling.summary : "";
  // Each finding gives the way to mend itself alone, so none is shown beside the remedy for all.
  if (faulty && !ruling.remedy && ruling.findings.size() > 1) lesser = ruling.findings[1].text;
  const bool is_note = !faulty && !ruling.notes.empty();
  if (is_note) lesser = ruling.notes.front().text;
  if (ruling.overruled) lesser = "Overruled: " + ruling.overruled->reason;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  NeedGlyphs(main);
  Annotate(AnnotationKind::kText, main, corner, corner + room);
  for (const Font size : {Font::kHeading, Font::kStrong}) {
    const WithFont font(size);
    const std::string lines = BrokenAtSpaces(main, room.x - 1);
    const float height = ImGui::CalcTextSize(lines.c_str(), nullptr, false, room.x).y;
    if (height > room.y && size != Font::kStrong) continue;
    const float below = !lesser.empty() && height + Px(18) <= room.y ? Px(18) : 0;
    const ImVec2 at = corner + ImVec2(0, std::max(room.y - height - below, 0.F) / 2);
    list.AddText(nullptr, 0, at, colour::kText, lines.c_str(), nullptr, room.x);
    if (below == 0) return;
    const WithFont small(Font::kSmall);
    return DrawText(list, at + ImVec2(0, height + Px(3)),
                    is_note ? colour::kAccent : colour::kMuted, Ellipsized(lesser, room.x));
  }
}

}  // namespace

void DrawRulingHeadline(const MatchContext& context, float height) {
  const Ruling& ruling = context.InFocus();
  const Badge verdict = context.BadgeOn(ruling);
  const bool is_fault = verdict == Badge::kIllegal || verdict == Badge::kClose;
  const Colour ink = ColourOf(verdict);
  const Panel strip("Headline", {0, height}, is_fault ? Faded(ink, 0.17F) : colour::kPanel,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const ImVec2 corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  DrawVerdictMark(list, corner + ImVec2(Px(48), height / 2 - Px(11)), Px(16), verdict);
  {
    const WithFont strong(Font::kStrong);
    const std::string_view word = WordFor(verdict);
    const ImVec2 at = corner + ImVec2(Px(48) - SizeOf(word).x / 2, height / 2 + Px(11));
    DrawText(list, at, ink, word);
    Annotate(AnnotationKind::kText, "Verdict: " + std::string(word), at, at + SizeOf(word));
  }

  const std::vector<Settlement> ways = SettlementsOf(context, ruling);
  const ImVec2 cell(Px(122), ImGui::GetFrameHeight() + Px(4));
  const bool own_die = ways.empty() && MayGiveOwnDie(context, ruling);
  const std::size_t columns = own_die ? 1 : (ways.size() + 1) / 2;
  const float buttons = static_cast<float>(columns) * cell.x;
  DrawHeadlineWords(ruling, corner + ImVec2(Px(96), Px(5)),
                    {size.x - buttons - Px(112), height - Px(10)});
  if (own_die) {
    ImGui::SetCursorScreenPos(corner + ImVec2(size.x - buttons - Px(4), (height - cell.y) / 2));
    if (Button("Use our die", {.tooltip = "In place of the one that the program rolled",
                               .width = cell.x - Px(4)})) {
      context.Edit({.command = *context.now.ActionAt(ruling.step), .replaces = ruling.step});
    }
  }
  for (std::size_t i = 0; i < ways.size(); ++i) {
    const std::size_t column = i / 2, row = i % 2;
    ImGui::SetCursorScreenPos(corner +
                              ImVec2(size.x - buttons - Px(4) + static_cast<float>(column) * cell.x,
                                     height / 2 + Px(2) + (static_cast<float>(row) - 1) * cell.y));
    if (Button(ways[i].label, {.key = ways[i].key, .width = cell.x - Px(4)})) {
      context.Ask(ways[i].request);
    }
  }
}

}  // namespace umpire::overlay
