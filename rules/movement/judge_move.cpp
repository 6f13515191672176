#include "rules/movement/judge_move.h"

#include "rules/movement/detour.h"
#include "rules/movement/visibility_graph.h"
#include "rules/vocabulary/words.h"

namespace umpire::movement {
namespace {

using geometry::Chain;
using geometry::Motion;
using geometry::MovingUnit;

const OtherUnit* OtherUnitOf(const MoveContext& context, const std::optional<Subject>& subject) {
  const auto found = std::ranges::find(context.others, subject, [](const OtherUnit& other) {
    return std::optional<Subject>(other.id);
  });
  return found == context.others.end() ? nullptr : &*found;
}

// A move's findings name only features and other units.
std::string_view NameOf(const MoveContext& context, Subject subject) {
  const OtherUnit* other = OtherUnitOf(context, subject);
  return other ? other->name : context.terrain[std::get<FeatureId>(subject)].name;
}

std::string MoveFault(const MoveContext& context, const Finding& finding) {
  const std::string by = FormatLength(*finding.by, context.display);
  const std::string_view with = finding.with ? NameOf(context, *finding.with) : "";
  switch (finding.rule) {
    case Rule::kTooFar:
      return fmt::format("went {} past the {} that it may move", by,
                         FormatLength(*finding.limit, context.display));
    case Rule::kImpassable:
      return fmt::format("{} {}, which is impassable to {}",
                         finding.stop_at ? "entered" : "may only back out of", with,
                         context.mover.type);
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
  const MeasureMoves measure = context.measure;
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
    const bool on_the_spot =
        motion.PathPoints().size() == 2 && beyond < 0.05 && *breach.stop < 0.99;
    remedy = on_the_spot ? ": turn it back"
                         : ": move it back " + FormatLength({beyond}, context.display);
  }
  finding.text = fmt::format("{} {}{}.", context.mover.name, MoveFault(context, finding), remedy);
  return finding;
}

// The part of a motion up to a moment, as a move of its own.
Breaches BreachesUpTo(const MoveContext& context, const Motion& motion, double until) {
  const MovingUnit body(context.mover.bases, motion.PosesAt(0), motion.PosesAt(until));
  Chain via;
  for (const geometry::PathPoint& point : motion.PathPoints()) {
    if (point.moment > 0 && point.moment < until) via.push_back(point.at);
  }
  const Motion part(body, via);
  return CheckPath(Surroundings(context, part.Bounds()), part);
}

// The earliest stop can itself be unlawful, on unseen ground for one. So the move is cut short
// again until nothing is wrong with it, or nothing is left of it.
Remedy RemedyFor(const MoveContext& context, const Motion& motion,
                 const std::vector<Finding>& findings) {
  constexpr int kMostCuts = 6;
  std::optional<Breach> decisive;
  double until = 1;
  for (int cut = 0; cut < kMostCuts && until > 0; ++cut) {
    const Breaches breaches = BreachesUpTo(context, motion, until);
    if (breaches.empty() && !decisive) {  // Its findings are only in doubt.
      const Finding& first = findings.front();
      return {first.text, first.stop_at ? first.stop_poses : PosesOf(motion.PosesAt(0))};
    }
    if (breaches.empty()) {
      decisive->stop = until;
      const Finding finding = Explain(context, motion, *decisive);
      return {finding.text, finding.stop_poses};
    }
    const Breach earliest = std::ranges::min(breaches, {}, &Breach::stop);
    if (!decisive) decisive = earliest;
    until *= earliest.stop.value_or(0);
  }
  return RemedyInWords(Explain(context, motion, *decisive), "put it back", motion.PosesAt(0));
}

// A move under one reading of the measurements.
struct PathFindings {
  std::vector<Finding> findings;
  Chain via;
  bool detour = false;
  bool cut_short = false;  // The search for a detour used up its budget.
};

// With no `via`, any lawful path will do.
PathFindings JudgeAnyPath(const MoveContext& context, const MoveToJudge& move,
                          const std::optional<Chain>& via) {
  const MovingUnit body(context.mover.bases, move.from, move.to, context.seen_only);
  PathFindings judged_path{.via = via.value_or(Chain{})};
  const Motion motion(body, judged_path.via);
  const Breaches breaches = CheckPath(Surroundings(context, motion.Bounds()), motion);
  const auto is_final = [](const Breach& breach) { return breach.rule == Rule::kTooFar; };
  if (!breaches.empty() && !via && std::none_of(breaches.begin(), breaches.end(), is_final)) {
    const Surroundings around(context, GroundInRange(body, DetourRange(context), true));
    DetourSearch search = FindDetour(around, body);
    if (search.via) return {.via = std::move(*search.via), .detour = true};
    judged_path.cut_short = search.cut_short;
  }
  for (const Breach& breach : breaches) {
    judged_path.findings.push_back(Explain(context, motion, breach));
  }
  return judged_path;
}

MoveContext Biased(MoveContext context, double bias) {
  context.bias = bias;
  return context;
}

PathFindings JudgeMeasured(const MoveContext& context, const MoveToJudge& move,
                           const std::optional<Chain>& via) {
  const double doubt = move.plus_minus.value;
  if (doubt <= 0) return JudgeAnyPath(context, move, via);
  // A search that finds no way round is the dearest of all. If there is none at best, it is not
  // made again.
  PathFindings best = JudgeAnyPath(Biased(context, -doubt), move, via);
  PathFindings judged_path =
      JudgeAnyPath(context, move, best.findings.empty() ? via : std::optional(best.via));
  const std::string reason = TooCloseToCall(context.display, move.plus_minus);
  const MoveContext worst = Biased(context, doubt);
  if (judged_path.findings.empty()) {
    const std::vector<Finding> at_worst = JudgeAnyPath(worst, move, judged_path.via).findings;
    if (!at_worst.empty() && (via || !JudgeAnyPath(worst, move, via).findings.empty())) {
      judged_path.findings = WeighDoubt({}, at_worst, {}, reason);
    }
    return judged_path;
  }
  if (best.detour) {
    best.findings = WeighDoubt(JudgeAnyPath(context, move, best.via).findings,
                               JudgeAnyPath(worst, move, best.via).findings, {}, reason);
    return best;
  }
  std::vector<Finding>& findings = judged_path.findings;
  findings = WeighDoubt(std::move(findings), {}, best.findings, reason);
  if (VerdictOf(findings) != Verdict::kIllegal) {
    findings = WeighDoubt(std::move(findings), JudgeAnyPath(worst, move, judged_path.via).findings,
                          best.findings, reason);
  }
  judged_path.cut_short |= best.cut_short;
  return judged_path;
}

PathFindings JudgeWithDoubt(const MoveContext& context, const MoveToJudge& move,
                            const std::optional<Chain>& via) {
  PathFindings judged_path = JudgeMeasured(context, move, via);
  for (Finding& finding : judged_path.findings) {
    if (judged_path.cut_short) CastDoubt(finding, "unless it went round");
  }
  return judged_path;
}

bool Lists(const std::vector<Finding>& findings, const Finding& finding) {
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& listed) {
    return listed.rule == finding.rule && listed.with == finding.with;
  });
}

// Gives whether any finding holds in one segment only.
bool WeighOtherSegment(MoveContext context, const MoveToJudge& move,
                       const std::optional<Chain>& via, std::vector<Finding>& findings) {
  const auto only_in = [](Segment segment) {
    return segment == Segment::kContested ? "if this is the contested segment"
                                          : "if this is the uncontested segment";
  };
  const std::string present = only_in(context.segment);
  context.segment =
      context.segment == Segment::kContested ? Segment::kUncontested : Segment::kContested;
  const std::vector<Finding> other = JudgeWithDoubt(context, move, via).findings;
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
  if (findings.empty() || !(RestsOnAssumedBases(context, move.to, findings) ||
                            RestsOnAssumedBases(context, move.from, {}))) {
    return false;
  }
  context.seen_only = true;
  const std::vector<Finding> seen = JudgeWithDoubt(context, move, via).findings;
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

bool RestsOnAssumedBases(const MoveContext& context, const UnitPoses& mover,
                         const std::vector<Finding>& findings) {
  const auto has_assumed = [](const UnitPoses& poses) {
    return std::ranges::any_of(poses, &PlacedBase::assumed);
  };
  return has_assumed(mover) || std::ranges::any_of(findings, [&](const Finding& finding) {
           const OtherUnit* other = OtherUnitOf(context, finding.with);
           return other && has_assumed(other->poses);
         });
}

Remedy RemedyInWords(const Finding& fault, std::string_view what_to_do, const UnitPoses& poses) {
  // A finding's sentence is its fault, and then perhaps a colon and a remedy for that alone.
  const bool has_remedy = !fault.stop_poses.empty();
  const std::size_t end = has_remedy ? fault.text.rfind(": ") : fault.text.size() - 1;
  return {fmt::format("{}: {}.", fault.text.substr(0, end), what_to_do), PosesOf(poses)};
}

Chain ViaOf(const std::vector<TablePoint>& path) {
  if (path.size() < 3) return {};
  return geometry::ToChain({path.begin() + 1, path.end() - 1});
}

JudgedMove JudgeMove(const MoveContext& context, const MoveToJudge& move) {
  const std::string_view name = context.mover.name;
  std::optional<Chain> via;
  if (move.via) via = geometry::ToChain(*move.via);
  PathFindings judged_path = JudgeWithDoubt(context, move, via);

  const MovingUnit body(context.mover.bases, move.from, move.to);
  const Motion motion(body, judged_path.via);
  JudgedMove judged{.findings = std::move(judged_path.findings),
                    .path = ToPoints(motion.Path()),
                    .length = {motion.Length(context.measure)}};
  if (judged_path.detour) {
    judged.notes.push_back(
        {.rule = Rule::kDetour,
         .path = judged.path,
         .length = judged.length,
         .text = fmt::format("{} is taken to have gone round, by a way of {}.", name,
                             FormatLength(judged.length, context.display))});
  }
  if (judged_path.cut_short && !judged.findings.empty()) {
    judged.notes.push_back(
        {.rule = Rule::kSearchCutShort,
         .text = fmt::format(
             "There are too many ways round to try them all. Show the way that {} took.", name)});
  }
  if (WeighAssumedBases(context, move, via, judged.findings)) {
    judged.notes.push_back({.rule = Rule::kBaseAssumed, .text = std::string(kAssumedBaseText)});
  }
  if (move.phase_unknown && WeighOtherSegment(context, move, via, judged.findings)) {
    judged.notes.push_back({.rule = Rule::kPhaseUnknown,
                            .text = "This hangs on which segment it is, which was not given."});
  }
  if (!judged.findings.empty()) judged.remedy = RemedyFor(context, motion, judged.findings);
  if (judged.remedy && VerdictOf(judged.findings) == Verdict::kClose) {
    // The finding's own words say why it is in doubt.
    const auto same =
        std::ranges::find(judged.findings, judged.remedy->poses, &Finding::stop_poses);
    judged.remedy->text = (same == judged.findings.end() ? judged.findings.front() : *same).text;
  }
  return judged;
}

}  // namespace umpire::movement
