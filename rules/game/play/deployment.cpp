#include "rules/game/play/deployment.h"

#include <array>
#include <tuple>

#include "rules/game/play/arrivals.h"
#include "rules/game/queries/opposition.h"
#include "rules/game/queries/threats.h"
#include "rules/movement/judge_move.h"
#include "rules/movement/path_checks.h"
#include "rules/table/measure.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::play {
namespace {

using geometry::kLengthEpsilon;
using geometry::Shape;

// The limits on the place itself, under any reading of the measurements.
class PlaceJudge {
 public:
  PlaceJudge(const RulingContext& context, const Deployment& deployment,
             std::optional<EntryId> entry, bool unopposed)
      : context_(context),
        game_(context.game),
        deployment_(deployment),
        entry_(entry && game_.entry_points[*entry].at ? entry : std::nullopt),
        unopposed_(unopposed) {}

  std::vector<Finding> Findings(double bias, bool seen_only) {
    const UnitPoses poses = seen_only ? SeenPart(deployment_.poses) : deployment_.poses;
    bases_ = geometry::ShapesOf(game_.units[deployment_.unit].bases, poses);
    slack_ = game_.rules.tolerance.value - bias + kLengthEpsilon;
    findings_.clear();
    if (entry_) CheckZone();
    CheckLimit(Rule::kOffTable, Overhang(bases_, game_.table), "over the table's edge");
    movement::MoveContext context = MoveContextAt(game_, context_.state, deployment_.unit, poses);
    context.bias = bias;
    context.seen_only = seen_only;
    CheckGround(context);
    if (entry_) CheckThreats(seen_only);
    return std::move(findings_);
  }

 private:
  Finding& Add(Rule rule, const std::string& fault, std::optional<Subject> with = std::nullopt) {
    return findings_.emplace_back(
        Finding{.rule = rule,
                .with = with,
                .text = fmt::format("{} {}.", context_.Name(deployment_.unit), fault)});
  }

  [[nodiscard]] std::string InWords(double length) const {
    return FormatLength({std::max(0.0, length)}, game_.display);
  }

  void CheckLimit(Rule rule, const Excess& excess, const std::string& where) {
    if (excess.by.value <= slack_) return;
    const std::string by = InWords(excess.by.value);
    Finding& finding = Add(rule, fmt::format("is {} {}: move it in {}", by, where, by));
    finding.by = std::max(0_mm, excess.by);
    finding.nearest = excess.span;
    finding.stop_poses = PosesOf(deployment_.poses);
    for (Pose& pose : finding.stop_poses) pose.at = pose.at + (excess.span.to - excess.span.from);
    finding.stop_at = finding.stop_poses.front().at;
    if (rule == Rule::kOffTable) return;
    finding.with = *entry_;
    finding.limit = excess.limit;
  }

  void CheckZone() {
    const ZoneFit fit = FitInZone(
        game_.table, bases_, DeploymentZone(game_, *game_.entry_points[*entry_].at, unopposed_));
    CheckLimit(Rule::kDeployTooWide, fit.width,
               fmt::format("outside the {} to either side of {}", InWords(fit.width.limit.value),
                           context_.Name(*entry_)));
    CheckLimit(Rule::kDeployTooDeep, fit.depth,
               unopposed_ ? "past the table's centre line"
                          : fmt::format("past the {} that it may come in from the edge",
                                        InWords(fit.depth.limit.value)));
  }

  void CheckGround(const movement::MoveContext& context) {
    const movement::Surroundings around(context, BoundsOf(bases_));
    for (const movement::BadGoing& ground : around.going) {
      if (ground.going != Going::kImpassable) continue;
      const geometry::Nearest nearest = ground.shape.NearestTo(bases_);
      if (nearest.distance >= -slack_) continue;
      Finding& finding = Add(Rule::kImpassable,
                             fmt::format("stands in {}, which is impassable to {}",
                                         game_.terrain[ground.id].name, context.mover.type),
                             ground.id);
      finding.by = {std::max(0.0, -nearest.distance)};
      finding.nearest = movement::SpanOf(nearest);
    }
    for (const movement::NearUnit& other : around.units) {
      const geometry::Nearest nearest = other.shape.NearestTo(bases_);
      if (nearest.distance > context.Contact() + kLengthEpsilon) continue;
      Finding& finding =
          Add(other.enemy ? Rule::kEnemyContact : Rule::kNeutralContact,
              fmt::format("may not touch the {} {}", other.enemy ? "enemy" : "neutral",
                          context_.Name(other.id)),
              other.id);
      finding.limit = game_.rules.tolerance + 1_mm;
      finding.by = std::max(0_mm, *finding.limit - Millimetres{nearest.distance});
      finding.nearest = movement::SpanOf(nearest);
    }
  }

  void CheckThreats(bool seen_only) {
    const std::optional<SideId> side = context_.state.units[deployment_.unit].side;
    const geometry::Box within = BoundsOf(bases_).Grown(std::abs(slack_));
    for (const Threat& threat : ThreatsTo(game_, context_.state, side, within, seen_only)) {
      const geometry::Nearest nearest = threat.shape.NearestTo(bases_);
      const double by = threat.reach - std::max(0.0, nearest.distance);
      if (by <= slack_) continue;
      Finding& finding = Add(Rule::kDeployUnderThreat,
                             fmt::format("is {} inside the {} that {} threatens", InWords(by),
                                         InWords(threat.reach), context_.Name(threat.unit)),
                             threat.unit);
      finding.by = {std::max(0.0, by)};
      finding.limit = {threat.reach};
      finding.nearest = movement::SpanOf(nearest);
    }
  }

  const RulingContext& context_;
  const Game& game_;
  const Deployment& deployment_;
  std::optional<EntryId> entry_;  // None unless it has a place.
  bool unopposed_;
  std::vector<Shape> bases_;
  double slack_ = 0;
  std::vector<Finding> findings_;
};

bool IsThreat(const Finding& finding) { return finding.rule == Rule::kDeployUnderThreat; }

// Standing under threat is a fault only where there is room not to.
void WeighThreats(RulingContext& context, const Deployment& deployment, EntryId entry,
                  bool unopposed, const std::array<std::vector<Finding>*, 3>& readings) {
  const Game& game = context.game;
  const auto has_threat = [](const auto* list) { return std::ranges::any_of(*list, IsThreat); };
  if (std::ranges::none_of(readings, has_threat)) return;
  const std::optional<UnitPoses> safe =
      SafePlace(game, context.state, deployment.unit, deployment.poses,
                DeploymentZone(game, *game.entry_points[entry].at, unopposed));
  if (!safe) {
    Finding& note = context.Note(
        Rule::kDeployAtRisk,
        fmt::format("{} has no safe room at {}: it may stay, or divert to another entry point.",
                    context.Name(deployment.unit), context.Name(entry)),
        entry);
    for (const Finding& finding : *readings.front()) {
      if (IsThreat(finding)) note.units.push_back(std::get<UnitId>(*finding.with));
    }
    for (std::vector<Finding>* findings : readings) std::erase_if(*findings, IsThreat);
    return;
  }
  const Pose place = safe->front().pose;
  const bool turned =
      Abs(TurnBetween(place.facing, deployment.poses.front().pose.facing)) > 0.5_deg;
  for (std::vector<Finding>* findings : readings) {
    for (Finding& finding : *findings) {
      if (!IsThreat(finding)) continue;
      finding.safe_at = place;
      finding.stop_poses = PosesOf(*safe);
      finding.text.insert(
          finding.text.size() - 1,
          fmt::format(": it would be safe at {}{}", FormatPoint(place.at, game.display),
                      turned ? ", square to the edge" : ""));
    }
  }
}

std::vector<Finding> FaultsOfPlace(RulingContext& context, const Deployment& deployment,
                                   std::optional<EntryId> entry, bool unopposed) {
  PlaceJudge judge(context, deployment, entry, unopposed);
  const double doubt = deployment.plus_minus.value;
  std::vector<Finding> measured = judge.Findings(0, false);
  std::vector<Finding> worst = doubt > 0 ? judge.Findings(doubt, false) : measured;
  std::vector<Finding> best = doubt > 0 ? judge.Findings(-doubt, false) : measured;
  if (entry) WeighThreats(context, deployment, *entry, unopposed, {&measured, &worst, &best});
  measured = movement::WeighDoubt(std::move(measured), worst, best,
                                  TooCloseToCall(context.game.display, deployment.plus_minus));
  if (!movement::RestsOnAssumedBases(
          MoveContextAt(context.game, context.state, deployment.unit, deployment.poses),
          deployment.poses, measured))
    return measured;
  std::vector<Finding> weighed = movement::WeighDoubt(measured, {}, judge.Findings(-doubt, true),
                                                      movement::kAssumedBaseReason);
  if (weighed != measured)
    context.Note(Rule::kBaseAssumed, std::string(movement::kAssumedBaseText));
  return weighed;
}

// Shifts the unit inside each limit that it passes. If that is not enough, it takes the nearest
// place in the zone that is clear of everything.
Remedy RemedyOfPlace(const RulingContext& context, Deployment deployment,
                     std::optional<EntryId> entry, bool unopposed,
                     const std::vector<Finding>& faults) {
  const Game& game = context.game;
  const bool threats_count = FindRule(context.ruling, Rule::kDeployAtRisk) == nullptr;
  const auto move_to = [&](const UnitPoses& poses) {
    const Pose first = poses.front().pose;
    if (faults.size() == 1 && faults.front().stop_poses == PosesOf(poses))
      return Remedy{faults.front().text, PosesOf(poses)};
    const bool turned = Abs(TurnBetween(first.facing, context.ruling.pose->facing)) > 0.5_deg;
    return movement::RemedyInWords(
        faults.front(),
        fmt::format("put it at {}{}", FormatPoint(first.at, game.display),
                    turned ? ", square to the edge" : ""),
        poses);
  };
  const UnitPoses deployed = deployment.poses;
  constexpr int kLimits = 3;  // The zone's width and depth, and the table's edge.
  for (int shifts = 0; shifts <= kLimits; ++shifts) {
    std::vector<Finding> left =
        PlaceJudge(context, deployment, entry, unopposed).Findings(0, false);
    if (!threats_count) std::erase_if(left, IsThreat);
    if (left.empty() && shifts == 0) {  // Its findings are only in doubt.
      return {faults.front().text,
              faults.front().stop_at ? faults.front().stop_poses : PosesOf(deployed)};
    }
    if (left.empty()) return move_to(deployment.poses);
    if (!left.front().stop_at) break;
    for (std::size_t i = 0; i < deployed.size(); ++i)
      deployment.poses[i].pose = left.front().stop_poses[i];
  }
  if (entry && game.entry_points[*entry].at) {
    const geometry::Zone zone = DeploymentZone(game, *game.entry_points[*entry].at, unopposed);
    if (const auto safe = SafePlace(game, context.state, deployment.unit, deployed, zone))
      return move_to(*safe);
  }
  return movement::RemedyInWords(faults.front(), "take it off again", {});
}

struct EntryGuess {
  std::optional<EntryId> entry;
  bool others_unseen = false;  // It may have come by one whose card has not been seen.
};

// The nearest that is open to its side, or failing that the nearest of all.
EntryGuess NearestEntry(const RulingContext& context, const Deployment& deployment) {
  const Game& game = context.game;
  const std::optional<SideId> side = context.state.units[deployment.unit].side;
  EntryGuess guess;
  std::tuple<bool, bool, std::optional<Millimetres>> best;  // Open, then placed, then near.
  for (const EntryId id : game.entry_points.Ids()) {
    const EntryPoint& entry = game.entry_points[id];
    const bool closed = entry.side && side && entry.side != side;
    std::optional<Millimetres> gap;
    if (entry.at)
      gap = GapBetween(game, UnitAt{deployment.unit, deployment.poses}, *entry.at).length;
    guess.others_unseen = guess.others_unseen || (!closed && !entry.at);
    if (guess.entry && std::tuple(closed, !gap, gap) >= best) continue;
    guess.entry = id;
    best = {closed, !gap, gap};
  }
  return guess;
}

void CheckEntry(RulingContext& context, UnitId unit, EntryId entry,
                const std::optional<Arrival>& arrival) {
  if (arrival && arrival->entry != entry) {
    context.Fault(Rule::kWrongEntry,
                  fmt::format("{} comes on by {}, not by {}.", context.Name(unit),
                              context.Name(arrival->entry), context.Name(entry)),
                  entry);
  } else if (!arrival || !arrival->by_march) {
    CheckEntryIsOpen(context, unit, entry);
  }
}

}  // namespace

void JudgeDeployment(RulingContext& context, const Deployment& deployment) {
  const Game& game = context.game;
  const std::string& name = context.Name(deployment.unit);
  const std::optional<Arrival> arrival = ArrivalOf(game, context.state, deployment.unit);
  EntryGuess guess{deployment.entry};
  if (!guess.entry)
    guess = arrival ? EntryGuess{arrival->entry} : NearestEntry(context, deployment);
  const int unopposed = arrival ? arrival->unopposed : 0;

  CheckArrived(context, deployment.unit);
  if (guess.entry) CheckEntry(context, deployment.unit, *guess.entry, arrival);
  const bool may_not_come = !context.ruling.findings.empty();
  if (deployment.fortified && unopposed < game.rules.fortify_after) {
    context.Fault(Rule::kFortifyNotEarned,
                  fmt::format("{} needs {} unopposed to fortify, and has had {}.", name,
                              CountInWords(game.rules.fortify_after, "turn"), unopposed));
  }
  std::vector<Finding> faults = FaultsOfPlace(context, deployment, guess.entry, unopposed > 0);
  for (Finding& finding : faults) {
    if (guess.others_unseen && finding.with == Subject{*guess.entry}) {
      CastDoubt(finding, "unless it came by an entry point whose card has not been seen");
    }
    context.ruling.findings.push_back(finding);
  }
  if (may_not_come) {
    context.ruling.remedy = {context.ruling.findings.front().text};
  } else if (!faults.empty()) {
    context.ruling.remedy = RemedyOfPlace(context, deployment, guess.entry, unopposed > 0, faults);
  }
  if (!guess.entry) {
    context.Note(Rule::kEntryUnseen, "The game has no entry points, so no zone was applied.");
  } else if (!game.entry_points[*guess.entry].at) {
    context.unsure = true;
    context.Note(Rule::kEntryUnseen,
                 fmt::format("The card of {} has not been seen, so its zone could not be applied.",
                             context.Name(*guess.entry)),
                 *guess.entry);
  }
  context.ruling.summary =
      fmt::format("{} deploys{}{}.", name, guess.entry ? " by " + context.Name(*guess.entry) : "",
                  deployment.fortified ? ", behind hasty fortifications" : "");
}

}  // namespace umpire::play
