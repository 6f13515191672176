#include "rules/game/play/set_play.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/game/play/casualties.h"
#include "rules/game/play/moves.h"
#include "rules/game/play/set_turns.h"
#include "rules/game/play/turn.h"
#include "rules/game/queries/command.h"
#include "rules/game/queries/placement.h"
#include "rules/game/sets/kinds.h"
#include "rules/game/sets/tally.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire::play {
namespace {

// A unit is put down somewhere new.
class SetMove {
 public:
  template <typename Placing>
  SetMove(RulingContext& context, const Placing& placing)
      : context_(context),
        game_(context.game),
        id_(placing.unit),
        unit_(context.state.units[id_]),
        to_(ResolvePlacement(game_, context.state, id_, placing.placement)),
        measuring_{game_.rules.tolerance, placing.plus_minus} {
    RequireSane(placing.plus_minus, "plus_minus_mm");
    SetRulingPoses(context.ruling, id_, to_);
    if (placing.plus_minus > 0_mm) context.ruling.plus_minus = placing.plus_minus;
  }

  void Deploy() {
    if (unit_.status == UnitStatus::kRemoved) {
      FaultRemovedUnit(context_, id_);
      context_.ruling.summary = context_.Name(id_) + " comes back onto the table.";
      if (context_.Allowed()) Keep({}, false);
      return;
    }
    const bool is_reserve = context_.state.phase != Phase::kSetup;
    if (is_reserve && !(unit_.move && unit_.move->from.empty())) FollowTheMover(context_, id_);
    const sets::Stance stance = StanceAt(to_);
    context_.ruling.findings = JudgeArrival(stance, measuring_);
    context_.ruling.summary =
        context_.Name(id_) + (is_reserve ? " arrives from reserve." : " is deployed.");
    context_.ruling.recorded =
        is_reserve ? game_.rules.set->reserves.empty()
                   : std::ranges::count(game_.zones, unit_.side, &DeploymentArea::side) == 0;
    Keep({.set_phase = game_.rules.set->kinds.empty() ? 0 : game_.rules.set->kinds.front().phase},
         is_reserve);
  }

  void Move(const action::Move& move) {
    if (unit_.poses.empty() || context_.state.phase == Phase::kSetup) return Deploy();
    const bool is_open = IsOpen(move);
    if (is_open && !unit_.move->from.empty() &&
        Shift(unit_.move->from) <= measuring_.tolerance + measuring_.plus_minus)
      return PutBack();
    if (!is_open && move.seen && unit_.tidied + Shift(unit_.poses) < game_.rules.tidy)
      return Nudge();
    if (is_open) {
      if (TriesLaterPhase(move)) return;
      if (unit_.move->from.empty()) return Deploy();
      const UnitPoses from = unit_.move->from;
      const sets::JudgedKind adjusted = JudgeKind(StanceAt(from), to_, move);
      // The last unit to move in one round may be the first in the next.
      const bool opens_round = !adjusted.fits && !unit_.move->illegal &&
                               TurnOrderOf(game_) == TurnOrder::kAlternatingUnits &&
                               EveryUnitHasMoved(context_.state);
      if (!opens_round) return RuleOn(adjusted, from, true);
    }
    FollowTheMover(context_, id_);
    RuleOn(JudgeKind(StanceAt(unit_.poses), to_, move), UnitPoses(unit_.poses), false);
  }

 private:
  [[nodiscard]] sets::Stance StanceAt(const UnitPoses& poses) const {
    return {game_, context_.state, id_, poses};
  }

  // Round bases look the same however they are turned.
  [[nodiscard]] Millimetres Shift(const UnitPoses& from, const UnitPoses& to) const {
    UnitPoses turned = from;
    for (std::size_t i = 0; i < to.size(); ++i) {
      if (game_.units[id_].bases[to[i].base].shape == BaseShape::kRound)
        turned[i].pose.facing = to[i].pose.facing;
    }
    return ShiftBetween(game_.units[id_], turned, to);
  }
  [[nodiscard]] Millimetres Shift(const UnitPoses& from) const { return Shift(from, to_); }

  // Whether only bases that have not yet moved are moving now.
  [[nodiscard]] bool GoesOn(const MoveRecord& last) const {
    for (std::size_t i = 0; i < to_.size(); ++i) {
      const auto far = [&](const UnitPoses& a, const UnitPoses& b) {
        return Distance(a[i].pose.at, b[i].pose.at) > game_.rules.tidy;
      };
      if (far(last.from, unit_.poses) && far(unit_.poses, to_)) return false;
    }
    return true;
  }

  // Whether this adjusts, finishes or puts right the unit's last move, and is not a new one.
  [[nodiscard]] bool IsOpen(const action::Move& move) const {
    const MatchState& state = context_.state;
    if (!unit_.move) return false;
    const MoveRecord& last = *unit_.move;
    const bool is_faulty = last.illegal || last.in_doubt;
    const bool is_drawn_back =
        is_faulty && (last.from.empty() || Shift(last.from) < Shift(last.from, unit_.poses));
    if (state.baton)
      return last.turn == state.turns || (is_drawn_back && last.turn + 1 == state.turns);
    if (!move.seen || last.turn != state.turns) return false;
    return is_drawn_back ||
           (state.last_moved == id_ && (last.illegal || last.from.empty()
                                            ? Shift(unit_.poses) < game_.rules.tidy || last.illegal
                                            : GoesOn(last)));
  }

  // A charge, say, after a move in the same turn. If that is what this is, it is ruled on.
  bool TriesLaterPhase(const action::Move& move) {
    const RuleSet& set = *game_.rules.set;
    const std::size_t later = unit_.move->set_phase + 1;
    if (!context_.state.baton || later >= set.phases.size() ||
        (move.kind && set.kinds.at(*move.kind).phase < later))
      return false;
    const sets::JudgedKind judged = JudgeKind(StanceAt(unit_.poses), to_, move, later);
    if (!judged.kind || !(move.kind || judged.fits)) return false;
    RuleOn(judged, UnitPoses(unit_.poses), false);
    return true;
  }

  void RuleOn(const sets::JudgedKind& judged, const UnitPoses& from, bool adjusted) {
    Ruling& ruling = context_.ruling;
    const KindOfMove* kind = judged.kind ? &game_.rules.set->kinds[*judged.kind] : nullptr;
    if (judged.path.empty())
      throw InputError("no kind of move in this game can roll that: give the total of its dice");
    ruling.findings = judged.findings;
    ruling.notes.insert(ruling.notes.end(), judged.notes.begin(), judged.notes.end());
    ruling.began = PosesOf(from);
    ruling.path = judged.path;
    ruling.length = judged.length;
    ruling.remedy = judged.remedy;
    ruling.needs = judged.needs;
    ruling.kind = kind != nullptr ? kind->name : "";
    ruling.summary =
        fmt::format("{} {} {}", context_.Name(id_), adjusted ? "has now moved" : "moves",
                    FormatLength(judged.length, game_.display));
    if (judged.cost > judged.length + measuring_.tolerance)
      ruling.summary += ", which counts as " + FormatLength(judged.cost, game_.display);
    ruling.summary += judged.needs ? ". " + NeedInWords(ruling.kind, *judged.needs)
                                   : (kind != nullptr ? ": " + kind->name : "") + ".";
    ruling.recorded = !judged.is_checked;
    if (!judged.is_checked && kind != nullptr)
      context_.Note(Rule::kNotChecked,
                    context_.Name(id_) + " has no move of its own, so the length is not checked.");
    const std::size_t phase = kind != nullptr ? kind->phase : 0;
    if (context_.state.baton && unit_.side == SideOf(game_, context_.state, *context_.state.baton))
      context_.state.set_phase = std::max(context_.state.set_phase, phase);
    Keep({.from = from, .path = judged.path, .set_phase = phase}, true, adjusted);
  }

  void Keep(MoveRecord move, bool in_play, bool adjusted = false) {
    move.to = to_;
    move.turn = adjusted ? unit_.move->turn : context_.state.turns;
    move.counted = true;
    move.illegal = context_.FinalVerdict() == Verdict::kIllegal;
    move.in_doubt = context_.FinalVerdict() == Verdict::kClose;
    unit_.move = std::move(move);
    unit_.has_moved = in_play;
    unit_.poses = to_;
    unit_.status = UnitStatus::kOnTable;
    if (in_play) context_.state.last_moved = id_;
    std::ranges::move(NotesOn(StanceAt(to_)), std::back_inserter(context_.ruling.notes));
  }

  void PutBack() {
    context_.ruling.began = PosesOf(unit_.move->from);
    context_.ruling.summary = context_.Name(id_) + " is put back.";
    context_.Note(Rule::kPutBack,
                  context_.Name(id_) + " is back where it began, and has not made that move.");
    unit_.move.reset();
    unit_.has_moved = false;
    unit_.poses = to_;
  }

  void Nudge() {
    const Millimetres shift = Shift(unit_.poses);
    context_.ruling.began = PosesOf(unit_.poses);
    context_.ruling.recorded = true;
    context_.ruling.summary =
        fmt::format("{} is nudged {}.", context_.Name(id_), FormatLength(shift, game_.display));
    context_.Note(Rule::kDressingRanks, "That is let pass, and is no move.").by = shift;
    unit_.tidied += shift;
    unit_.poses = to_;
  }

  RulingContext& context_;
  const Game& game_;
  UnitId id_;
  UnitState& unit_;
  UnitPoses to_;
  sets::Measuring measuring_;
};

}  // namespace

bool JudgeUnderSet(RulingContext& context, const Action& action) {
  const bool has_started = context.state.phase != Phase::kSetup;
  return std::visit(
      Overloaded{[&](const action::Move& move) {
                   for (const TablePoint point : move.via.value_or(std::vector<TablePoint>()))
                     RequireSane(point);
                   SetMove(context, move).Move(move);
                   return true;
                 },
                 [&](const action::Deploy& deploy) {
                   SetMove(context, deploy).Deploy();
                   return true;
                 },
                 [&](const action::Start&) {
                   if (!has_started) StartUnderSet(context);
                   return !has_started;
                 },
                 [&](const action::Pass& pass) {
                   if (has_started) PassUnderSet(context, pass.to);
                   return has_started;
                 },
                 [&](const action::Next&) {
                   if (has_started) NextUnderSet(context);
                   return has_started;
                 },
                 [&](const action::End&) {
                   ScoreRound(context);
                   return false;
                 },
                 [&]<typename Chosen>(const Chosen&) {
                   if (OneOf<Chosen, action::Place, action::Remove, action::Fire, action::Melee>)
                     return false;
                   throw InputError(fmt::format("`{}` is no part of the rule set {}: leave it out",
                                                Chosen::kName, context.game.rules.set->title));
                 }},
      action);
}

void SettleAfterAction(RulingContext& context) {
  const Game& game = context.game;
  MatchState& state = context.state;
  if (state.phase == Phase::kEnded) return;
  if (state.baton) context.ruling.turn_of = SideOf(game, state, *state.baton);
  for (const ObjectiveId id : game.objectives.Ids()) {
    const std::optional<SideId> holder = sets::HolderOf(game, state, id);
    const Millimetres bound = context.ruling.plus_minus.value_or(0_mm);
    const bool in_doubt = bound > 0_mm && sets::HolderOf(game, state, id, -bound) !=
                                              sets::HolderOf(game, state, id, bound);
    if (holder == std::exchange(state.objectives[id], holder)) continue;
    Finding& note = context.Note(
        Rule::kObjective, fmt::format("{} now holds {}.", holder ? context.Name(*holder) : "Nobody",
                                      game.objectives[id].name));
    if (in_doubt) CastDoubt(note, TooCloseToCall(game.display, bound));
  }
}

void NoteWhatIsNotChecked(RulingContext& context) {
  if (!context.game.objectives.empty() && !context.game.rules.set->objectives)
    context.Note(Rule::kNotChecked,
                 "This rule set does not say who holds an objective, so nobody will.");
  std::vector<UnitId> units = context.game.units.Ids();
  std::erase_if(units, [&](UnitId unit) { return MoveOf(context.game, unit).has_value(); });
  if (units.empty() || context.game.rules.set->kinds.empty()) return;
  context
      .Note(Rule::kNotChecked,
            fmt::format("Lengths are not checked for {}. Give each a move, or a type that has one.",
                        UnitNames(context.game, units)))
      .units = units;
}

}  // namespace umpire::play
