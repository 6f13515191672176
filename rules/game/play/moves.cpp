#include "rules/game/play/moves.h"

#include <algorithm>
#include <cassert>

#include "rules/game/play/casualties.h"
#include "rules/game/play/contest.h"
#include "rules/game/play/deployment.h"
#include "rules/game/play/oddities.h"
#include "rules/game/play/sequence.h"
#include "rules/game/play/turn.h"
#include "rules/game/queries/opposition.h"
#include "rules/movement/judge_move.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::play {
namespace {

// What `move` and `deploy` have in common. A reserve unit that moves is deploying.
struct PutDown {
  UnitId unit;
  UnitPoses to;
  Millimetres plus_minus;
  const action::Move* move = nullptr;
  const action::Deploy* deploy = nullptr;
};

void Append(std::vector<Finding>& list, const std::vector<Finding>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

void Stand(MatchState& state, UnitId unit, const UnitPoses& poses) {
  state.units[unit].poses = poses;
  state.units[unit].status = UnitStatus::kOnTable;
  state.units[unit].retired = false;
  state.units[unit].entered_impassable.clear();
}

// Stands a unit somewhere new in a movement segment, remembering where it began the segment.
void Shift(MatchState& state, UnitId unit, const UnitPoses& poses) {
  UnitState& mover = state.units[unit];
  if (state.baton && mover.segment_start.empty()) mover.segment_start = mover.poses;
  mover.poses = poses;
}

void Deploy(RulingContext& context, const PutDown& put_down, std::optional<EntryId>& entry) {
  UnitState& unit = context.state.units[put_down.unit];
  if (put_down.deploy) {
    unit.fortified = put_down.deploy->fortified;
    if (put_down.deploy->entry) entry = put_down.deploy->entry;
  }
  JudgeDeployment(context,
                  {put_down.unit, put_down.to, entry, unit.fortified, put_down.plus_minus});
  unit.segment_start.clear();
  Stand(context.state, put_down.unit, put_down.to);
}

movement::JudgedMove JudgePath(const RulingContext& context, const PutDown& put_down,
                               const UnitPoses& from) {
  return movement::JudgeMove(
      MoveContextOf(context.game, context.state, put_down.unit, from),
      {from, put_down.to, put_down.move->via, put_down.plus_minus, put_down.move->phase_unknown});
}

void SetRulingPath(Ruling& ruling, const UnitPoses& from, const UnitPoses& to) {
  ruling.began = PosesOf(from);
  ruling.path = {from.front().pose.at, to.front().pose.at};
  ruling.length = 0_mm;
  for (std::size_t i = 0; i < from.size(); ++i) {
    ruling.length = std::max(*ruling.length, Distance(from[i].pose.at, to[i].pose.at));
  }
}

void RememberEntryToImpassable(RulingContext& context, const PutDown& put_down,
                               const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    if (finding.rule != Rule::kImpassable || !finding.stop_at) continue;
    UnitPoses& entered = context.state.units[put_down.unit].entered_impassable = put_down.to;
    for (std::size_t i = 0; i < entered.size(); ++i) entered[i].pose = finding.stop_poses[i];
  }
}

void Move(RulingContext& context, const PutDown& put_down, MoveRecord& move, bool redone) {
  const movement::JudgedMove judged = JudgePath(context, put_down, move.from);
  Ruling& ruling = context.ruling;
  Append(ruling.findings, judged.findings);
  Append(ruling.notes, judged.notes);
  ruling.began = PosesOf(move.from);
  ruling.path = move.path = judged.path;
  ruling.length = judged.length;
  ruling.remedy = judged.remedy;
  RememberEntryToImpassable(context, put_down, judged.findings);
  const std::string length = FormatLength(judged.length, context.game.display);
  const std::string& name = context.Name(put_down.unit);
  ruling.summary = redone ? fmt::format("{} is adjusted, and has now moved {}.", name, length)
                          : fmt::format("{} moves {}.", name, length);
  if (!redone && judged.length <= context.game.rules.tolerance &&
      ShiftBetween(context.game.units[put_down.unit], move.from, move.to) > judged.length) {
    ruling.summary = name + " turns where it stands.";
  }
  if (context.state.phase == Phase::kUncontested && (move.counted || !move.mover)) {
    context.state.units[put_down.unit].exposure = {
        std::max(move.exposure_before.length, judged.length),
        move.exposure_before.terrain_halt ||
            HaltedAtTerrain(context.game, context.state, put_down.unit, move)};
  }
  Shift(context.state, put_down.unit, put_down.to);
}

// The limits of distance that a nudge breaks: by itself, or by stretching the unit's last move.
std::vector<Finding> FaultsOfNudge(const RulingContext& context, const PutDown& put_down,
                                   const UnitPoses& from, const std::optional<MoveRecord>& last) {
  std::vector<Finding> faults = JudgePath(context, put_down, from).findings;
  std::erase_if(faults,
                [](const Finding& fault) { return fault.rule == Rule::kDestinationUnseen; });
  if (!last || last->from.empty() || last->illegal || last->in_doubt) return faults;
  const auto move_context = MoveContextOf(context.game, context.state, put_down.unit, last->from);
  const movement::MoveToJudge stretched{last->from, put_down.to,
                                        ToPoints(movement::ViaOf(last->path)), put_down.plus_minus};
  for (const Finding& fault : movement::JudgeMove(move_context, stretched).findings) {
    const bool listed = std::ranges::count(faults, fault.rule, &Finding::rule) > 0;
    if (!listed && (fault.rule == Rule::kTooFar || fault.rule == Rule::kCriticalDistanceStop)) {
      faults.push_back(fault);
    }
  }
  return faults;
}

// A small shift that the camera saw out of turn. Gives whether that settles the matter. If it is
// close, or breaks a limit, the findings are left in the ruling.
bool DressesRanks(RulingContext& context, const PutDown& put_down, const MoveRecord& move,
                  bool redone) {
  UnitState& unit = context.state.units[put_down.unit];
  const Millimetres shift = ShiftBetween(context.game.units[put_down.unit], move.from, put_down.to);
  if (unit.tidied + shift >= context.game.rules.tidy) return false;
  const std::vector<Finding> faults =
      FaultsOfNudge(context, put_down, move.from, redone ? unit.previous : unit.move);
  Ruling& ruling = context.ruling;
  const std::string nudged = fmt::format("{} is nudged {}", context.Name(put_down.unit),
                                         FormatLength(shift, context.game.display));
  if (faults.empty()) {
    ruling.findings.clear();
    context.Note(Rule::kDressingRanks, nudged + " out of turn, which is let pass.").by = shift;
  } else if (VerdictOf(faults) == Verdict::kClose) {
    for (Finding& fault : ruling.findings) CastDoubt(fault, "if the nudge breaks a limit");
  }
  Append(ruling.findings, faults);
  if (!faults.empty()) ruling.remedy = {ruling.findings.front().text, PosesOf(move.from)};
  SetRulingPath(ruling, move.from, put_down.to);
  ruling.summary = nudged + ".";
  Shift(context.state, put_down.unit, put_down.to);
  if (context.Allowed()) {
    if (redone) ForgetMove(context.state, put_down.unit);
    unit.tidied += shift;
  } else {
    MoveRecord kept = move;
    kept.path = ruling.path;
    kept.illegal = true;
    KeepMove(context.state, put_down.unit, std::move(kept), redone);
  }
  return true;
}

void PutBack(RulingContext& context, const PutDown& put_down) {
  const std::string& name = context.Name(put_down.unit);
  SetRulingPath(context.ruling, context.state.units[put_down.unit].move->from, put_down.to);
  context.ruling.summary = name + " is put back.";
  context.Note(Rule::kPutBack, name + " is back where it began, and has not made that move.");
  ForgetMove(context.state, put_down.unit);
  Shift(context.state, put_down.unit, put_down.to);
}

bool StaysPut(RulingContext& context, const PutDown& put_down, const UnitPoses& from) {
  const Millimetres slack = context.game.rules.tolerance + put_down.plus_minus;
  if (ShiftBetween(context.game.units[put_down.unit], from, put_down.to) > slack + 1e-6_mm) {
    return false;
  }
  context.ruling.findings.clear();
  SetRulingPath(context.ruling, from, put_down.to);
  context.ruling.summary = context.Name(put_down.unit) + " stays where it is.";
  Shift(context.state, put_down.unit, put_down.to);
  return true;
}

void JudgeInSegment(RulingContext& context, const PutDown& put_down) {
  MatchState& state = context.state;
  const UnitId unit = put_down.unit;
  if (put_down.move && TakesMoveBack(context.game, state, unit, put_down.to, put_down.plus_minus)) {
    PutBack(context, put_down);
    return;
  }
  const bool redone = RedoesMove(context.game, state, unit, put_down.to);
  MoveRecord move = redone ? *state.units[unit].move : NewMove(state, unit);
  move.to = put_down.to;
  if (put_down.deploy) move.from.clear();
  const std::vector<Finding> turn_faults = TurnFaults(context, unit, move);
  context.ruling.findings = turn_faults;
  if (move.from.empty()) {
    move.path.clear();
    Deploy(context, put_down, move.entry);
  } else {
    const bool nudge = put_down.move->seen && !context.ruling.findings.empty();
    if (nudge && DressesRanks(context, put_down, move, redone)) return;
    if (state.baton && !redone && StaysPut(context, put_down, move.from)) return;
    Move(context, put_down, move, redone);
  }
  // No other place mends a move that should not have been made at all.
  if (!turn_faults.empty()) context.ruling.remedy = {turn_faults.front().text, PosesOf(move.from)};
  move.illegal = context.FinalVerdict() == Verdict::kIllegal;
  move.in_doubt = context.FinalVerdict() == Verdict::kClose;
  move.only_over_cap = move.illegal && move.over_cap && context.ruling.findings.size() == 1;
  KeepMove(state, unit, std::move(move), redone);
  NoteContest(context, unit);
}

void JudgePutDown(RulingContext& context, const PutDown& put_down) {
  MatchState& state = context.state;
  const UnitState& unit = state.units[put_down.unit];
  const std::string& name = context.Name(put_down.unit);
  RequireSane(put_down.plus_minus, "plus_minus_mm");
  SetRulingPoses(context.ruling, put_down.unit, put_down.to);
  if (put_down.plus_minus > 0_mm) context.ruling.plus_minus = put_down.plus_minus;
  if (unit.status == UnitStatus::kRemoved) {
    FaultRemovedUnit(context, put_down.unit);
    context.ruling.summary = name + " comes back onto the table.";
    if (context.Allowed()) Stand(state, put_down.unit, put_down.to);
    return;
  }
  LeaveCommandPhase(context);
  if (IsMovement(state.phase)) {
    JudgeInSegment(context, put_down);
  } else if (put_down.deploy || (unit.poses.empty() && state.phase != Phase::kSetup)) {
    std::optional<EntryId> entry;
    Deploy(context, put_down, entry);
  } else {
    if (!unit.poses.empty()) SetRulingPath(context.ruling, unit.poses, put_down.to);
    Stand(state, put_down.unit, put_down.to);
    context.ruling.summary = name + " is moved as the result of an Argument.";
    context.ruling.recorded = true;
    if (state.phase == Phase::kArgument && !state.argument_made) {
      context.ruling.summary = name + " is moved in the argument phase.";
      context.Note(Rule::kNoArgument, "No Argument has been recorded in this phase.");
    }
    if (state.phase == Phase::kSetup) {
      context.Fault(Rule::kWrongPhase, "The game has not started yet: place units until it does.");
      context.ruling.summary = name + " is moved.";
    }
  }
  NoteFriendsUnder(context, put_down.unit, put_down.plus_minus);
  if (unit.side && state.owed[*unit.side] > Points{0}) {
    context.Note(Rule::kPenaltyUnpaid, DebtInWords(context.game, state, *unit.side));
  }
}

}  // namespace

void SetRulingPoses(Ruling& ruling, UnitId unit, const UnitPoses& poses) {
  assert(!poses.empty());
  ruling.unit = unit;
  ruling.poses = PosesOf(poses);
  ruling.pose = ruling.poses.front();
}

void Judge(RulingContext& context, const action::Place& place) {
  const UnitPoses poses =
      ResolvePlacement(context.game, context.state, place.unit, place.placement);
  RequireSane(place.plus_minus, "plus_minus_mm");
  SetRulingPoses(context.ruling, place.unit, poses);
  if (place.plus_minus > 0_mm) context.ruling.plus_minus = place.plus_minus;
  context.ruling.summary = fmt::format("{} is placed at {}.", context.Name(place.unit),
                                       FormatPoint(poses.front().pose.at, context.game.display));
  UnitState& unit = context.state.units[place.unit];
  unit.segment_start.clear();
  unit.previous.reset();
  if (unit.move && unit.move->turn == context.state.turns && unit.move->counted) {
    // Its commander may still adjust it in this Turn, from here.
    unit.move->from = unit.move->to = poses;
    unit.move->path = {poses.front().pose.at, poses.front().pose.at};
    unit.move->illegal = unit.move->in_doubt = unit.move->only_over_cap = false;
  } else {
    unit.move.reset();
  }
  Stand(context.state, place.unit, poses);
}

void Judge(RulingContext& context, const action::Move& move) {
  if (move.via) {
    for (const TablePoint point : *move.via) RequireSane(point);
  }
  JudgePutDown(context,
               {.unit = move.unit,
                .to = ResolvePlacement(context.game, context.state, move.unit, move.placement),
                .plus_minus = move.plus_minus,
                .move = &move});
}

void Judge(RulingContext& context, const action::Deploy& deploy) {
  JudgePutDown(context,
               {.unit = deploy.unit,
                .to = ResolvePlacement(context.game, context.state, deploy.unit, deploy.placement),
                .plus_minus = deploy.plus_minus,
                .deploy = &deploy});
}

}  // namespace umpire::play
