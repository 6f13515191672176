#include "rules/game/play/contest.h"

#include "rules/game/play/moves.h"
#include "rules/game/play/turn.h"
#include "rules/game/queries/opposition.h"
#include "rules/movement/judge_move.h"
#include "rules/movement/sweep.h"
#include "rules/vocabulary/lengths.h"

namespace umpire {
namespace play {
namespace {

using geometry::kLengthEpsilon;
using geometry::Motion;
using geometry::MovingUnit;

const MoveRecord* ContestableMove(const MatchState& state, UnitId unit) {
  const std::optional<MoveRecord>& move = state.units[unit].move;
  return state.phase == Phase::kContested && move && !move->from.empty() ? &*move : nullptr;
}

std::vector<ContestGround> GroundsAgainst(const Game& game, const UnitState& unit) {
  std::vector<ContestGround> grounds;
  if (unit.exposure.length.value >= CriticalDistance(game).value / 2 - kLengthEpsilon) {
    grounds.push_back(ContestGround::kHalfDistance);
  }
  if (unit.exposure.terrain_halt) grounds.push_back(ContestGround::kTerrainHalt);
  return grounds;
}

double ContestRange(const Game& game) {
  return (CriticalDistance(game) + game.rules.tolerance).value + kLengthEpsilon;
}

void CheckContester(RulingContext& context, const action::Contest& contest, const Motion* motion) {
  const Game& game = context.game;
  const std::string& by = context.Name(contest.by);
  const std::string& mover = context.Name(contest.unit);
  if (!IsDangerous(game, context.state, contest.by, context.state.units[contest.unit].side)) {
    context.Fault(Rule::kContestOutOfRange,
                  fmt::format("{} may not contest: only an enemy of {} that is on the table, can "
                              "fight and is not hidden may.",
                              by, mover),
                  contest.by);
    return;
  }
  if (!motion) return;
  const geometry::Obstacle enemy = ObstacleOf(game, context.state, contest.by);
  const geometry::Approach closest = ClosestApproach(*motion, enemy);
  if (closest.gap <= ContestRange(game)) return;
  const Millimetres excess = Millimetres{closest.gap} - CriticalDistance(game);
  Finding& finding =
      context.Fault(Rule::kContestOutOfRange,
                    fmt::format("{} is {} too far from the path of {} to contest it.", by,
                                FormatLength(excess, game.display), mover),
                    contest.by);
  const geometry::Nearest nearest = enemy.NearestTo(motion->ShapesAt(closest.moment));
  finding.by = excess;
  finding.limit = CriticalDistance(game);
  finding.nearest = {ToPoint(nearest.from), ToPoint(nearest.to)};
}

void CheckGrounds(RulingContext& context, const action::Contest& contest) {
  if (contest.umpire_agrees ||
      !GroundsAgainst(context.game, context.state.units[contest.unit]).empty()) {
    return;
  }
  context.Fault(
      Rule::kContestNoGrounds,
      fmt::format("{} moved less than {} uncontested and did not halt at terrain, so the "
                  "umpire must agree to the contest.",
                  context.Name(contest.unit),
                  FormatLength(CriticalDistance(context.game) / 2, context.game.display)));
}

void CheckOnPath(RulingContext& context, const action::Contest& contest, TablePoint nearest) {
  const Millimetres off = Distance(nearest, contest.at);
  if (off.value <= context.game.rules.tolerance.value + kLengthEpsilon) return;
  const DisplayUnit display = context.game.display;
  Finding& finding =
      context.Fault(Rule::kContestOffPath,
                    fmt::format("That place is {} off the path of {}: the nearest on it is {}.",
                                FormatLength(off, display), context.Name(contest.unit),
                                FormatPoint(nearest, display)));
  finding.by = off;
  finding.nearest = {contest.at, nearest};
}

void CutShort(RulingContext& context, const action::Contest& contest, const Motion& motion,
              double moment) {
  UnitState& unit = context.state.units[contest.unit];
  MoveRecord& move = *unit.move;
  move.to = motion.GetMovingUnit().PosesAt(geometry::ToVec(contest.at), moment);
  move.path = {move.path.front()};
  for (const geometry::PathPoint& path_point : motion.PathPoints()) {
    if (path_point.moment > 0 && path_point.moment < moment)
      move.path.push_back(ToPoint(path_point.at));
  }
  move.path.push_back(contest.at);
  const movement::JudgedMove judged =
      movement::JudgeMove(MoveContextOf(context.game, context.state, contest.unit, move.from),
                          {move.from, move.to, ToPoints(movement::ViaOf(move.path))});
  move.illegal =
      move.illegal && !(judged.findings.empty() && TurnFaults(context, contest.unit, move).empty());
  move.in_doubt = false;
  unit.poses = move.to;
  SetRulingPoses(context.ruling, contest.unit, unit.poses);
  context.ruling.began = PosesOf(move.from);
  context.ruling.path = move.path;
  context.ruling.length = judged.length;
  context.ruling.summary =
      fmt::format("{} stops {} at {}.", context.Name(contest.by), context.Name(contest.unit),
                  FormatPoint(contest.at, context.game.display));
}

}  // namespace

bool HaltedAtTerrain(const Game& game, const MatchState& state, UnitId unit,
                     const MoveRecord& move) {
  const auto end = geometry::ShapesOf(game.units[unit].bases, move.to);
  const movement::Surroundings around(MoveContextAt(game, state, unit, move.from), BoundsOf(end));
  const double touch = game.rules.tolerance.value + kLengthEpsilon;
  for (const movement::NearFeature& near : around.features) {
    if (game.terrain[near.id].barrier && !near.touched && near.shape.GapTo(end) <= touch) {
      return true;
    }
  }
  Going underfoot = Going::kGood;
  Going met = Going::kGood;
  for (const movement::BadGoing& ground : around.going) {
    const double gap = ground.shape.GapTo(end);
    if (!ground.touched && gap <= touch) met = std::max(met, ground.going);
    if (ground.touched && gap < -touch) underfoot = std::max(underfoot, ground.going);
  }
  return met > underfoot;
}

void NoteContest(RulingContext& context, UnitId unit) {
  if (GroundsAgainst(context.game, context.state.units[unit]).empty()) return;
  const std::optional<ContestEligibility> chance = WhoMayContest(context.game, context.state, unit);
  if (!chance || chance->by.empty()) return;
  std::vector<std::string> reasons;
  for (const ContestGround ground : chance->grounds) {
    reasons.emplace_back(ground == ContestGround::kHalfDistance ? "moved half its distance or more"
                                                                : "halted at terrain");
  }
  Finding& note = context.Note(
      Rule::kMayBeContested,
      fmt::format("{} may contest this, since {} {} in the uncontested segment.",
                  UnitNames(context.game, chance->by), context.Name(unit), ListInWords(reasons)));
  note.contesters = chance->by;
  note.grounds = chance->grounds;
}

void Judge(RulingContext& context, const action::Contest& contest) {
  RequireSane(contest.at);
  const std::string attempt = "The contest by " + context.Name(contest.by);
  const MoveRecord* move = ContestableMove(context.state, contest.unit);
  if (!move) {
    if (context.state.phase == Phase::kContested) {
      CheckContester(context, contest, nullptr);
      context.Fault(Rule::kContestOffPath,
                    context.Name(contest.unit) + " has made no move to contest in this segment.");
    } else {
      context.Fault(Rule::kWrongPhase, "A move is contested only in the contested segment.");
    }
    context.ruling.summary = attempt + " changes nothing.";
    return;
  }
  const MovingUnit body(context.game.units[contest.unit].bases, move->from, move->to);
  const Motion motion(body, movement::ViaOf(move->path));
  const double moment = motion.MomentNearest(geometry::ToVec(contest.at));
  CheckContester(context, contest, &motion);
  CheckGrounds(context, contest);
  CheckOnPath(context, contest, ToPoint(motion.PointAt(moment).at));
  if (!context.SummariseIfIllegal(attempt)) CutShort(context, contest, motion, moment);
}

}  // namespace play

std::optional<ContestEligibility> WhoMayContest(const Game& game, const MatchState& state,
                                                UnitId unit) {
  const MoveRecord* move = play::ContestableMove(state, unit);
  if (!move) return std::nullopt;
  ContestEligibility chance{.grounds = play::GroundsAgainst(game, state.units[unit]),
                            .path = move->path};
  const geometry::MovingUnit body(game.units[unit].bases, move->from, move->to);
  const geometry::Motion motion(body, movement::ViaOf(move->path));
  const double range = play::ContestRange(game);
  for (const UnitId other : game.units.Ids()) {
    if (IsDangerous(game, state, other, state.units[unit].side) &&
        FirstWithin(motion, ObstacleOf(game, state, other), range)) {
      chance.by.push_back(other);
    }
  }
  return chance;
}

}  // namespace umpire
