#include "overlay/match/match_screen.h"

#include "overlay/frame/fields.h"
#include "overlay/frame/keys.h"
#include "overlay/frame/scenery.h"
#include "overlay/frame/widgets.h"
#include "overlay/match/form_fields.h"
#include "overlay/match/march_board.h"
#include "overlay/match/panels.h"
#include "overlay/match/table/guides_layer.h"
#include "overlay/match/table/move_tool.h"
#include "overlay/match/table/ruler_tool.h"
#include "overlay/match/timeline.h"
#include "overlay/match/ui_commands.h"

namespace umpire::overlay {
namespace {

// The newest few, so that a run of warnings cannot push the game off the screen.
void DrawMessages(const SessionView& view, std::vector<Request>& requests) {
  const std::size_t count = view.messages.size();
  for (std::size_t i = count - std::min<std::size_t>(count, 2); i < count; ++i) {
    const Message& message = view.messages[i];
    const WithId id(message.id);
    if (Banner(message.is_error ? Tone::kError : Tone::kNote, message.text, true)) {
      requests.emplace_back(request::DismissMessage{message.id});
    }
  }
}

class MatchScreen : public Screen {
 public:
  MatchScreen(MatchLink link, MatchScreenOptions options)
      : link_(std::move(link)), options_(std::move(options)) {}

  void Draw(Window& window) override {
    const std::shared_ptr<const SessionView> view = link_.view();
    std::vector<Request> requests;
    if (view && view->history) {
      Follow(view, window);
      DrawMatch({*view, now_, *now_, now_->game, now_->state, work_, requests}, window);
    } else {
      const Panel waiting("Opening");
      Heading(view && !view->messages.empty() ? "The match is not open" : "Opening the match…");
      if (view) DrawMessages(*view, requests);
      if (options_.leave && Button("Leave")) options_.leave(window);
    }
    for (Request& request : requests) link_.submit(std::move(request));
  }

 private:
  void Follow(const std::shared_ptr<const SessionView>& view, Window& window) {
    if (!now_ || now_->history != view->history || now_->shown != view->shown_step) {
      const bool first = !now_;
      const bool was_setup = first || now_->state.phase == Phase::kSetup;
      now_ = std::make_shared<Situation>(view->history, view->shown_step);
      work_.step.reset();
      if (first) Open(*view, window);
      if (was_setup && now_->state.phase != Phase::kSetup) {
        work_.march_board = false;
        work_.tab = SideTab::kRulings;
      }
    }
    // A frozen picture keeps the outlines and bounds that go with it.
    if (!view->frozen || !table_view_ || !table_view_->frozen) {
      table_view_ = view;
      table_now_ = now_;
    }
  }

  void Open(const SessionView& view, Window& window) {
    const Game& game = now_->game;
    window.SetTitle(game.title.empty() ? "Umpire" : game.title + " – Umpire");
    work_.trails = view.kind == SessionKind::kReplay;
    work_.march_board = !game.march.counters.empty() && !now_->state.contact;
    if (view.kind == SessionKind::kMap) work_.tab = SideTab::kUnits;
  }

  void DrawMatch(const MatchContext& context, Window& window) {
    const float gap = Px(2), headline = Px(76), toolbar = Px(46);
    const float replay = context.InReplay() ? Px(58) : 0;
    const float side = std::min(Px(356), ImGui::GetContentRegionAvail().x * 0.4F);
    const auto next_row = [&] { ImGui::SetCursorScreenPos({0, ImGui::GetItemRectMax().y + gap}); };
    if (work_.popup == Popup::kNone && Pressed(Key::kEscape)) PutToolDown(context);
    DrawStatusBar(context);
    next_row();
    const float middle = std::floor(ImGui::GetContentRegionAvail().y - toolbar - replay - gap);
    ImGui::BeginChild("Main", {-side, middle}, false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (work_.march_board) {
      march_.Draw(context, {0, -headline});
    } else {
      DrawTable({*table_view_, table_now_, *table_now_, table_now_->game, table_now_->state, work_,
                 context.requests},
                context.view, {0, -headline});
    }
    ImGui::SetCursorPosY(middle - headline);
    DrawRulingHeadline(context, headline);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    DrawSidePanel(context, middle);
    next_row();
    if (context.InReplay()) {
      timeline_.Draw(context, replay - gap);
      next_row();
    }
    std::function<void()> leave;
    if (options_.leave) leave = [&] { options_.leave(window); };
    DrawToolbar(context, canvas_, leave);
  }

  void PutToolDown(const MatchContext& context) {
    if (!work_.draft && !work_.carry && !work_.ruler) {
      if (!work_.unit && !work_.step && !context.view.messages.empty()) {
        context.requests.emplace_back(request::DismissMessage{context.view.messages.back().id});
      }
      work_.unit.reset();
      work_.step.reset();
    }
    work_.draft.reset();
    work_.carry.reset();
    work_.ruler = false;
  }

  // Returns whether it is the camera's picture.
  bool DrawTableSurface(const MatchContext& context) {
    const std::shared_ptr<const Picture>& picture = context.view.picture;
    const bool pictured =
        picture && !work_.clean_map && canvas_.DrawPicture(*picture, context.game.terrain);
    if (!pictured) canvas_.DrawGround(context.game.display, context.MayPremeasure());
    DrawScenery(canvas_, context.game, pictured);
    return pictured;
  }

  void DrawTable(const MatchContext& context, const SessionView& live, ImVec2 size) {
    if (work_.step > context.now.history->LastStep()) work_.step.reset();
    if (!work_.ruler) ruler_ = {};
    canvas_.Begin(context.game.table.width, context.game.table.depth, size);
    const bool pictured = DrawTableSurface(context);
    if (!work_.ruler) guides_.Draw(context, canvas_);
    if (work_.trails) DrawTrails(context, canvas_);
    DrawPieces(context, canvas_, pictured);
    if (work_.ruler) {
      ruler_.UseTable(context, canvas_, [&] {
        if (!DrawTableSurface(context)) DrawPieces(context, canvas_, false);
      });
    } else {
      DrawRulingMarks(context, canvas_);
      work_.draft ? form_.UseTable(context, canvas_) : move_tool_.Use(context, canvas_);
    }
    DrawTableNotices(context, live);
    canvas_.End();
  }

  void DrawTableNotices(const MatchContext& context, const SessionView& live) const {
    ImVec2 at = canvas_.TopLeft() + ImVec2(canvas_.Size().x / 2, Px(24));
    const auto notice = [&](const std::string& text, Colour fill) {
      if (text.empty()) return;
      canvas_.Label(
          canvas_.ToTable(at), text,
          {.ink = colour::kBackground, .fill = fill, .font = Font::kStrong, .pivot = {0.5F, 0}});
      at.y += Px(26);
    };
    notice(live.source_status, colour::kAccent);
    if (!live.judging) notice("Judging is suspended. J resumes it.", colour::kClose);
    if (live.frozen) notice("The picture is frozen. Z lets it go.", colour::kAccent);
    if (work_.carry) notice(CarryHint(context), colour::kMuted);
  }

  // Until the anchors are read there is no table to square, and the players need to aim the camera.
  void DrawRawPicture(const MatchContext& context) {
    const std::shared_ptr<const Picture>& picture = context.view.picture;
    if (!picture || picture->camera || picture->squared) return;
    const float width = ImGui::GetContentRegionAvail().x;
    ShowPicture(raw_picture_, picture->colour, {width, width * 9 / 16});
    Hint("The camera must see at least four of the anchors.");
  }

  void DrawSidePanel(const MatchContext& context, float height) {
    const Panel panel("Side", {0, height});
    DrawMessages(context.view, context.requests);
    if (work_.draft) return form_.Draw(context);
    if (work_.ruler) {
      return ruler_.DrawPanel({*table_view_, table_now_, *table_now_, table_now_->game,
                               table_now_->state, work_, context.requests});
    }
    if (!options_.notice.empty()) Paragraph(options_.notice, colour::kAccent, Font::kSmall);
    DrawRawPicture(context);
    DrawQuestion(context);
    if (work_.march_board) return DrawCounterList(context);
    if (work_.unit) {
      DrawUnitCard(context, *work_.unit);
    } else if (context.view.questions.empty() && !context.InReplay()) {
      for (const std::string& reminder : context.now.reminders) Hint(reminder);
    }
    auto tab = static_cast<std::size_t>(work_.tab);
    Segments("##Lists", tab, {"Rulings", "Units", "Bookmarks"});
    work_.tab = static_cast<SideTab>(tab);
    const WithId id(tab);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {Px(4), Px(4)});
    const Panel list("List", {0, std::max(ImGui::GetContentRegionAvail().y, Px(120))}, 0);
    ImGui::PopStyleVar();
    if (work_.tab == SideTab::kRulings) DrawRulingsFeed(context);
    if (work_.tab == SideTab::kUnits) DrawUnitList(context);
    if (work_.tab == SideTab::kBookmarks) DrawBookmarks(context);
  }

  MatchLink link_;
  MatchScreenOptions options_;
  std::shared_ptr<const Situation> now_, table_now_;
  std::shared_ptr<const SessionView> table_view_;
  Workspace work_;
  TableCanvas canvas_;
  Texture raw_picture_;
  Guides guides_;
  MoveTool move_tool_;
  RulerTool ruler_;
  FormPanel form_;
  MarchBoardView march_;
  Timeline timeline_;
};

}  // namespace

std::unique_ptr<Screen> MakeMatchScreen(MatchLink link, MatchScreenOptions options) {
  return std::make_unique<MatchScreen>(std::move(link), std::move(options));
}

}  // namespace umpire::overlay
