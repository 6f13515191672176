#include "overlay/match/timeline.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::overlay {
namespace {

constexpr double kSlowest = 0.25, kFastest = 32;

void GoToStep(const MatchContext& context, StepNumber step) {
  context.Ask(request::SetPlaying{false});
  context.Ask(request::SeekStep{step});
}

void DrawTransport(const MatchContext& context) {
  const session::View& view = context.view;
  const std::vector<StepNumber>& steps = context.now.steps;
  const bool keys = context.work.popup == Popup::kNone && !context.work.draft;
  const auto control = [&](const char* label, bool pressed, ButtonLook look) {
    const bool clicked = Button(label, look);
    ImGui::SameLine(0, Px(4));
    return clicked || (pressed && keys && look.disabled_because.empty());
  };
  if (control("Back", Pressed(Key::kLeft),
              {.disabled_because = steps.empty() ? "This is the start." : "",
               .tooltip = "To the ruling before (Left)"})) {
    GoToStep(context, steps.size() > 1 ? steps[steps.size() - 2] : 0);
  }
  if (control(view.playing ? "Pause" : "Play", Pressed(' '),
              {.primary = true, .tooltip = "Space", .width = Px(70)})) {
    context.Ask(request::SetPlaying{!view.playing});
  }
  if (control("Forward", Pressed(Key::kRight),
              {.disabled_because = context.now.upcoming ? "" : "This is the last ruling.",
               .tooltip = "To the next ruling (Right)"})) {
    GoToStep(context, *context.now.upcoming);
  }
  double speed = view.speed;
  if (control(fmt::format("{:g}×", speed).c_str(), false,
              {.tooltip = "Speed (Up and Down)", .width = Px(62)})) {
    speed = speed >= kFastest ? kSlowest : speed * 2;
  }
  if (keys && Pressed(Key::kUp)) speed = std::min(speed * 2, kFastest);
  if (keys && Pressed(Key::kDown)) speed = std::max(speed / 2, kSlowest);
  if (speed != view.speed) context.Ask(request::SetSpeed{speed});
  if (keys && Pressed(Key::kHome)) GoToStep(context, 0);
  if (keys && Pressed(Key::kEnd) && !view.timeline.empty()) {
    GoToStep(context, view.timeline.back().step);
  }
}

void DrawTimelineBar(const MatchContext& context, ImVec2 size) {
  const session::View& view = context.view;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("Timeline", size);
  AnnotateItem(AnnotationKind::kControl, "Timeline");
  const Seconds whole = std::max(view.duration, 0.001_s);
  const auto at = [&](Seconds time, float down) {
    return corner + ImVec2(size.x * static_cast<float>(std::clamp(time / whole, 0., 1.)), Px(down));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at({}, 18), at(whole, 40), colour::kBackground, Px(3));
  const WithFont small(Font::kSmall);
  for (std::size_t i = 0; i < view.round_starts.size(); ++i) {
    const ImVec2 low = at(view.round_starts[i], 18);
    const ImVec2 high = at(i + 1 < view.round_starts.size() ? view.round_starts[i + 1] : whole, 40);
    list.AddRectFilled(low, high, i % 2 == 0 ? colour::kRaised : colour::kLine);
    std::string name = fmt::format("Round {}", i + 1);
    if (SizeOf(name).x + Px(10) > high.x - low.x) name = std::to_string(i + 1);
    if (SizeOf(name).x + Px(6) > high.x - low.x) continue;
    DrawText(list, low + ImVec2(Px(5), Px(2)), colour::kText, name);
  }

  const float mouse = ImGui::GetIO().MousePos.x;
  const Ruling* pointed = nullptr;
  for (const session::Moment& moment : view.timeline) {
    const Ruling& ruling = context.now.RulingAt(moment.step);
    list.AddLine(at(moment.time, 36), at(moment.time, 40), colour::kMuted, Px(1));
    if (ruling.verdict == Verdict::kLegal) continue;
    const ImVec2 mark = at(moment.time, 9);
    DrawVerdictMark(list, mark, Px(6), ruling.verdict);
    if (Norm(ImGui::GetIO().MousePos - mark) < Px(8)) pointed = &ruling;
  }
  for (const session::BookmarkView& bookmark : view.bookmarks) {
    const ImVec2 tip = at(bookmark.time, 39);
    list.AddTriangleFilled(tip, tip + ImVec2(Px(6), Px(9)), tip + ImVec2(-Px(6), Px(9)),
                           colour::kAccent);
  }
  list.AddLine(at(view.time, 15), at(view.time, 43), colour::kText, Px(3));

  const Seconds under = whole * std::clamp((mouse - corner.x) / size.x, 0.F, 1.F);
  Tooltip(pointed != nullptr ? pointed->summary : FormatClock(under));
  if (ImGui::IsItemActivated() && pointed != nullptr) {
    GoToStep(context, pointed->step);
  } else if (ImGui::IsItemActivated() ||
             (ImGui::IsItemActive() && pointed == nullptr && ImGui::GetIO().MouseDelta.x != 0)) {
    context.Ask(request::Seek{under});
  }
}

}  // namespace

void DrawTimeline(const MatchContext& context, float height) {
  const Panel strip("Replay", {0, height}, colour::kPanel,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::SetCursorPosY(Px(18));
  DrawTransport(context);
  ImGui::SameLine(0, Px(12));
  const float clock = ImGui::GetCursorPosX();
  const std::string whole = FormatClock(context.view.duration);
  Text(fmt::format("{} / {}", FormatClock(context.view.time), whole));
  ImGui::SetCursorPos({clock + SizeOf(whole).x * 2 + Px(40), Px(4)});
  DrawTimelineBar(context, {std::max(ImGui::GetContentRegionAvail().x, Px(40)), Px(48)});
}

}  // namespace umpire::overlay
