#include "rules/movement/judge_move.h"

#include "rules/movement/detour.h"
#include "rules/movement/path_map.h"
#include "rules/vocabulary/words.h"

namespace umpire::movement {
namespace {

using geometry::Chain;
using geometry::Motion;
using geometry::MovingUnit;

std::string MoveFault(const MoveContext& context, const Finding& finding) {
  const Game& game = context.game;
  const std::string by = LengthInWords(game, finding.by->value);
  const std::string with = finding.with ? SubjectName(game, *finding.with) : "";
  switch (finding.rule) {
    case Rule::kTooFar:
      return fmt::format("went {} past the {} that it may move", by,
                         LengthInWords(game, finding.limit->value));
    case Rule::kImpassable:
      return fmt::format("entered {}, which is impassable to {}", with, context.Mover().type);
    case Rule::kOffTable:
      return fmt::format("is {} over the table's edge", by);
    case Rule::kGoingStop:
      return fmt::format("had to stop at the worse going of {}", with);
    case Rule::kBarrierStop:
      return fmt::format("had to stop at {}, which is a barrier", with);
    case Rule::kSightStop:
      return fmt::format("had to stop at {}, which blocks its sight", with);
    case Rule::kEnemyContact:
      return fmt::format("may not touch the enemy {}", with);
    case Rule::kNeutralContact:
      return fmt::format("may not touch the neutral {}", with);
    case Rule::kCriticalDistanceStop:
      return fmt::format("came {} too close to {}", by, with);
    default:
      return "ends on ground that it could not see when the segment began";
  }
}

Finding Explain(const MoveContext& context, const Motion& motion, const Breach& breach) {
  const MeasureMoves measure = context.game.rules.measure_moves;
  const double beyond =
      breach.stop ? motion.Length(measure) - motion.Length(measure, *breach.stop) : 0;
  Finding finding{.rule = breach.rule,
                  .with = breach.with,
                  .by = Millimetres{std::max(0.0, breach.by.value_or(beyond))},
                  .nearest = breach.nearest};
  if (breach.limit) finding.limit = Millimetres{*breach.limit};
  std::string remedy;
  if (breach.stop) {
    finding.stop_poses = PosesOf(motion.PosesAt(*breach.stop));
    finding.stop_at = finding.stop_poses.front().at;
    const bool on_the_spot = motion.Knots().size() == 2 && beyond < 0.05 && *breach.stop < 0.99;
    remedy =
        on_the_spot ? ": turn it back" : ": move it back " + LengthInWords(context.game, beyond);
  }
  finding.text = fmt::format("{} {}{}.", context.Mover().name, MoveFault(context, finding), remedy);
  return finding;
}

// A move under one reading of the measurements.
struct Reading {
  std::vector<Finding> findings;
  Chain via;
  bool detour = false;
};

// With no `via`, any lawful path will do.
Reading Read(const MoveContext& context, const MoveToJudge& move, const std::optional<Chain>& via) {
  const MovingUnit body(context.Mover(), move.from, move.to, context.seen_only);
  Reading reading{.via = via.value_or(Chain{})};
  const Motion motion(body, reading.via);
  const Breaches breaches = CheckPath(Surroundings(context, motion.Bounds()), motion);
  const auto is_final = [](const Breach& breach) { return breach.rule == Rule::kTooFar; };
  if (!breaches.empty() && !via && std::none_of(breaches.begin(), breaches.end(), is_final)) {
    const Surroundings around(context, GroundInRange(body, DetourRange(context), true));
    if (std::optional<Chain> detour = FindDetour(around, body)) {
      return {.via = std::move(*detour), .detour = true};
    }
  }
  for (const Breach& breach : breaches) {
    reading.findings.push_back(Explain(context, motion, breach));
  }
  return reading;
}

MoveContext Biased(MoveContext context, double bias) {
  context.bias = bias;
  return context;
}

Reading ReadWithDoubt(const MoveContext& context, const MoveToJudge& move,
                      const std::optional<Chain>& via) {
  const double doubt = move.plus_minus.value;
  if (doubt <= 0) return Read(context, move, via);
  // A search that finds no way round is the dearest of all. If there is none at best, it is not
  // made again.
  Reading best = Read(Biased(context, -doubt), move, via);
  Reading reading = Read(context, move, best.findings.empty() ? via : std::optional(best.via));
  const std::string reason = TooCloseToCall(context.game, move.plus_minus);
  const MoveContext worst = Biased(context, doubt);
  if (reading.findings.empty()) {
    const std::vector<Finding> at_worst = Read(worst, move, reading.via).findings;
    if (!at_worst.empty() && (via || !Read(worst, move, via).findings.empty())) {
      reading.findings = WeighDoubt({}, at_worst, {}, reason);
    }
    return reading;
  }
  if (best.detour) {
    best.findings = WeighDoubt(Read(context, move, best.via).findings,
                               Read(worst, move, best.via).findings, {}, reason);
    return best;
  }
  reading.findings = WeighDoubt(std::move(reading.findings),
                                Read(worst, move, reading.via).findings, best.findings, reason);
  return reading;
}

bool Lists(const std::vector<Finding>& findings, const Finding& finding) {
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& listed) {
    return listed.rule == finding.rule && listed.with == finding.with;
  });
}

// Gives whether any finding holds in one segment only.
bool WeighOtherSegment(MoveContext context, const MoveToJudge& move,
                       const std::optional<Chain>& via, std::vector<Finding>& findings) {
  const auto only_in = [](Phase segment) {
    return fmt::format("if this is the {} segment", NameOf(segment));
  };
  const std::string present = only_in(context.segment);
  context.segment = context.segment == Phase::kContested ? Phase::kUncontested : Phase::kContested;
  const std::vector<Finding> other = ReadWithDoubt(context, move, via).findings;
  bool differs = false;
  for (Finding& finding : findings) {
    if (Lists(other, finding)) continue;
    CastDoubt(finding, present);
    differs = true;
  }
  for (Finding finding : other) {
    if (Lists(findings, finding)) continue;
    CastDoubt(finding, only_in(context.segment));
    findings.push_back(std::move(finding));
    differs = true;
  }
  return differs;
}

// Gives whether any finding hangs on such a base.
bool WeighAssumedBases(MoveContext context, const MoveToJudge& move,
                       const std::optional<Chain>& via, std::vector<Finding>& findings) {
  if (findings.empty() || !(RestsOnAssumedBases(context.state, move.to, findings) ||
                            RestsOnAssumedBases(context.state, move.from, {}))) {
    return false;
  }
  context.seen_only = true;
  const std::vector<Finding> seen = ReadWithDoubt(context, move, via).findings;
  bool hangs = false;
  for (Finding& finding : findings) {
    const auto is_sure = [&](const Finding& other) {
      return other.rule == finding.rule && other.with == finding.with && !other.in_doubt;
    };
    if (finding.in_doubt || std::any_of(seen.begin(), seen.end(), is_sure)) continue;
    CastDoubt(finding, kAssumedBaseReason);
    hangs = true;
  }
  return hangs;
}

}  // namespace

std::vector<Finding> WeighDoubt(std::vector<Finding> measured, const std::vector<Finding>& at_worst,
                                const std::vector<Finding>& at_best, std::string_view reason) {
  for (Finding& finding : measured) {
    if (!Lists(at_best, finding)) CastDoubt(finding, reason);
  }
  // Beside a certain fault, one that was not even measured is only noise.
  if (VerdictOf(measured) == Verdict::kIllegal) return measured;
  for (Finding finding : at_worst) {
    if (Lists(measured, finding)) continue;
    CastDoubt(finding, reason);
    measured.push_back(std::move(finding));
  }
  return measured;
}

bool RestsOnAssumedBases(const MatchState& state, const UnitPoses& mover,
                         const std::vector<Finding>& findings) {
  const auto has_assumed = [](const UnitPoses& poses) {
    return std::ranges::any_of(poses, &PlacedBase::assumed);
  };
  return has_assumed(mover) || std::ranges::any_of(findings, [&](const Finding& finding) {
           const UnitId* other = finding.with ? std::get_if<UnitId>(&*finding.with) : nullptr;
           return other && has_assumed(state.units[*other].poses);
         });
}

Chain ViaOf(const std::vector<TablePoint>& path) {
  if (path.size() < 3) return {};
  return geometry::ToChain({path.begin() + 1, path.end() - 1});
}

JudgedMove JudgeMove(const MoveContext& context, const MoveToJudge& move) {
  const Game& game = context.game;
  const std::string& name = context.Mover().name;
  std::optional<Chain> via;
  if (move.via) via = geometry::ToChain(*move.via);
  Reading reading = ReadWithDoubt(context, move, via);

  const MovingUnit body(context.Mover(), move.from, move.to);
  const Motion motion(body, reading.via);
  JudgedMove judged{.findings = std::move(reading.findings),
                    .path = ToPoints(motion.Path()),
                    .length = {motion.Length(game.rules.measure_moves)}};
  if (reading.detour) {
    judged.notes.push_back({.rule = Rule::kDetour,
                            .path = judged.path,
                            .length = judged.length,
                            .text = fmt::format("{} is taken to have gone round, by a way of {}.",
                                                name, LengthInWords(game, judged.length.value))});
  }
  if (WeighAssumedBases(context, move, via, judged.findings)) {
    judged.notes.push_back({.rule = Rule::kBaseAssumed, .text = std::string(kAssumedBaseText)});
  }
  if (move.phase_unknown && WeighOtherSegment(context, move, via, judged.findings)) {
    judged.notes.push_back({.rule = Rule::kPhaseUnknown,
                            .text = "This hangs on which segment it is, which was not given."});
  }
  return judged;
}

}  // namespace umpire::movement
