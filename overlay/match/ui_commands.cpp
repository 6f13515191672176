#include "overlay/match/ui_commands.h"

#include <algorithm>

#include "overlay/match/action_forms.h"
#include "rules/game/play/contest.h"
#include "rules/table/arrangement.h"

namespace umpire::overlay {
namespace {

std::string Unless(bool holds, const char* reason) { return holds ? "" : reason; }

// Guesses for the forms, from what is selected and whose Turn it is.
class FormDefaults {
 public:
  explicit FormDefaults(const MatchContext& context) : context_(context), state_(context.state) {}

  [[nodiscard]] UnitId OneUnit() const { return context_.work.unit.value_or(UnitId{}); }

  [[nodiscard]] std::vector<UnitId> Units() const {
    return context_.work.unit ? std::vector{OneUnit()} : std::vector<UnitId>{};
  }

  [[nodiscard]] PlayerId Holder() const { return state_.baton.value_or(PlayerId{}); }

  [[nodiscard]] SideId Mover() const { return context_.now.SideToMove().value_or(SideId{}); }

  [[nodiscard]] TablePoint Middle() const {
    return {context_.game.table.width / 2, context_.game.table.depth / 2};
  }

  [[nodiscard]] Placement Where() const {
    if (state_.units.empty()) return {};
    const UnitPoses& poses = state_.units[OneUnit()].poses;
    if (poses.empty()) return {.at = Middle(), .facing = HomeFacing(context_, OneUnit())};
    return {.at = poses.front().pose.at};
  }

  [[nodiscard]] UnitId EnemyOf(UnitId unit) const {
    for (const UnitId other : state_.units.Ids()) {
      const UnitState& now = state_.units[other];
      if (!now.poses.empty() && now.side != state_.units[unit].side) return other;
    }
    return unit;
  }

  // Of the selected unit's move if it has made one, else of the latest move.
  [[nodiscard]] action::Contest Contest() const {
    UnitId unit = OneUnit();
    const Situation& now = context_.now;
    if (!context_.work.unit || !state_.units[unit].move) {
      for (std::size_t i = now.round_begins; i < now.steps.size(); ++i) {
        const Ruling& ruling = now.RulingAt(now.steps[i]);
        if (ruling.action == action::Move::kName && ruling.unit) unit = *ruling.unit;
      }
    }
    action::Contest contest{unit, EnemyOf(unit), Middle()};
    if (const auto chance = WhoMayContest(context_.game, state_, unit)) {
      if (!chance->by.empty()) contest.by = chance->by.front();
      if (!chance->path.empty()) contest.at = chance->path[(chance->path.size() - 1) / 2];
    }
    return contest;
  }

  [[nodiscard]] action::Nominate Nomination() const {
    const IdVector<Player>& players = context_.game.players;
    for (const PlayerId player : players.Ids()) {
      if (players[player].reports_to) return {*players[player].reports_to, player, Units()};
    }
    return {};
  }

  [[nodiscard]] action::Fire Fire() const {
    const std::vector<ImpactToken>& impacts = context_.game.tokens.impacts;
    action::Fire fire{Mover(), Middle(), impacts.empty() ? 50_mm : impacts.front().radius};
    if (context_.work.unit) fire.by = OneUnit();
    return fire;
  }

  [[nodiscard]] action::Retire Retirement() const {
    return {SideId{state_.owed.back() > state_.owed.front() ? 1U : 0U}, Units()};
  }

 private:
  const MatchContext& context_;
  const MatchState& state_;
};

UiCommand Toggle(std::string label, std::string key, bool& flag,
                 std::string disabled_because = {}) {
  return {std::move(label), std::move(key), [&flag] { flag = !flag; }, std::move(disabled_because),
          flag};
}

UiCommand RequestCommand(const MatchContext& context, std::string label, std::string key,
                         session::RequestBody request, std::string disabled_because = {},
                         bool on = false) {
  return {std::move(label), std::move(key),
          [&context, request = std::move(request)] { context.Ask(request); },
          std::move(disabled_because), on};
}

}  // namespace

Degrees HomeFacing(const MatchContext& context, UnitId unit) {
  const Game& game = context.game;
  const UnitState& now = context.state.units[unit];
  Edge edge = now.side ? game.sides[*now.side].edge : Edge::kSouth;
  if (now.arrival && game.entry_points[now.arrival->entry].at) {
    edge = NearestEdge(game.table, *game.entry_points[now.arrival->entry].at);
  }
  return Bearing(InwardFacing(edge));
}

std::vector<CommandGroup> ActionCommands(const MatchContext& context) {
  const Game& game = context.game;
  const FormDefaults defaults(context);
  const auto form = [&](const Action& blank, const char* key, const std::string& disabled = {},
                        const std::function<Action()>& guessed = {}) {
    const auto open = [&context, blank, guessed] {
      const std::optional<StepNumber> before = context.work.insert_before;
      context.Edit({.command = guessed ? guessed() : blank,
                    .before = before ? before : context.now.upcoming});
    };
    return UiCommand{TitleOf(blank), key, open,
                     context.ReadOnly() ? context.view.read_only_because : disabled};
  };
  const std::string units = Unless(!game.units.empty(), "This game has no units.");
  const std::string entries = game.entry_points.empty() ? "This game has no entry points." : units;
  const std::string neutrals = Unless(!game.neutrals.empty(), "This game has no neutrals.");
  const std::string baton =
      Unless(game.rules.sequence == Sequence::kBaton, "This game is played with no baton.");
  const std::string chain =
      Unless(defaults.Nomination().by != defaults.Nomination().to, "Nobody has a subordinate.");
  const auto melee = [defaults] {
    return action::Melee{defaults.OneUnit(), defaults.EnemyOf(defaults.OneUnit())};
  };
  if (game.rules.set) {
    return {{"Sequence",
             {form(action::Start{}, "S"), form(action::Pass{}, "P", baton),
              form(action::Next{}, "N"), form(action::End{}, "")}},
            {"Units",
             {form(action::Move{defaults.OneUnit(), defaults.Where()}, "", units),
              form(action::Place{defaults.OneUnit(), defaults.Where()}, "", units),
              form(action::Deploy{defaults.OneUnit(), defaults.Where()}, "", units),
              form(action::Remove{defaults.Units()}, "Del", units)}}};
  }
  return {
      {"Sequence",
       {form(action::Start{}, "S"), form(action::Pass{}, "P", baton), form(action::Next{}, "N"),
        form(defaults.Nomination(), "K", chain), form(action::Argue{defaults.Holder()}, "G"),
        form(action::Trouble{defaults.Units()}, "", units), form(action::End{}, "")}},
      {"Moving",
       {form(action::Move{defaults.OneUnit(), defaults.Where()}, "", units),
        form(action::Place{defaults.OneUnit(), defaults.Where()}, "", units),
        form(action::Contest{}, "C", units, [defaults] { return defaults.Contest(); }),
        form(action::March{}, "", Unless(!game.march.counters.empty(), "This game has no march.")),
        form(action::Arrive{defaults.Units()}, "", entries),
        form(action::Deploy{defaults.OneUnit(), defaults.Where()}, "", units),
        form(action::Divert{defaults.Units()}, "", entries)}},
      {"Fighting and neutrals",
       {form(defaults.Fire(), "F"), form(action::Melee{}, "X", units, melee),
        form(action::Remove{defaults.Units()}, "Del", units),
        form(defaults.Retirement(), "I", units), form(action::NeutralEntry{}, "", neutrals),
        form(action::AlignNeutrals{}, "", neutrals), form(action::Treaty{}, "Y", neutrals)}},
  };
}

std::vector<UiCommand> SharingCommands(const MatchContext& context) {
  const std::string kept = Unless(context.view.is_kept, "This game is not kept in a match.");
  return {RequestCommand(context, "Report", "", request::WriteReport{}, kept),
          Toggle("Export a film", "", context.work.film, kept)};
}

std::vector<UiCommand> CompanionCommands(const MatchContext& context) {
  Workspace& work = context.work;
  return {Toggle("Far view", "F5", work.far_view),
          {"Phones", "", [&work] { work.popup = Popup::kPhones; }},
          {"Sound", "", [&work] { work.popup = Popup::kSound; }},
          Toggle("Far view on a TV", "F6", work.television)};
}

std::vector<UiCommand> QuickCommands(const MatchContext& context) {
  if (context.InReplay() || context.state.phase == Phase::kEnded) return SharingCommands(context);
  const auto quick = [&](const Action& action, const char* key) {
    return RequestCommand(context, TitleOf(action), key, request::Do{action});
  };
  if (context.state.phase == Phase::kSetup) return {quick(action::Start{}, "S")};
  if (!context.state.baton) return {quick(action::Next{}, "N")};
  UiCommand pass = quick(action::Pass{}, "P");
  if (context.game.rules.set) {
    pass.label = "End the turn";
  } else {
    pass.widest_label = "Pass, and end the segment";
    if (PassWouldEndSegment(context.state)) pass.label = pass.widest_label;
  }
  return {pass, quick(action::Next{}, "N")};
}

std::vector<UiCommand> CarryCommands(const MatchContext& context) {
  const std::optional<UnitId> unit = context.work.unit;
  const std::string disabled = context.InReplay()
                                   ? "In a replay, change or insert an action."
                                   : Unless(unit.has_value(), "Select a unit first.");
  const auto take = [&context, unit](bool unjudged) {
    return [&context, unit, unjudged] {
      context.work.carry = {.unit = *unit, .unjudged = unjudged};
      context.work.ruler = context.work.march_board = false;
    };
  };
  const bool waiting = unit && context.state.units[*unit].poses.empty();
  return {{waiting ? "Bring it on" : "Move it", "M", take(false), disabled},
          {"Place by hand", "H", take(true), disabled}};
}

bool MayMoveOnScreen(const MatchContext& context, UnitId unit) {
  if (context.view.kind != SessionKind::kLive) return context.view.kind == SessionKind::kMap;
  return std::ranges::all_of(context.game.units[unit].bases,
                             [](const Base& base) { return base.markers.empty(); });
}

std::vector<UiCommand> FormationCommands(const MatchContext& context, UnitId unit) {
  const UnitPoses& poses = context.state.units[unit].poses;
  if (poses.size() < 2 || context.InReplay()) return {};
  std::vector<UiCommand> commands;
  for (const auto& [arrangement, label] : {std::pair(Arrangement::kLine, "Line"),
                                           {Arrangement::kColumn, "Column"},
                                           {Arrangement::kSquare, "Square"}}) {
    const std::vector<Base>& bases = context.game.units[unit].bases;
    Placement placement{.bases = PosesOf(Rearranged(arrangement, bases, poses))};
    // Under a camera the figures have been moved already, and the marked base stays where it is
    // seen.
    const bool is_told = !MayMoveOnScreen(context, unit);
    if (is_told) {
      const std::vector<std::size_t> left = BasesLeft(context.game, context.state, unit);
      placement = {.bases = PosesOf(InArrangement(arrangement, bases, left, poses.front().pose)),
                   .assumed = {left.begin() + 1, left.end()}};
    }
    const bool is_judged = !is_told && context.view.judging && context.state.phase != Phase::kSetup;
    const Action action =
        is_judged ? Action(action::Move{unit, placement}) : Action(action::Place{unit, placement});
    commands.push_back(RequestCommand(context, label, "", request::Do{action}));
  }
  return commands;
}

std::vector<UiCommand> CorrectionCommands(const MatchContext& context) {
  const Ruling& focus = context.InFocus();
  const bool judging = context.view.judging;
  const std::string in_play = Unless(!context.InReplay(), "This is only for a game in play.");
  const auto writable = [&](bool possible, const char* reason) {
    return context.ReadOnly() ? context.view.read_only_because : Unless(possible, reason);
  };
  const auto overrule = [&context, &focus] {
    const bool legal = focus.verdict == Verdict::kLegal;
    context.Edit({correction::Overrule{focus.step, legal ? Verdict::kIllegal : Verdict::kLegal}});
  };
  return {
      RequestCommand(context, "Undo", "Ctrl+Z", request::Do{correction::Undo{}},
                     writable(context.now.may_undo, "There is nothing to undo.")),
      {"Overrule", "O", overrule,
       writable(context.now.ActionAt(focus.step) != nullptr, "Pick a ruling first.")},
      RequestCommand(context, "Last move was no move", "L", request::PlaceInstead{}, in_play),
      RequestCommand(context, judging ? "Suspend judging" : "Resume judging", "J",
                     request::SetJudging{!judging}, in_play, !judging),
  };
}

std::vector<UiCommand> ViewCommands(const MatchContext& context, TableCanvas& canvas) {
  Workspace& work = context.work;
  const std::string picture = Unless(context.picture != nullptr, "There is no picture.");
  const auto ruler = [&work] {
    work.ruler = !work.ruler;
    work.march_board = false;
    work.draft.reset();
    work.carry.reset();
  };
  // To each side's edge in turn.
  const auto turn = [&work, first = context.game.sides.front().edge,
                     second = context.game.sides.back().edge] {
    work.near_edge = work.near_edge == first ? second : first;
  };
  return {
      {"Ruler", "R", ruler, "", work.ruler},
      Toggle("Map", "V", work.clean_map, picture),
      Toggle("March board", "B", work.march_board,
             Unless(!context.game.march.counters.empty(), "This game has no march.")),
      RequestCommand(context, "Freeze", "Z", request::Freeze{!context.view.frozen},
                     context.InReplay() ? "Pause the replay instead." : picture,
                     context.view.frozen != nullptr),
      {"Turn the map", "U", turn},
      Toggle("Trails", "T", work.trails),
      Toggle("Limits and zones", "D", work.guides,
             Unless(context.now.may_premeasure, "This game forbids measuring before a move.")),
      {"Zoom in", "+", [&canvas] { canvas.ZoomBy(1.5); }},
      {"Zoom out", "-", [&canvas] { canvas.ZoomBy(1 / 1.5); }},
      {"Whole table", "0", [&canvas] { canvas.Fit(); }},
  };
}

}  // namespace umpire::overlay
