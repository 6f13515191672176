#include "overlay/setup/setup_screen.h"

#include <algorithm>
#include <utility>

#include "overlay/frame/fields.h"
#include "overlay/frame/keys.h"
#include "overlay/frame/probe.h"
#include "overlay/frame/widgets.h"
#include "overlay/setup/camera_feed.h"
#include "overlay/setup/keeper.h"
#include "overlay/setup/pages/play_page.h"
#include "overlay/setup/start_screen.h"

namespace umpire::overlay::setup {
namespace {

struct Page {
  const char* name;
  const char* purpose;
  bool is_optional;
  std::unique_ptr<SetupStep> step;
};

// One line of the list of steps. Returns whether it was clicked.
bool DrawStepRow(std::size_t number, const Page& page, bool is_shown) {
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.F), Px(36));
  const bool clicked = ImGui::InvisibleButton(page.name, size);
  ProbeItem(ProbeKind::kControl, page.name);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetItemRectMin();
  if (is_shown || ImGui::IsItemHovered()) {
    list.AddRectFilled(corner, corner + size, colour::kRaised, Px(6));
  }
  const ImVec2 disc = corner + ImVec2(Px(19), size.y / 2);
  list.AddCircleFilled(disc, Px(12), is_shown ? colour::kAccent : colour::kBackground);
  DrawText(list, disc + ImVec2(Px(20), -ImGui::GetFontSize() / 2), colour::kText, page.name);
  const WithFont small(Font::kSmall);
  const std::string digits = std::to_string(number);
  DrawText(list, disc - SizeOf(digits) * 0.5F, is_shown ? colour::kBackground : colour::kMuted,
           digits);
  if (page.is_optional) {
    const ImVec2 word = SizeOf("optional");
    DrawText(list, corner + ImVec2(size.x - word.x - Px(6), (size.y - word.y) / 2),
             Faded(colour::kMuted, 0.75F), "optional");
  }
  return clicked;
}

class SetupScreen : public Screen {
 public:
  SetupScreen(Desk& desk, SetupStart start)
      : bench_{desk, feed_, Draft(start.game), std::move(start.rig), std::move(start.folder)},
        keeper_(bench_, std::move(start.saved), std::move(start.spare_copy)) {
    const auto add = [&](const char* name, const char* purpose, std::unique_ptr<SetupStep> step,
                         bool is_optional = false) {
      pages_.push_back({name, purpose, is_optional, std::move(step)});
    };
    add("Table", "Everything has a usual value. Change only what differs.", MakeTableStep(bench_));
    add("Sides", "Who plays, and from which edge.", MakeSidesStep(bench_));
    add("Armies", "Each base is given a marker of its own.", MakeArmiesStep(bench_));
    add("Kit", "The markers by which the camera follows play.", MakeKitStep(bench_));
    add("Camera", "It must see the whole table, and stay still.", MakeCameraStep(bench_));
    add("Lens", "Done once for a camera, this makes it more exact.", MakeLensStep(bench_), true);
    add("Terrain", "Hills, whatever hinders moves or sight, and sectors.", MakeTerrainStep(bench_));
    add("Places", "Seats, entry points and parking.", MakePlacesStep(bench_));
    add("March", "A race to the table, on a board of hexes.", MakeMarchStep(bench_), true);
    add("Rules", "Confirm the Critical Distance, and your house rules.", MakeRulesStep(bench_));
    auto play = std::make_unique<PlayStep>(bench_, keeper_);
    play_ = play.get();
    add("Play", "Look it over, and begin.", std::move(play));
    if (!keeper_.Saved().file.empty()) shown_ = pages_.size() - 1;
  }

  void Draw(Window& window) override {
    keeper_.Tend(window);
    for (const Page& page : pages_) page.step->Tend(window);
    // Nothing may change between the save and whatever follows it.
    ImGui::BeginDisabled(IsBusy());
    DrawSteps();
    ImGui::SameLine(0, 0);
    DrawPage(window);
    ImGui::EndDisabled();
    if (leaving_ && !IsBusy()) AskBeforeLeaving();
    if (IsBusy()) return;
    SettleWhenDue(window);
    if (!ImGui::IsAnyItemActive()) HandleKeys();
  }

  bool MayClose() override {
    pages_[shown_].step->Leave();
    if (!keeper_.HasChanges()) return true;
    leaving_ = [](Window& window) { window.Close(); };
    return false;
  }

 private:
  [[nodiscard]] bool IsBusy() const { return keeper_.IsSaving() || play_->IsStarting(); }

  void GoTo(std::size_t page) {
    pages_[shown_].step->Leave();
    shown_ = page;
  }

  void Save() {
    pages_[shown_].step->Leave();
    keeper_.Save();
  }

  // A drag is one change however long it takes. Typing is taken a second at a time, so that the
  // survey and the spare copy keep up with a field that is never left.
  void SettleWhenDue(Window& window) {
    constexpr Seconds kTypingLag{1};
    const Seconds now{ImGui::GetTime()};
    Draft& draft = bench_.draft;
    if (draft.game == draft.Settled()) return typing_since_.reset();
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    if (!typing_since_) typing_since_ = now;
    if (ImGui::IsAnyItemActive() && now < *typing_since_ + kTypingLag) {
      return window.RedrawIn(*typing_since_ + kTypingLag - now);
    }
    draft.Settle();
    window.RedrawIn(0_s);
  }

  void HandleKeys() {
    if (PressedWithControl('z'))
      ImGui::GetIO().KeyShift ? bench_.draft.Redo() : bench_.draft.Undo();
    if (PressedWithControl('y')) bench_.draft.Redo();
    if (PressedWithControl('s')) Save();
  }

  void DrawSteps() {
    const Panel rail("Steps", {Px(188), 0});
    if (Button("‹  Start screen", {.width = -1})) {
      pages_[shown_].step->Leave();
      leaving_ = [desk = &bench_.desk](Window& window) { window.Show(MakeStartScreen(*desk)); };
    }
    ImGui::Dummy({0, Px(4)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, Px(3)});
    for (std::size_t i = 0; i < pages_.size(); ++i) {
      if (DrawStepRow(i + 1, pages_[i], i == shown_)) GoTo(i);
    }
    ImGui::PopStyleVar();
  }

  void DrawPage(Window& window) {
    const Panel whole("Page", {}, 0, ImGuiWindowFlags_NoScrollbar);
    const Page& page = pages_[shown_];
    const float top = ImGui::GetCursorPosY();
    Text(page.name, colour::kText, Font::kHeading);
    const float foot = top + ImGui::GetItemRectSize().y - Px(1);
    ImGui::SameLine(0, Px(14));
    ImGui::SetCursorPosY(foot - ImGui::GetFontSize());
    Text(page.purpose, colour::kMuted);
    keeper_.DrawNews();
    if (keeper_.Saved().has_comments && keeper_.HasChanges()) {
      Hint("Saving drops the comments in this game's file. Its old text will be kept beside it.");
    }
    ImGui::BeginChild(page.name, {0, -ImGui::GetFrameHeightWithSpacing()});
    page.step->Draw(window);
    ImGui::EndChild();
    DrawFooter();
  }

  void DrawFooter() {
    Draft& draft = bench_.draft;
    if (Button("Undo", {.disabled_because = draft.CanUndo() ? "" : "Nothing has changed.",
                        .tooltip = "Ctrl+Z"})) {
      draft.Undo();
    }
    ImGui::SameLine();
    if (Button("Redo", {.disabled_because = draft.CanRedo() ? "" : "Nothing was undone.",
                        .tooltip = "Ctrl+Y"})) {
      draft.Redo();
    }
    ImGui::SameLine();
    if (Button("Save", {.tooltip = "Ctrl+S"})) Save();
    ImGui::SameLine();
    // Such a field has kept an earlier value, which must not pass for what was typed.
    const std::string refused = AnyFieldRefused() ? "Mend the field that is outlined first." : "";
    if (!keeper_.Faults().empty()) {
      Text("Something needs mending: see the last step.", colour::kIllegal);
    } else {
      Text(keeper_.HasChanges() ? "Not saved yet" : "", colour::kMuted);
    }

    const float back = Px(90), next = Px(150), gap = ImGui::GetStyle().ItemSpacing.x;
    ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x - back - gap -
                    next);
    if (Button("Back",
               {.disabled_because = shown_ > 0 ? "" : "This is the first step.", .width = back})) {
      GoTo(shown_ - 1);
    }
    ImGui::SameLine();
    if (shown_ + 1 < pages_.size()) {
      if (Button("Next", {.primary = true, .disabled_because = refused, .width = next}))
        GoTo(shown_ + 1);
    } else if (Button(keeper_.HasChanges() || keeper_.Saved().file.empty() ? "Save and play"
                                                                           : "Start playing",
                      {.primary = true, .width = next})) {
      play_->Play();
    }
  }

  void AskBeforeLeaving() {
    const auto leave_unsaved = [&] { keeper_.Discard(std::exchange(leaving_, {})); };
    if (!keeper_.HasChanges()) return leave_unsaved();
    const Dialog dialog("Save this game?", {Px(480), 0});
    Paragraph("It has changes that are not saved.");
    if (Button("Save it", {.primary = true})) return keeper_.Save({}, std::exchange(leaving_, {}));
    ImGui::SameLine();
    if (Button("Go on editing") || Pressed(Key::kEscape)) leaving_ = {};
    ImGui::SameLine(0, Px(32));
    if (Button("Discard the changes") && leaving_) leave_unsaved();
  }

  CameraFeed feed_;
  Bench bench_;
  Keeper keeper_;
  std::vector<Page> pages_;
  PlayStep* play_ = nullptr;
  std::size_t shown_ = 0;
  std::optional<Seconds> typing_since_;
  Then leaving_;  // What the player has asked for, once the game is safe.
};

}  // namespace

std::unique_ptr<Screen> MakeSetupScreen(Desk& desk, SetupStart start) {
  return std::make_unique<SetupScreen>(desk, std::move(start));
}

}  // namespace umpire::overlay::setup
