#include "rules/game/sets/kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "rules/game/sets/cohesion.h"
#include "rules/game/sets/travel.h"
#include "rules/table/shapes.h"
#include "rules/table/zone.h"

namespace umpire::sets {
namespace {

// The move, taken as one kind.
struct Attempt {
  const KindOfMove* kind = nullptr;
  std::optional<Millimetres> allowance;
  std::vector<Journey> journeys;
  std::vector<Excess> excesses;
  Millimetres miss;  // All that it is out by, as measured.
};

void CheckOnTable(const Stance& stance, Measuring measuring, std::vector<Excess>& all) {
  const auto own = geometry::ShapesOf(stance.game.units[stance.unit].bases, SeenPart(stance.poses));
  KeepWorst(all,
            {.rule = Rule::kOffTable,
             .by = geometry::Overhang(own, stance.game.table).by,
             .limit = 0_mm,
             .fault = "is {by} over the table's edge"},
            measuring);
}

class KindJudge {
 public:
  KindJudge(const Stance& from, const UnitPoses& to, const action::Move& move)
      : from_(from),
        to_(from.At(to)),
        move_(move),
        set_(*from.game.rules.set),
        measuring_{from.game.rules.tolerance, move.plus_minus},
        traveller_(from, to, move.seen && to.size() > 1 ? std::nullopt : move.via,
                   LongestAllowance()) {}

  [[nodiscard]] JudgedKind Judge(std::size_t first_phase) {
    const KindOfMove plain{.allowance = {.moves = 1}};
    if (set_.kinds.empty()) return Explain(Try(plain));
    if (move_.kind) return Explain(Try(set_.kinds.at(*move_.kind)));
    std::vector<const KindOfMove*> kinds;
    for (const KindOfMove& kind : set_.kinds) {
      if (kind.phase >= first_phase && (!move_.roll || CanRoll(kind))) kinds.push_back(&kind);
    }
    std::optional<Attempt> best;
    for (const bool any_start : {false, true}) {
      for (const KindOfMove* kind : kinds) {
        if (!any_start && !StartsWell(*kind)) continue;
        Attempt attempt = Try(*kind);
        if (attempt.miss == 0_mm) return Explain(attempt);
        if (!best || attempt.miss < best->miss - 1e-6_mm) best = std::move(attempt);
      }
      if (best) return Explain(*best);
    }
    return {};
  }

 private:
  [[nodiscard]] Millimetres LongestAllowance() const {
    Millimetres longest;
    for (const KindOfMove& kind : set_.kinds)
      longest = std::max(
          longest,
          AllowanceOf(from_.game, from_.unit, kind.allowance).value_or(from_.game.table.depth));
    return longest;
  }

  // A kind with no dice is still tried, since a player may roll and then not need it.
  [[nodiscard]] bool CanRoll(const KindOfMove& kind) const {
    const Allowance& allowance = kind.allowance;
    return allowance.dice == 0 ||
           (*move_.roll >= allowance.dice && *move_.roll <= allowance.dice * allowance.faces);
  }

  [[nodiscard]] Millimetres MissOf(const std::vector<Excess>& excesses) const {
    Millimetres miss;
    for (const Excess& excess : excesses) miss += measuring_.Breaks(excess.by) ? excess.by : 0_mm;
    return miss;
  }

  [[nodiscard]] bool StartsWell(const KindOfMove& kind) const {
    std::vector<Excess> excesses;
    CheckGaps(kind.starts, from_, "starts", measuring_, excesses);

    return MissOf(excesses) == 0_mm;
  }

  void CheckEnd(const KindOfMove& kind, const Stance& stance, std::vector<Excess>& all) const {
    CheckGaps(kind.ends, stance, "ends", measuring_, all);
    CheckGaps(kind.stays, stance, "ends", measuring_, all);
  }

  [[nodiscard]] Attempt Try(const KindOfMove& kind) {
    Attempt attempt{.kind = &kind,
                    .allowance = AllowanceOf(from_.game, from_.unit, kind.allowance, move_.roll)};
    // Where it stood was ruled on when it got there, so only a clear fault counts now.
    const Measuring exactly{measuring_.tolerance, 0_mm};
    CheckGaps(kind.starts, from_, "starts", exactly, attempt.excesses);

    CheckEnd(kind, to_, attempt.excesses);
    if (journeys_.empty() || kind.stays != stays_) {
      stays_ = kind.stays;
      on_the_way_.clear();
      journeys_ = traveller_.Journeys(stays_, measuring_, on_the_way_);
    }
    attempt.journeys = journeys_;
    for (const Excess& excess : on_the_way_) KeepWorst(attempt.excesses, excess, measuring_);
    for (std::size_t i = 0; i < journeys_.size() && attempt.allowance; ++i) {
      const PlacedBase& end = to_.poses[i];
      KeepWorst(attempt.excesses,
                {.by = journeys_[i].cost - *attempt.allowance,
                 .limit = attempt.allowance,
                 .span = Span{end.pose.at, end.pose.at},
                 .fault = "went {by} past the {limit} that it may move",
                 .assumed = end.assumed || from_.poses[i].assumed},
                measuring_);
    }
    attempt.miss = MissOf(attempt.excesses);
    return attempt;
  }

  // Each base drawn back along its own way, to its allowance and then until it is clear.
  [[nodiscard]] UnitPoses DrawnBack(const Attempt& attempt, bool until_clear) const {
    std::vector<Party> parties;
    for (const std::vector<GapTest>* tests : {&attempt.kind->stays, &attempt.kind->ends}) {
      for (const GapTest& test : *tests) {
        if (until_clear && !test.within && !test.in_our && !test.in_their)
          std::ranges::move(PartiesTo(test, from_), std::back_inserter(parties));
      }
    }
    UnitPoses poses = to_.poses;
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const Journey& journey = attempt.journeys[i];
      const auto is_too_close = [&](double share) {
        const geometry::Shape shape =
            geometry::ShapeOf(to_.BaseAt(i), traveller_.PoseAt(i, journey, share));
        return std::ranges::any_of(parties, [&](const Party& party) {
          return party.shape.Bounds().Grown(party.limit.value + shape.reach).Holds(shape.centre) &&
                 party.shape.GapTo(shape) < party.limit.value;
        });
      };
      double share = attempt.allowance ? traveller_.ShareFor(i, journey, *attempt.allowance) : 1;
      if (is_too_close(share)) share = geometry::BisectLastFalse(0, share, 16, is_too_close);
      poses[i].pose = traveller_.PoseAt(i, journey, share);
    }
    return poses;
  }

  void AddRemedy(const Attempt& attempt, JudgedKind& judged) const {
    const UnitPoses back = DrawnBack(attempt, true);
    std::vector<Excess> left;
    CheckGaps(attempt.kind->starts, from_, "", measuring_, left);

    CheckEnd(*attempt.kind, to_.At(back), left);
    CheckCohesion(to_.At(back), measuring_, left);
    const bool mends = MissOf(left) == 0_mm && on_the_way_.empty() && back != to_.poses;
    for (Finding& finding : judged.findings) {
      if (finding.rule != Rule::kTooFar && (finding.rule != Rule::kTooClose || !mends)) continue;
      const UnitPoses stop = finding.rule == Rule::kTooFar ? DrawnBack(attempt, false) : back;
      finding.stop_poses = PosesOf(stop);
      finding.stop_at = stop.front().pose.at;
      for (std::size_t i = 0; i < stop.size() && finding.rule == Rule::kTooFar; ++i) {
        if (finding.nearest->from == to_.poses[i].pose.at) finding.nearest->to = stop[i].pose.at;
      }
      if (mends && !judged.remedy)
        judged.remedy = {finding.text + " Draw it back to the outline.", PosesOf(back)};
    }
  }

  void AddRollNeeded(const Attempt& attempt, JudgedKind& judged) const {
    const Allowance& allowance = attempt.kind->allowance;
    if (allowance.dice == 0 || move_.roll || !attempt.allowance || !judged.fits) return;
    const Millimetres rest = judged.cost - *AllowanceOf(from_.game, from_.unit, allowance, 0) -
                             measuring_.tolerance - 1e-6_mm;
    const auto roll_for = [&](Millimetres length) {
      return std::max(allowance.dice, static_cast<int>(std::ceil(length / set_.travel.pip)));
    };
    const int needs = judged.needs.emplace(roll_for(rest));
    const std::string text = needs == allowance.dice
                                 ? "Any roll will do."
                                 : fmt::format("It stands on a roll of {} or more.", needs);
    Finding& note = judged.notes.emplace_back(Finding{.rule = Rule::kNeedsRoll, .text = text});
    const int least = roll_for(rest - measuring_.plus_minus),
              most = roll_for(rest + measuring_.plus_minus);
    if (least != most)
      CastDoubt(note, fmt::format("or {}: too close to call", least == needs ? most : least));
  }

  [[nodiscard]] JudgedKind Explain(Attempt attempt) const {
    JudgedKind judged{.path = geometry::ToPoints(attempt.journeys.front().path),
                      .length = std::ranges::max(attempt.journeys, {}, &Journey::length).length,
                      .cost = std::ranges::max(attempt.journeys, {}, &Journey::cost).cost,
                      .fits = attempt.miss == 0_mm,
                      .is_checked = attempt.allowance.has_value()};
    if (!set_.kinds.empty()) {
      judged.kind = attempt.kind - set_.kinds.data();
      CheckOnTable(to_, measuring_, attempt.excesses);
    }
    CheckCohesion(to_, measuring_, attempt.excesses);
    for (const Excess& excess : attempt.excesses)
      judged.findings.push_back(FindingOf(from_.game, from_.unit, excess, measuring_));
    if (!judged.findings.empty()) AddRemedy(attempt, judged);
    AddRollNeeded(attempt, judged);
    const Journey& longest = *std::ranges::max_element(attempt.journeys, {}, &Journey::cost);
    if (longest.path.size() > 2 && (!move_.via || (move_.seen && to_.poses.size() > 1))) {
      judged.notes.push_back({.rule = Rule::kDetour,
                              .path = geometry::ToPoints(longest.path),
                              .length = longest.length,
                              .text = "It is measured by the shortest way round."});
    }
    return judged;
  }

  Stance from_, to_;
  const action::Move& move_;
  const RuleSet& set_;
  Measuring measuring_;
  Traveller traveller_;

  // Kinds that keep the same distances share their journeys.
  std::vector<GapTest> stays_;
  std::vector<Journey> journeys_;
  std::vector<Excess> on_the_way_;
};

void CheckZones(const Stance& stance, Measuring measuring, std::vector<Excess>& all) {
  std::optional<Excess> least;
  for (const DeploymentArea& zone : stance.game.zones) {
    if (zone.side != stance.state.units[stance.unit].side) continue;
    geometry::Obstacle ground;
    ground.AddRing(geometry::ToChain(zone.outline));
    Excess worst{
        .rule = Rule::kOutsideZone, .limit = 0_mm, .fault = "is {by} outside its deployment zone"};
    for (std::size_t i = 0; i < stance.poses.size(); ++i) {
      const Span span = FurthestFrom(ground, stance.BaseAt(i), stance.poses[i].pose);
      if (Distance(span.from, span.to) <= worst.by) continue;
      std::tie(worst.by, worst.span, worst.assumed) =
          std::tuple(Distance(span.from, span.to), span, stance.poses[i].assumed);
    }
    if (!least || worst.by < least->by) least = worst;
  }
  if (least && least->span) KeepWorst(all, *least, measuring);
}

}  // namespace

std::optional<Millimetres> AllowanceOf(const Game& game, UnitId unit, const Allowance& allowance,
                                       std::optional<int> roll) {
  const std::optional<Millimetres> move = MoveOf(game, unit);
  if (!move && allowance.moves > 0) return std::nullopt;
  const int pips = allowance.dice > 0 ? roll.value_or(allowance.dice * allowance.faces) : 0;
  return move.value_or(0_mm) * allowance.moves +
         allowance.more.For(game.units[unit].bases.front()) + game.rules.set->travel.pip * pips;
}

JudgedKind JudgeKind(const Stance& from, const UnitPoses& to, const action::Move& move,
                     std::size_t first_phase) {
  JudgedKind own = KindJudge(from, to, move).Judge(first_phase);
  if (!move.seen || (own.fits && own.kind.value_or(0) == 0)) return own;
  const Stance swapped = from.At(WithLikeBasesSwapped(from, to));
  if (swapped.poses == from.poses) return own;
  JudgedKind other = KindJudge(swapped, to, move).Judge(first_phase);
  const auto rank = [](const JudgedKind& judged) {
    return std::tuple(!judged.fits, judged.fits ? judged.kind : 0, judged.cost.value);
  };
  return rank(other) < rank(own) ? other : own;
}

std::vector<Finding> JudgeArrival(const Stance& stance, Measuring measuring) {
  std::vector<Excess> excesses;
  if (stance.state.phase == Phase::kSetup) {
    CheckZones(stance, measuring, excesses);
  } else {
    CheckGaps(stance.game.rules.set->reserves, stance, "arrives", measuring, excesses);
  }
  CheckCohesion(stance, measuring, excesses);
  if (!stance.game.rules.set->kinds.empty()) {
    // One that is outside its zone has been told so already.
    if (std::ranges::count(excesses, Rule::kOutsideZone, &Excess::rule) == 0)
      CheckOnTable(stance, measuring, excesses);
    Traveller(stance, stance.poses, std::nullopt, 0_mm).CheckGround(measuring, excesses);
  }
  std::vector<Finding> findings(excesses.size());
  std::ranges::transform(excesses, findings.begin(), [&](const Excess& excess) {
    return FindingOf(stance.game, stance.unit, excess, measuring);
  });
  return findings;
}

}  // namespace umpire::sets
