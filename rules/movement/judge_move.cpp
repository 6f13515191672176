#include "rules/movement/judge_move.h"

#include "rules/movement/course.h"
#include "rules/movement/detour.h"
#include "rules/words.h"

namespace umpire::movement {
namespace {

using geometry::Body;
using geometry::Chain;
using geometry::Motion;

std::string MoveFault(const Standpoint& standpoint, const Finding& finding) {
  const Game& game = standpoint.game;
  const std::string by = LengthInWords(game, finding.by->value);
  const std::string with = finding.with ? SubjectName(game, *finding.with) : "";
  switch (finding.rule) {
    case Rule::kTooFar:
      return fmt::format("went {} past the {} that it may move", by,
                         LengthInWords(game, finding.limit->value));
    case Rule::kImpassable:
      return fmt::format("entered {}, which is impassable to {}", with, standpoint.Mover().type);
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

Finding Explain(const Standpoint& standpoint, const Motion& motion, const Breach& breach) {
  const MeasureMoves measure = standpoint.game.rules.measure_moves;
  const double beyond =
      breach.stop ? motion.Length(measure) - motion.Length(measure, *breach.stop) : 0;
  Finding finding{.rule = breach.rule,
                  .with = breach.with,
                  .by = Millimetres{std::max(0.0, breach.by.value_or(beyond))},
                  .nearest = breach.nearest};
  if (breach.limit) finding.limit = Millimetres{*breach.limit};
  std::string remedy;
  if (breach.stop) {
    finding.stop_poses = PosesOf(motion.StanceAt(*breach.stop));
    finding.stop_at = finding.stop_poses.front().at;
    const bool on_the_spot = motion.Knots().size() == 2 && beyond < 0.05 && *breach.stop < 0.99;
    remedy =
        on_the_spot ? ": turn it back" : ": move it back " + LengthInWords(standpoint.game, beyond);
  }
  finding.text =
      fmt::format("{} {}{}.", standpoint.Mover().name, MoveFault(standpoint, finding), remedy);
  return finding;
}

// A move under one reading of the measurements.
struct Reading {
  std::vector<Finding> findings;
  Chain via;
  bool detour = false;
};

// With no `via`, any lawful path will do.
Reading Read(const Standpoint& standpoint, const MoveToJudge& move,
             const std::optional<Chain>& via) {
  const Body body(standpoint.Mover(), move.from, move.to, standpoint.seen_only);
  Reading reading{.via = via.value_or(Chain{})};
  const Motion motion(body, reading.via);
  const Breaches breaches = CheckPath(Surroundings(standpoint, motion.Bounds()), motion);
  const auto is_final = [](const Breach& breach) { return breach.rule == Rule::kTooFar; };
  if (!breaches.empty() && !via && std::none_of(breaches.begin(), breaches.end(), is_final)) {
    const Surroundings around(standpoint, GroundInRange(body, DetourRange(standpoint), true));
    if (std::optional<Chain> detour = FindDetour(around, body)) {
      return {.via = std::move(*detour), .detour = true};
    }
  }
  for (const Breach& breach : breaches) {
    reading.findings.push_back(Explain(standpoint, motion, breach));
  }
  return reading;
}

Standpoint Biased(Standpoint standpoint, double bias) {
  standpoint.bias = bias;
  return standpoint;
}

Reading ReadWithDoubt(const Standpoint& standpoint, const MoveToJudge& move,
                      const std::optional<Chain>& via) {
  const double doubt = move.plus_minus.value;
  if (doubt <= 0) return Read(standpoint, move, via);
  // A search that finds no way round is the dearest of all. If there is none at best, it is not
  // made again.
  Reading best = Read(Biased(standpoint, -doubt), move, via);
  Reading reading = Read(standpoint, move, best.findings.empty() ? via : std::optional(best.via));
  const std::string reason = TooCloseToCall(standpoint.game, move.plus_minus);
  const Standpoint worst = Biased(standpoint, doubt);
  if (reading.findings.empty()) {
    const std::vector<Finding> at_worst = Read(worst, move, reading.via).findings;
    if (!at_worst.empty() && (via || !Read(worst, move, via).findings.empty())) {
      reading.findings = WeighDoubt({}, at_worst, {}, reason);
    }
    return reading;
  }
  if (best.detour) {
    best.findings = WeighDoubt(Read(standpoint, move, best.via).findings,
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
bool WeighOtherSegment(Standpoint standpoint, const MoveToJudge& move,
                       const std::optional<Chain>& via, std::vector<Finding>& findings) {
  const auto only_in = [](Phase segment) {
    return fmt::format("if this is the {} segment", NameOf(segment));
  };
  const std::string present = only_in(standpoint.segment);
  standpoint.segment =
      standpoint.segment == Phase::kContested ? Phase::kUncontested : Phase::kContested;
  const std::vector<Finding> other = ReadWithDoubt(standpoint, move, via).findings;
  bool differs = false;
  for (Finding& finding : findings) {
    if (Lists(other, finding)) continue;
    CastDoubt(finding, present);
    differs = true;
  }
  for (Finding finding : other) {
    if (Lists(findings, finding)) continue;
    CastDoubt(finding, only_in(standpoint.segment));
    findings.push_back(std::move(finding));
    differs = true;
  }
  return differs;
}

// Gives whether any finding hangs on such a base.
bool WeighAssumedBases(Standpoint standpoint, const MoveToJudge& move,
                       const std::optional<Chain>& via, std::vector<Finding>& findings) {
  if (findings.empty() || !(RestsOnAssumedBases(standpoint.state, move.to, findings) ||
                            RestsOnAssumedBases(standpoint.state, move.from, {}))) {
    return false;
  }
  standpoint.seen_only = true;
  const std::vector<Finding> seen = ReadWithDoubt(standpoint, move, via).findings;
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

bool RestsOnAssumedBases(const MatchState& state, const Stance& mover,
                         const std::vector<Finding>& findings) {
  const auto has_assumed = [](const Stance& stance) {
    return std::ranges::any_of(stance, &PlacedBase::assumed);
  };
  return has_assumed(mover) || std::ranges::any_of(findings, [&](const Finding& finding) {
           const UnitId* other = finding.with ? std::get_if<UnitId>(&*finding.with) : nullptr;
           return other && has_assumed(state.units[*other].stance);
         });
}

Chain ViaOf(const std::vector<TablePoint>& path) {
  if (path.size() < 3) return {};
  return geometry::ToChain({path.begin() + 1, path.end() - 1});
}

JudgedMove JudgeMove(const Standpoint& standpoint, const MoveToJudge& move) {
  const Game& game = standpoint.game;
  const std::string& name = standpoint.Mover().name;
  std::optional<Chain> via;
  if (move.via) via = geometry::ToChain(*move.via);
  Reading reading = ReadWithDoubt(standpoint, move, via);

  const Body body(standpoint.Mover(), move.from, move.to);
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
  if (WeighAssumedBases(standpoint, move, via, judged.findings)) {
    judged.notes.push_back({.rule = Rule::kBaseAssumed, .text = std::string(kAssumedBaseText)});
  }
  if (move.phase_unknown && WeighOtherSegment(standpoint, move, via, judged.findings)) {
    judged.notes.push_back({.rule = Rule::kPhaseUnknown,
                            .text = "This hangs on which segment it is, which was not given."});
  }
  return judged;
}

}  // namespace umpire::movement
