// A unit is put down: by the umpire's hand, as a move, or as a deployment.
#include <algorithm>

#include "rules/lengths.h"
#include "rules/movement/judge_move.h"
#include "rules/play/deployment.h"
#include "rules/play/turn.h"

namespace umpire::play {
namespace {

// What `move` and `deploy` have in common. A reserve unit that moves is deploying.
struct Putting {
  UnitId unit;
  Stance to;
  Millimetres plus_minus;
  const action::Move* move = nullptr;
  const action::Deploy* deploy = nullptr;
};

void Append(std::vector<Finding>& list, const std::vector<Finding>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

void Stand(MatchState& state, UnitId unit, const Stance& stance) {
  state.units[unit].stance = stance;
  state.units[unit].status = UnitStatus::kOnTable;
  state.units[unit].retired = false;
}

// Stands a unit somewhere new in a movement segment, remembering where it began the segment.
void Shift(MatchState& state, UnitId unit, const Stance& stance) {
  UnitState& mover = state.units[unit];
  if (state.baton && mover.segment_start.empty()) mover.segment_start = mover.stance;
  Stand(state, unit, stance);
}

void Deploy(Hearing& hearing, const Putting& putting, std::optional<EntryId>& entry) {
  UnitState& unit = hearing.state.units[putting.unit];
  if (putting.deploy) {
    unit.fortified = putting.deploy->fortified;
    if (putting.deploy->entry) entry = putting.deploy->entry;
  }
  JudgeDeployment(hearing, {putting.unit, putting.to, entry, unit.fortified, putting.plus_minus});
  unit.segment_start.clear();
  Stand(hearing.state, putting.unit, putting.to);
}

movement::JudgedMove JudgePath(const Hearing& hearing, const Putting& putting, const Stance& from) {
  return movement::JudgeMove(
      movement::StandpointOf(hearing.game, hearing.state, putting.unit, from),
      {from, putting.to, putting.move->via, putting.plus_minus, putting.move->phase_unknown});
}

void ShowPath(Ruling& ruling, const Stance& from, const Stance& to) {
  ruling.began = PosesOf(from);
  ruling.path = {from.front().pose.at, to.front().pose.at};
  ruling.length = 0_mm;
  for (std::size_t i = 0; i < from.size(); ++i) {
    ruling.length = std::max(*ruling.length, Distance(from[i].pose.at, to[i].pose.at));
  }
}

void Move(Hearing& hearing, const Putting& putting, MoveRecord& move, bool redone) {
  const movement::JudgedMove judged = JudgePath(hearing, putting, move.from);
  Ruling& ruling = hearing.ruling;
  Append(ruling.findings, judged.findings);
  Append(ruling.notes, judged.notes);
  ruling.began = PosesOf(move.from);
  ruling.path = move.path = judged.path;
  ruling.length = judged.length;
  const std::string length = FormatLength(judged.length, hearing.game.display);
  const std::string& name = hearing.Name(putting.unit);
  ruling.summary = redone ? fmt::format("{} is adjusted, and has now moved {}.", name, length)
                          : fmt::format("{} moves {}.", name, length);
  if (!redone && judged.length <= hearing.game.rules.tolerance &&
      ShiftBetween(hearing.game.units[putting.unit], move.from, move.to) > judged.length) {
    ruling.summary = name + " turns where it stands.";
  }
  if (hearing.state.phase == Phase::kUncontested && (move.counted || !move.mover)) {
    hearing.state.units[putting.unit].exposure = {
        std::max(move.exposure_before.length, judged.length),
        move.exposure_before.terrain_halt ||
            HaltedAtTerrain(hearing.game, hearing.state, putting.unit, move)};
  }
  Shift(hearing.state, putting.unit, putting.to);
}

// The limits of distance that a nudge breaks: by itself, or by stretching the unit's last move.
std::vector<Finding> FaultsOfNudge(const Hearing& hearing, const Putting& putting,
                                   const Stance& from, const std::optional<MoveRecord>& last) {
  std::vector<Finding> faults = JudgePath(hearing, putting, from).findings;
  std::erase_if(faults,
                [](const Finding& fault) { return fault.rule == Rule::kDestinationUnseen; });
  if (!last || last->from.empty() || last->illegal || last->in_doubt) return faults;
  const auto standpoint =
      movement::StandpointOf(hearing.game, hearing.state, putting.unit, last->from);
  const movement::MoveToJudge stretched{last->from, putting.to,
                                        ToPoints(movement::ViaOf(last->path)), putting.plus_minus};
  for (const Finding& fault : movement::JudgeMove(standpoint, stretched).findings) {
    const bool listed = std::ranges::count(faults, fault.rule, &Finding::rule) > 0;
    if (!listed && (fault.rule == Rule::kTooFar || fault.rule == Rule::kCriticalDistanceStop)) {
      faults.push_back(fault);
    }
  }
  return faults;
}

// A small shift that the camera saw out of turn. Gives whether that settles the matter. If it is
// close, or breaks a limit, the findings are left in the ruling.
bool DressesRanks(Hearing& hearing, const Putting& putting, const MoveRecord& move, bool redone) {
  UnitState& unit = hearing.state.units[putting.unit];
  const Millimetres shift = ShiftBetween(hearing.game.units[putting.unit], move.from, putting.to);
  if (unit.tidied + shift >= hearing.game.rules.tidy) return false;
  const std::vector<Finding> faults =
      FaultsOfNudge(hearing, putting, move.from, redone ? unit.previous : unit.move);
  Ruling& ruling = hearing.ruling;
  const std::string nudged = fmt::format("{} is nudged {}", hearing.Name(putting.unit),
                                         FormatLength(shift, hearing.game.display));
  if (faults.empty()) {
    ruling.findings.clear();
    hearing.Note(Rule::kDressingRanks, nudged + " out of turn, which is let pass.").by = shift;
  } else if (VerdictOf(faults) == Verdict::kClose) {
    for (Finding& fault : ruling.findings) CastDoubt(fault, "if the nudge breaks a limit");
  }
  Append(ruling.findings, faults);
  ShowPath(ruling, move.from, putting.to);
  ruling.summary = nudged + ".";
  Shift(hearing.state, putting.unit, putting.to);
  if (hearing.Allowed()) {
    if (redone) ForgetMove(hearing.state, putting.unit);
    unit.tidied += shift;
  } else {
    MoveRecord kept = move;
    kept.path = ruling.path;
    kept.illegal = true;
    KeepMove(hearing.state, putting.unit, std::move(kept), redone);
  }
  return true;
}

void PutBack(Hearing& hearing, const Putting& putting) {
  const std::string& name = hearing.Name(putting.unit);
  ShowPath(hearing.ruling, hearing.state.units[putting.unit].move->from, putting.to);
  hearing.ruling.summary = name + " is put back.";
  hearing.Note(Rule::kPutBack, name + " is back where it began, and has not made that move.");
  ForgetMove(hearing.state, putting.unit);
  Shift(hearing.state, putting.unit, putting.to);
}

bool StaysPut(Hearing& hearing, const Putting& putting, const Stance& from) {
  const Millimetres slack = hearing.game.rules.tolerance + putting.plus_minus;
  if (ShiftBetween(hearing.game.units[putting.unit], from, putting.to) > slack + 1e-6_mm) {
    return false;
  }
  hearing.ruling.findings.clear();
  ShowPath(hearing.ruling, from, putting.to);
  hearing.ruling.summary = hearing.Name(putting.unit) + " stays where it is.";
  Shift(hearing.state, putting.unit, putting.to);
  return true;
}

void HearInSegment(Hearing& hearing, const Putting& putting) {
  MatchState& state = hearing.state;
  const UnitId unit = putting.unit;
  if (putting.move && TakesMoveBack(hearing.game, state, unit, putting.to, putting.plus_minus)) {
    PutBack(hearing, putting);
    return;
  }
  const bool redone = RedoesMove(hearing.game, state, unit, putting.to);
  MoveRecord move = redone ? *state.units[unit].move : NewMove(state, unit);
  move.to = putting.to;
  if (putting.deploy) move.from.clear();
  hearing.ruling.findings = TurnFaults(hearing, unit, move);
  if (move.from.empty()) {
    move.path.clear();
    Deploy(hearing, putting, move.entry);
  } else {
    const bool nudge = putting.move->seen && !hearing.ruling.findings.empty();
    if (nudge && DressesRanks(hearing, putting, move, redone)) return;
    if (state.baton && !redone && StaysPut(hearing, putting, move.from)) return;
    Move(hearing, putting, move, redone);
  }
  move.illegal = hearing.FinalVerdict() == Verdict::kIllegal;
  move.in_doubt = hearing.FinalVerdict() == Verdict::kClose;
  move.only_over_cap = move.over_cap && hearing.ruling.findings.size() == 1;
  KeepMove(state, unit, std::move(move), redone);
  NoteContest(hearing, unit);
}

void HearPutting(Hearing& hearing, const Putting& putting) {
  MatchState& state = hearing.state;
  const UnitState& unit = state.units[putting.unit];
  const std::string& name = hearing.Name(putting.unit);
  RequireSane(putting.plus_minus, "plus_minus_mm");
  ShowStance(hearing.ruling, putting.unit, putting.to);
  if (putting.plus_minus > 0_mm) hearing.ruling.plus_minus = putting.plus_minus;
  if (unit.status == UnitStatus::kRemoved) {
    FaultRemovedUnit(hearing, putting.unit);
    hearing.ruling.summary = name + " comes back onto the table.";
    if (hearing.Allowed()) Stand(state, putting.unit, putting.to);
    return;
  }
  LeaveCommandPhase(hearing);
  if (IsMovement(state.phase)) {
    HearInSegment(hearing, putting);
  } else if (putting.deploy || (unit.stance.empty() && state.phase != Phase::kSetup)) {
    std::optional<EntryId> entry;
    Deploy(hearing, putting, entry);
  } else {
    if (!unit.stance.empty()) ShowPath(hearing.ruling, unit.stance, putting.to);
    Stand(state, putting.unit, putting.to);
    hearing.ruling.summary = name + " is moved as the result of an Argument.";
    if (state.phase == Phase::kSetup) {
      hearing.Fault(Rule::kWrongPhase, "The game has not started yet: place units until it does.");
      hearing.ruling.summary = name + " is moved.";
    }
  }
  if (unit.side && state.owed[*unit.side] > Points{0}) {
    hearing.Note(Rule::kPenaltyUnpaid, DebtInWords(hearing.game, state, *unit.side));
  }
}

}  // namespace

void ShowStance(Ruling& ruling, UnitId unit, const Stance& stance) {
  ruling.unit = unit;
  ruling.poses = PosesOf(stance);
  ruling.pose = ruling.poses.front();
}

void Hear(Hearing& hearing, const action::Place& place) {
  const Stance stance = Resolve(hearing.game, hearing.state, place.unit, place.placement);
  RequireSane(place.plus_minus, "plus_minus_mm");
  ShowStance(hearing.ruling, place.unit, stance);
  if (place.plus_minus > 0_mm) hearing.ruling.plus_minus = place.plus_minus;
  hearing.ruling.summary = fmt::format("{} is placed at {}.", hearing.Name(place.unit),
                                       FormatPoint(stance.front().pose.at, hearing.game.display));
  UnitState& unit = hearing.state.units[place.unit];
  unit.segment_start.clear();
  unit.previous.reset();
  if (unit.move && unit.move->turn == hearing.state.turns && unit.move->counted) {
    // Its commander may still adjust it in this Turn, from here.
    unit.move->from = unit.move->to = stance;
    unit.move->path = {stance.front().pose.at, stance.front().pose.at};
    unit.move->illegal = unit.move->in_doubt = false;
  } else {
    unit.move.reset();
  }
  Stand(hearing.state, place.unit, stance);
}

void Hear(Hearing& hearing, const action::Move& move) {
  if (move.via) {
    for (const TablePoint point : *move.via) RequireSane(point);
  }
  HearPutting(hearing, {.unit = move.unit,
                        .to = Resolve(hearing.game, hearing.state, move.unit, move.placement),
                        .plus_minus = move.plus_minus,
                        .move = &move});
}

void Hear(Hearing& hearing, const action::Deploy& deploy) {
  HearPutting(hearing, {.unit = deploy.unit,
                        .to = Resolve(hearing.game, hearing.state, deploy.unit, deploy.placement),
                        .plus_minus = deploy.plus_minus,
                        .deploy = &deploy});
}

}  // namespace umpire::play
