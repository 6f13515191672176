#include "overlay/match/match_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "overlay/far/far_view.h"
#include "overlay/match/bookmarks.h"
#include "overlay/match/companion_dialogs.h"
#include "overlay/match/film_panel.h"
#include "overlay/match/form_panel.h"
#include "overlay/match/march_board.h"
#include "overlay/match/open_fouls_card.h"
#include "overlay/match/question_card.h"
#include "overlay/match/ruling_headline.h"
#include "overlay/match/rulings_feed.h"
#include "overlay/match/status_bar.h"
#include "overlay/match/table/guides_layer.h"
#include "overlay/match/table/move_tool.h"
#include "overlay/match/table/pieces_layer.h"
#include "overlay/match/table/relief_drawing.h"
#include "overlay/match/table/ruler_tool.h"
#include "overlay/match/table/ruling_layer.h"
#include "overlay/match/timeline.h"
#include "overlay/match/toolbar.h"
#include "overlay/match/unit_panels.h"
#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/scenery.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay {
namespace {

// The newest few, so that a run of warnings cannot push the game off the screen.
void DrawMessages(const MatchContext& context) {
  const std::vector<session::Message>& messages = context.view.messages;
  const std::size_t count = messages.size();
  for (std::size_t i = count - std::min<std::size_t>(count, 2); i < count; ++i) {
    const WithId id(messages[i].id);
    if (Banner(messages[i].is_error ? Tone::kError : Tone::kNote, messages[i].text, true)) {
      context.Ask(request::DismissMessage{messages[i].id});
    }
  }
}

// Actions cannot be compared, but one that is being tried changes only with input.
bool MayDiffer(const request::Inquire& now, const request::Inquire& before) {
  const auto compared = [](const request::Inquire& one) {
    return std::tuple(one.ruler, one.preview.has_value(), one.guides, one.guided_unit,
                      one.situation_before);
  };
  return compared(now) != compared(before) || (now.preview && AnyInput());
}

class MatchScreen : public Screen {
 public:
  MatchScreen(std::shared_ptr<session::Session> running, MatchScreenOptions options)
      : session_(std::move(running)), options_(std::move(options)) {
    if (options_.phones) work_.popup = Popup::kPhones;
    phones_.emplace(options_.serve_phones, std::move(options_.phones));
  }

  void Drop(Window& /*window*/, const std::filesystem::path& file) override {
    if (!now_) return;
    photo_is_done_ = false;
    photo_ = options_.open_photo(file, now_->game, [this] { photo_is_done_ = true; });
  }

  void Draw(Window& window) override {
    if (photo_is_done_) photo_.reset();
    const auto [view, picture] = session_->SnapshotFor(session::kSharedScreen);
    far_.UpdateTelevision(view, work_.television);
    if (photo_ && work_.popup != Popup::kUnsavedRulings) return photo_->Draw(window);
    NoteChanges(view, window);
    OpenNewDocuments(view);
    std::vector<session::RequestBody> requests;
    request::Inquire inquiry;
    const MatchContext context{view,        picture.get(), *now_,    now_->game,
                               now_->state, work_,         requests, inquiry};
    work_.on_phones = phones_->SeatsTaken();
    const bool had_television = work_.television;
    if (work_.far_view) {
      far_.Draw(view);
      RunKeysFromAfar(context);
    } else {
      DrawMatch(context, window);
    }
    if (work_.television != had_television) window.RedrawIn(0_s);
    if (work_.popup == Popup::kPhones) window.RedrawIn(0.5_s);
    if ((work_.popup == Popup::kSound && DrawSoundDialog(*options_.voice)) ||
        (work_.popup == Popup::kPhones && phones_->Draw(context))) {
      work_.popup = Popup::kNone;
    }
    if (work_.popup == Popup::kUnsavedRulings) DrawUnsavedWarning(window);
    if (MayDiffer(inquiry, inquired_)) requests.emplace_back(inquired_ = inquiry);
    for (session::RequestBody& request : requests) {
      session_->Submit({session::kSharedScreen, std::move(request)});
    }
  }

  bool MayClose() override { return MayLeave(&Window::Close); }

 private:
  // If not, the players are asked, and `leave` is called should they insist.
  bool MayLeave(std::function<void(Window&)> leave) {
    if (unsaved_rulings_ == 0) return true;
    leave_anyway_ = std::move(leave);
    work_.popup = Popup::kUnsavedRulings;
    return false;
  }

  void DrawUnsavedWarning(Window& window) {
    const Dialog dialog("The match is not saved", {Px(520), 0});
    Paragraph(fmt::format(
        "Rulings that could not be written: {}. Umpire tries again every two seconds, so make "
        "room on the disk, or put the drive back. If you leave now, they are lost.",
        unsaved_rulings_));
    if (Button("Stay", {.primary = true, .key = "Esc"}) || unsaved_rulings_ == 0)
      work_.popup = Popup::kNone;
    ImGui::SameLine();
    if (Button("Leave without them")) leave_anyway_(window);
  }

  void OpenNewDocuments(const session::View& view) {
    for (const session::Message& message : view.messages) {
      if (message.document.empty() || message.id <= last_document_) continue;
      last_document_ = message.id;
      // If there is no viewer, the message still says where the file is.
      viewing_.Start([show = options_.show_document, file = message.document] {
        show(file);
        return true;
      });
    }
  }

  void NoteChanges(const session::View& view, Window& window) {
    unsaved_rulings_ = view.unsaved_rulings;
    const std::shared_ptr<const Situation> was = std::exchange(now_, view.situation);
    if (was == now_) return;
    work_.step.reset();
    if (!was) Open(view, window);
    if ((!was || was->state.phase == Phase::kSetup) && now_->state.phase != Phase::kSetup) {
      work_.march_board = false;
      work_.tab = SideTab::kRulings;
    }
  }

  void Open(const session::View& view, Window& window) {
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
      DrawTable(context.OnTable(), {0, -headline});
    }
    ImGui::SetCursorPosY(middle - headline);
    DrawRulingHeadline(context, headline);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    DrawSidePanel(context, middle);
    next_row();
    if (context.InReplay()) {
      DrawTimeline(context, replay - gap);
      next_row();
    }
    std::function<void()> leave;
    if (options_.leave) {
      leave = [&] {
        if (MayLeave(options_.leave)) options_.leave(window);
      };
    }
    DrawToolbar(context, work_.march_board ? march_.Canvas() : canvas_, leave);
  }

  void PutToolDown(const MatchContext& context) {
    if (!work_.draft && !work_.carry && !work_.ruler && !work_.film) {
      if (!work_.unit && !work_.step && !context.view.messages.empty()) {
        context.Ask(request::DismissMessage{context.view.messages.back().id});
      }
      work_.unit.reset();
      work_.group.clear();
      work_.step.reset();
    }
    work_.draft.reset();
    work_.carry.reset();
    work_.ruler = work_.film = false;
  }

  // Returns whether it is the camera's picture.
  bool DrawTableSurface(const MatchContext& context) {
    const session::Picture* picture = context.picture;
    const bool pictured = picture != nullptr && !work_.clean_map &&
                          canvas_.DrawPicture(*picture, context.game.terrain);
    if (!pictured) canvas_.DrawGround(context.game.display, context.now.may_premeasure);
    if (!pictured && context.view.relief)
      DrawRelief(canvas_, *context.view.relief, context.game.display);
    DrawScenery(canvas_, context.game, pictured);
    for (const sets::TableMark& mark : context.now.marks) DrawMark(canvas_, context.game, mark);
    return pictured;
  }

  void DrawTable(const MatchContext& context, ImVec2 size) {
    if (work_.step > context.now.LastStep()) work_.step.reset();
    if (!work_.ruler) ruler_ = {};
    canvas_.TurnTo(work_.near_edge);
    canvas_.Begin(context.game.table.width, context.game.table.depth, size);
    const bool pictured = DrawTableSurface(context);
    if (work_.guides && !work_.ruler) DrawGuides(context, canvas_);
    if (work_.trails) DrawTrails(context, canvas_);
    const std::optional<UnitId> named = DrawPieces(context, canvas_, pictured);
    if (work_.ruler) {
      ruler_.UseTable(context, canvas_, named, [&] {
        if (!DrawTableSurface(context)) DrawPieces(context, canvas_, false);
      });
    } else {
      DrawRulingMarks(context, canvas_);
      work_.draft ? form_.UseTable(context, canvas_) : move_tool_.Use(context, canvas_);
    }
    DrawTableNotices(context);
    canvas_.End();
  }

  void DrawTableNotices(const MatchContext& context) const {
    ImVec2 at = canvas_.TopLeft() + ImVec2(canvas_.Size().x / 2, Px(24));
    const auto notice = [&](const std::string& text, Colour fill) {
      if (text.empty()) return;
      canvas_.Label(
          canvas_.ToTable(at), text,
          {.ink = colour::kBackground, .fill = fill, .font = Font::kStrong, .pivot = {0.5F, 0}});
      at.y += Px(26);
    };
    notice(context.view.source_status, colour::kAccent);
    if (!context.view.judging) notice("Judging is suspended. J resumes it.", colour::kClose);
    if (context.view.frozen) notice("The picture is frozen. Z lets it go.", colour::kAccent);
    if (!work_.carry && !work_.group.empty())
      notice("Drag any of the group to move them all. Esc lets go.", colour::kMuted);
    if (work_.carry) notice(CarryHint(context), colour::kMuted);
  }

  // Until the anchors are read there is no table to square, and the players need to aim the camera.
  void DrawRawPicture(const MatchContext& context) {
    const session::Picture* picture = context.picture;
    if (picture == nullptr || picture->camera || picture->squared) return;
    const float width = ImGui::GetContentRegionAvail().x;
    ShowPicture(raw_picture_, picture->colour, {width, width * 9 / 16});
    Hint("The camera must see at least four of the anchors.");
  }

  void DrawSidePanel(const MatchContext& context, float height) {
    const Panel panel("Side", {0, height});
    if (context.ReadOnly()) Banner(Tone::kWarning, context.view.read_only_because);
    DrawMessages(context);
    if (work_.draft) return form_.Draw(context);
    if (work_.ruler) {
      return ruler_.DrawPanel(context.OnTable());
    }
    if (work_.film) return film_.Draw(context);
    if (!options_.notice.empty()) Paragraph(options_.notice, colour::kAccent, Font::kSmall);
    DrawRawPicture(context);
    DrawQuestion(context);
    if (work_.march_board) return DrawCounterList(context);
    DrawOpenFouls(context);
    if (work_.unit) {
      DrawUnitCard(context, *work_.unit);
    } else if (context.view.questions.empty() && !context.InReplay()) {
      for (const std::string& reminder : context.now.reminders) Hint(reminder);
      if (context.view.kind == SessionKind::kMap && context.state.phase == Phase::kSetup)
        Hint("Click a unit below, and then its place on the map.");
    }
    auto tab = static_cast<std::size_t>(work_.tab);
    SegmentedControl("##Lists", tab, {"Rulings", "Units", "Bookmarks"});
    work_.tab = static_cast<SideTab>(tab);
    const WithId id(tab);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {Px(4), Px(4)});
    const Panel list("List", {0, std::max(ImGui::GetContentRegionAvail().y, Px(120))}, 0);
    ImGui::PopStyleVar();
    if (work_.tab == SideTab::kRulings) DrawRulingsFeed(context);
    if (work_.tab == SideTab::kUnits) DrawUnitList(context);
    if (work_.tab == SideTab::kBookmarks) DrawBookmarks(context);
  }

  std::shared_ptr<session::Session> session_;
  MatchScreenOptions options_;
  std::shared_ptr<const Situation> now_;
  request::Inquire inquired_;
  std::size_t unsaved_rulings_ = 0;
  std::function<void(Window&)> leave_anyway_;
  Workspace work_;
  TableCanvas canvas_;
  Texture raw_picture_;
  MoveTool move_tool_;
  RulerTool ruler_;
  FormPanel form_;
  MarchBoardView march_;
  FilmPanel film_;
  FarView far_;
  std::optional<PhonesDialog> phones_;
  std::unique_ptr<Screen> photo_;  // In front of the match, which goes on.
  bool photo_is_done_ = false;
  std::size_t last_document_ = 0;
  Job<bool> viewing_;
};

}  // namespace

std::unique_ptr<Screen> MakeMatchScreen(std::shared_ptr<session::Session> running,
                                        MatchScreenOptions options) {
  return std::make_unique<MatchScreen>(std::move(running), std::move(options));
}

}  // namespace umpire::overlay
