// What every panel of a match is given: what to read, and where to put what the player asks for.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "session/picture.h"
#include "session/request.h"
#include "session/view/view.h"

namespace umpire::overlay {

namespace request = session::request;
using session::SessionKind;
using session::Situation;

// An action or an overrule that is being filled in.
struct FormDraft {
  Command command;
  std::optional<StepNumber> before;    // It goes into the past, before this step,
  std::optional<StepNumber> replaces;  // or in place of this one's action.
};

// A unit that follows the mouse.
struct Carry {
  UnitId unit;
  bool unjudged = false;  // It will be a `place`.
  bool dragged = false;   // It is put down when the button is let go, and not at a click.
  std::optional<std::size_t> only_base;  // Its place among the poses, when the rest stay.
  TableVector grip;                      // From the mouse to the centre of the base that leads.
  Degrees turned;
  std::vector<TablePoint> waypoints;
  std::vector<UnitId> followers;  // The rest of its group, which keep their places to it.
};

enum class SideTab { kRulings, kUnits, kBookmarks };
enum class Popup { kNone, kActions, kKeys, kUnsavedRulings, kSound, kPhones };

// What the player has open and selected. None of it is part of the match.
struct Workspace {
  std::optional<UnitId> unit;
  std::vector<UnitId> group;      // Units that are dragged together.
  Edge near_edge = Edge::kSouth;  // At the bottom of the screen.
  std::optional<StepNumber> step;
  std::optional<FormDraft> draft;
  std::optional<Carry> carry;
  std::optional<StepNumber> insert_before;  // For the action about to be picked from the list.
  Popup popup = Popup::kNone;
  SideTab tab = SideTab::kRulings;
  bool far_view = false, television = false;
  std::vector<PlayerId> on_phones;
  bool film = false;  // The panel that exports one.
  bool ruler = false, clean_map = false, march_board = false, trails = false, guides = true;
  std::size_t rulings_listed = 40;
  std::size_t question = 0;  // Counted back from the newest.
  std::string bookmark_note;
};

struct MatchContext {
  const session::View& view;
  const session::Picture* picture;  // May be null.
  const Situation& now;  // The view's own; or, on the table, the frozen one if there is one.
  const Game& game;
  const MatchState& state;
  Workspace& work;
  std::vector<session::RequestBody>& requests;
  request::Inquire& inquiry;  // Panels fill it in afresh each frame.

  [[nodiscard]] MatchContext OnTable() const {
    const Situation& shown = view.frozen ? *view.frozen : now;
    return {view, picture, shown, shown.game, shown.state, work, requests, inquiry};
  }

  void Ask(session::RequestBody request) const { requests.push_back(std::move(request)); }
  void Do(Command command) const { Ask(request::Do{std::move(command)}); }

  // Opens a form in place of any other tool.
  void Edit(FormDraft draft) const {
    work.draft = std::move(draft);
    work.carry.reset();
    work.ruler = false;
  }

  [[nodiscard]] bool InReplay() const { return view.kind == SessionKind::kReplay; }
  [[nodiscard]] bool ReadOnly() const { return !view.read_only_because.empty(); }

  // Whether an open question may yet clear this step, so that it is not to be called a fault.
  [[nodiscard]] bool Excused(StepNumber step) const {
    return std::ranges::any_of(view.questions, [&](const Question& question) {
      return std::ranges::count(question.excused, step) > 0;
    });
  }

  // The verdict to show for a ruling.
  [[nodiscard]] Verdict VerdictOn(const Ruling& ruling) const {
    return ruling.verdict == Verdict::kIllegal && Excused(ruling.step) ? Verdict::kClose
                                                                       : ruling.verdict;
  }

  [[nodiscard]] Badge BadgeOn(const Ruling& ruling) const {
    return VerdictOn(ruling) == Verdict::kClose ? Badge::kClose : BadgeOf(ruling);
  }
  // Less those that a question may yet clear.
  [[nodiscard]] std::vector<StepNumber> OpenFouls() const {
    std::vector<StepNumber> fouls = now.open_fouls;
    std::erase_if(fouls, [&](StepNumber step) { return Excused(step); });
    return fouls;
  }

  // The ruling that the player has picked, else the latest.
  [[nodiscard]] const Ruling& InFocus() const {
    return now.RulingAt(work.step.value_or(now.Latest()));
  }
};

}  // namespace umpire::overlay
