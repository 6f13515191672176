#include "overlay/setup/setup_screen.h"

#include <algorithm>
#include <utility>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/keys.h"
#include "session/setup/setup_session.h"

namespace umpire::overlay::setup {
namespace {

using session::SetupView;

struct ListedPage {
  const char* name;
  const char* purpose;
  std::unique_ptr<SetupPage> contents;
  bool shows_camera = false;
  bool is_optional = false;
  bool is_of_first_game = false;  // A game with a rule set has no such step.
};

std::vector<ListedPage> AllPages(bool& record_video) {
  std::vector<ListedPage> pages;
  const auto add = [&](ListedPage page) { pages.push_back(std::move(page)); };
  add({"Table", "Everything has a usual value. Change only what differs.", MakeTablePage()});
  add({"Sides", "Who plays, and from which edge.", MakeSidesPage()});
  add({"Camera", "It decides how large the markers must be.", MakeCameraPage(), true});
  add({"Armies", "Each unit is given one loose marker.", MakeArmiesPage(), true});
  add({"Kit", "Print it, cut it, and lay it out.", MakeKitPage(), true});
  add({"Lens", "Done once for a camera, this makes it more exact.", MakeLensPage(), true, true});
  add({"Terrain", "Hills, whatever hinders moves or sight, and sectors.", MakeTerrainPage(), true});
  add({"Places", "Seats, where units come on, and parking.", MakePlacesPage(), true});
  add({"March", "A race to the table, on a board of hexes.", MakeMarchPage(), false, true, true});
  add({"Rules", "Confirm the distances, and your house rules.", MakeRulesPage()});
  add({"Play", "Look it over, and begin.", MakePlayPage(record_video), true});
  return pages;
}

// One line of the list of pages. Returns whether it was clicked.
bool DrawPageRow(std::size_t number, const ListedPage& page, bool is_shown) {
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.F), Px(36));
  const bool clicked = ImGui::InvisibleButton(page.name, size);
  AnnotateItem(AnnotationKind::kControl, page.name);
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

class SetupScreen : public SessionScreen<session::SetupSession, SetupView> {
 public:
  SetupScreen(session::SetupHost& host, session::ToSetup start, Navigate navigate)
      : SessionScreen(host, std::move(start), std::move(navigate)) {
    if (CurrentView().file.empty()) return;
    shown_ = pages_.size() - 1;
    Submit({request::RunCamera{}});
  }

  void Drop(Window& /*window*/, const std::filesystem::path& file) override {
    const SetupView view = CurrentView();
    PageContext context{view};
    pages_[shown_].contents->Drop(context, file);
    Submit(context.requests);
  }

  bool MayClose() override {
    const SetupView view = CurrentView();
    PageContext context{view};
    pages_[shown_].contents->Finish(context);
    Submit(context.requests);
    if (!CurrentView().unsaved) return true;
    leaving_ = {.exit = true};
    return false;
  }

 private:
  Requests DrawView(Window& window, const SetupView& view) override {
    PageContext context{view};
    ImGui::BeginDisabled(view.locked);
    DrawPageList(context);
    ImGui::SameLine(0, 0);
    DrawPage(context);
    ImGui::EndDisabled();
    // A page's last edits must reach the view first, since they may leave the game unsaved.
    if (leaving_ && !view.locked && context.requests.empty()) AskBeforeLeaving(context);
    if (!view.locked) CommitWhenDue(window, context);
    if (!view.locked && !ImGui::IsAnyItemActive()) HandleKeys(context);
    return std::move(context.requests);
  }

  // An optional page is reached only from the list.
  [[nodiscard]] std::size_t StepFrom(int way) const {
    std::size_t page = shown_ + way;
    while (pages_[page].is_optional) page += way;
    return page;
  }

  void GoTo(PageContext& context, std::size_t page) {
    pages_[shown_].contents->Finish(context);
    shown_ = page;
    context.Ask(request::RunCamera{pages_[page].shows_camera});
    context.Ask(request::DismissBanners{});
  }

  void Save(PageContext& context) {
    pages_[shown_].contents->Finish(context);
    context.Ask(request::SaveGame{});
  }

  // A drag is one step to undo however long it takes. Typing is committed a second at a time, so
  // that the survey and the recovery copy keep up with a field that is never left.
  void CommitWhenDue(Window& window, PageContext& context) {
    constexpr Seconds kTypingLag{1};
    const Seconds now{ImGui::GetTime()};
    if (!context.view.uncommitted) return typing_since_.reset();
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    if (!typing_since_) typing_since_ = now;
    if (ImGui::IsAnyItemActive() && now < *typing_since_ + kTypingLag) {
      return window.RedrawIn(*typing_since_ + kTypingLag - now);
    }
    // Ahead of this frame's own edits, which are the next step.
    context.requests.emplace(context.requests.begin(), request::CommitEdits{});
    typing_since_.reset();
  }

  void HandleKeys(PageContext& context) {
    const bool shift = ImGui::GetIO().KeyShift;
    if (PressedWithControl('z') && !shift) context.Ask(request::UndoEdit{});
    if (PressedWithControl('y') || (PressedWithControl('z') && shift)) {
      context.Ask(request::RedoEdit{});
    }
    if (PressedWithControl('s')) Save(context);
  }

  void DrawPageList(PageContext& context) {
    const Panel rail("Steps", {Px(188), 0});
    if (Button("‹  Start screen", {.width = -1})) {
      pages_[shown_].contents->Finish(context);
      leaving_.emplace();
    }
    ImGui::Dummy({0, Px(4)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, Px(3)});
    for (std::size_t i = 0, number = 0; i < pages_.size(); ++i) {
      if (pages_[i].is_of_first_game && context.game.rules.set) continue;
      if (DrawPageRow(++number, pages_[i], i == shown_)) GoTo(context, i);
    }
    ImGui::PopStyleVar();
  }

  void DrawPage(PageContext& context) {
    const SetupView& view = context.view;
    const Panel whole("Page", {}, 0, ImGuiWindowFlags_NoScrollbar);
    const ListedPage& page = pages_[shown_];
    const float top = ImGui::GetCursorPosY();
    Text(page.name, colour::kText, Font::kHeading);
    const float foot = top + ImGui::GetItemRectSize().y - Px(1);
    ImGui::SameLine(0, Px(14));
    ImGui::SetCursorPosY(foot - ImGui::GetFontSize());
    Text(page.purpose, colour::kMuted);
    if (DismissableBanner(Tone::kError, view.error_banner) ||
        DismissableBanner(Tone::kNote, view.import_banner) ||
        DismissableBanner(Tone::kNote, view.saved_banner)) {
      context.Ask(request::DismissBanners{});
    }
    if (view.saving_drops_comments) {
      Hint("Saving drops the comments in this game's file. Its old text will be kept beside it.");
    }
    ImGui::BeginChild(page.name, {0, -ImGui::GetFrameHeightWithSpacing()});
    page.contents->Draw(context);
    ImGui::EndChild();
    DrawUndoAndSave(context);
    DrawBackAndNext(context);
  }

  void DrawUndoAndSave(PageContext& context) {
    const SetupView& view = context.view;
    if (Button("Undo", {.disabled_because = view.can_undo ? "" : "Nothing has changed.",
                        .tooltip = "Ctrl+Z"})) {
      context.Ask(request::UndoEdit{});
    }
    ImGui::SameLine();
    if (Button("Redo", {.disabled_because = view.can_redo ? "" : "Nothing was undone.",
                        .tooltip = "Ctrl+Y"})) {
      context.Ask(request::RedoEdit{});
    }
    ImGui::SameLine();
    if (Button("Save", {.tooltip = "Ctrl+S"})) Save(context);
    ImGui::SameLine();
    if (!view.errors.empty()) {
      Text("Something needs mending: see the last step.", colour::kIllegal);
    } else {
      Text(view.unsaved ? "Not saved yet" : "", colour::kMuted);
    }
  }

  void DrawBackAndNext(PageContext& context) {
    const float back = Px(90), next = Px(150), gap = ImGui::GetStyle().ItemSpacing.x;
    ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x - back - gap -
                    next);
    if (Button("Back",
               {.disabled_because = shown_ > 0 ? "" : "This is the first step.", .width = back})) {
      GoTo(context, StepFrom(-1));
    }
    ImGui::SameLine();
    if (shown_ + 1 == pages_.size()) {
      const bool must_save = context.view.unsaved || context.view.file.empty();
      if (Button(must_save ? "Save and play" : "Start playing", {.primary = true, .width = next})) {
        context.Ask(request::SaveAndPlay{record_video_});
      }
      return;
    }
    // Such a field has kept an earlier value, which must not pass for what was typed.
    const std::string refused = AnyFieldRefused() ? "Mend the field that is outlined first." : "";
    if (Button("Next", {.primary = true, .disabled_because = refused, .width = next})) {
      GoTo(context, StepFrom(1));
    }
  }

  void AskBeforeLeaving(PageContext& context) {
    const auto leave = [&](bool save) {
      context.Ask(request::LeaveSetup{save, leaving_->exit});
      leaving_.reset();
    };
    if (!context.view.unsaved) return leave(false);
    const Dialog dialog("Save this game?", {Px(480), 0});
    Paragraph("It has changes that are not saved.");
    if (Button("Save it", {.primary = true})) return leave(true);
    ImGui::SameLine();
    if (Button("Go on editing") || Pressed(Key::kEscape)) return leaving_.reset();
    ImGui::SameLine(0, Px(32));
    if (Button("Discard the changes")) leave(false);
  }

  bool record_video_ = false;
  std::vector<ListedPage> pages_ = AllPages(record_video_);
  std::size_t shown_ = 0;
  std::optional<Seconds> typing_since_;
  std::optional<request::LeaveSetup> leaving_;  // Asked for, and waiting until the game is safe.
};

}  // namespace

std::unique_ptr<Screen> MakeSetupScreen(session::SetupHost& host, session::ToSetup start,
                                        Navigate navigate) {
  return std::make_unique<SetupScreen>(host, std::move(start), std::move(navigate));
}

}  // namespace umpire::overlay::setup
