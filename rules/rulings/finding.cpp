#include "rules/rulings/finding.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace umpire {
namespace {

struct RuleWords {
  Rule rule;
  std::string_view name, section;
};

constexpr auto kRuleWords = std::to_array<RuleWords>({
    {Rule::kGameOver, "game-over", "S1"},
    {Rule::kWrongPhase, "wrong-phase", "S1"},
    {Rule::kBatonOrder, "baton-order", "S2"},
    {Rule::kTooManyUnits, "too-many-units", "S4"},
    {Rule::kNotInCommand, "not-in-command", "S5"},
    {Rule::kOutOfTurn, "out-of-turn", "S5"},
    {Rule::kMovedTwice, "moved-twice", "S6"},
    {Rule::kArguedTwice, "argued-twice", "S8"},
    {Rule::kSplitCommand, "split-command", "S11"},
    {Rule::kTooFar, "too-far", "M1"},
    {Rule::kImpassable, "impassable", "M2"},
    {Rule::kOffTable, "off-table", "M2"},
    {Rule::kGoingStop, "going-stop", "M3"},
    {Rule::kBarrierStop, "barrier-stop", "M3"},
    {Rule::kSightStop, "sight-stop", "M3"},
    {Rule::kEnemyContact, "enemy-contact", "M4"},
    {Rule::kNeutralContact, "neutral-contact", "M4"},
    {Rule::kCriticalDistanceStop, "critical-distance-stop", "M5"},
    {Rule::kDestinationUnseen, "destination-unseen", "M6"},
    {Rule::kContestOutOfRange, "contest-out-of-range", "M7"},
    {Rule::kContestNoGrounds, "contest-no-grounds", "M7"},
    {Rule::kContestOffPath, "contest-off-path", "M7"},
    {Rule::kDeployTooWide, "deploy-too-wide", "D1"},
    {Rule::kDeployTooDeep, "deploy-too-deep", "D2"},
    {Rule::kFortifyNotEarned, "fortify-not-earned", "D4"},
    {Rule::kDeployUnderThreat, "deploy-under-threat", "D5"},
    {Rule::kEntryNotBlocked, "entry-not-blocked", "D5"},
    {Rule::kWrongEntry, "wrong-entry", "D6"},
    {Rule::kNotArrived, "not-arrived", "D6"},
    {Rule::kNeutralStrength, "neutral-strength", "N1"},
    {Rule::kNoOption, "no-option", "N2"},
    {Rule::kNeutralTooEarly, "neutral-too-early", "N3"},
    {Rule::kNeutralFire, "neutral-fire", "N5"},
    {Rule::kCannotRetire, "cannot-retire", "N5"},
    {Rule::kRemovedUnit, "removed-unit", "N5"},
    {Rule::kNeutralMelee, "neutral-melee", "N6"},
    {Rule::kNoDice, "no-dice", "N7"},
    {Rule::kNoDiplomacy, "no-diplomacy", "N7"},
    {Rule::kTooManyDummies, "too-many-dummies", "A1"},
    {Rule::kAdvancedGuard, "advanced-guard", "A1"},
    {Rule::kGuardMustContinue, "guard-must-continue", "A3"},
    {Rule::kNoRoute, "no-route", "A3"},
    {Rule::kNoContact, "no-contact", "A8"},
    {Rule::kMarchedTwice, "marched-twice", "A8"},
    {Rule::kTooClose, "too-close", "G1"},
    {Rule::kShortOfContact, "short-of-contact", "G1"},
    {Rule::kOutOfCohesion, "out-of-cohesion", "G2"},
    {Rule::kOutsideZone, "outside-zone", "G3"},
    {Rule::kNotApplicable, "not-applicable", "C2"},
    {Rule::kUnequalCommanders, "unequal-commanders", "S11"},
    {Rule::kDetour, "detour", "M1"},
    {Rule::kSearchCutShort, "search-cut-short", "M1"},
    {Rule::kMayBeContested, "may-be-contested", "M7"},
    {Rule::kDeployAtRisk, "deploy-at-risk", "D5"},
    {Rule::kNeutralAlignmentDue, "neutral-alignment-due", "N3"},
    {Rule::kNeutralAtRisk, "neutral-at-risk", "N4"},
    {Rule::kNeutralJoins, "neutral-joins", "N8"},
    {Rule::kPenaltyUnpaid, "penalty-unpaid", "N5"},
    {Rule::kMarchDue, "march-due", "A8"},
    {Rule::kCounterDeclared, "counter-declared", "A8"},
    {Rule::kCountersMeet, "counters-meet", "A7"},
    {Rule::kDressingRanks, "dressing-ranks", "T1"},
    {Rule::kPutBack, "put-back", "S7"},
    {Rule::kBaseAssumed, "base-assumed", "T2"},
    {Rule::kEntryUnseen, "entry-unseen", "T3"},
    {Rule::kFirerAssumed, "firer-assumed", "T3"},
    {Rule::kRetireAssumed, "retire-assumed", "T3"},
    {Rule::kMeleeOutOfContact, "melee-out-of-contact", "R1"},
    {Rule::kBeyondRange, "beyond-range", "R1"},
    {Rule::kOnAFriend, "on-a-friend", "R1"},
    {Rule::kPassEndsSegment, "pass-ends-segment", "S3"},
    {Rule::kNoArgument, "no-argument", "R1"},
    {Rule::kPhaseUnknown, "phase-unknown", "T4"},
    {Rule::kNeedsRoll, "needs-roll", "G1"},
    {Rule::kNearby, "nearby", "G4"},
    {Rule::kNotChecked, "not-checked", "G1"},
    {Rule::kObjective, "objective", "G4"},
});

constexpr bool ListsEveryRuleInOrder() {
  for (std::size_t i = 0; i < kRuleWords.size(); ++i) {
    if (static_cast<std::size_t>(kRuleWords[i].rule) != i) return false;
  }
  return kRuleWords.back().rule == Rule::kObjective;
}
static_assert(ListsEveryRuleInOrder());

}  // namespace

std::string_view NameOf(Rule rule) { return kRuleWords.at(static_cast<std::size_t>(rule)).name; }

std::string_view SectionOf(Rule rule) {
  return kRuleWords.at(static_cast<std::size_t>(rule)).section;
}

std::string_view NameOf(ContestGround ground) {
  constexpr std::array kNames{"half-distance", "terrain-halt", "umpire"};
  return kNames.at(static_cast<std::size_t>(ground));
}

std::string_view NameOf(Verdict verdict) {
  constexpr std::array kNames{"legal", "close", "illegal"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

void CastDoubt(Finding& finding, std::string_view reason) {
  if (finding.in_doubt) return;
  finding.in_doubt = true;
  if (finding.text.ends_with('.')) finding.text.pop_back();
  finding.text += fmt::format(" ({}).", reason);
}

std::string TooCloseToCall(DisplayUnit display, Millimetres plus_minus) {
  return "too close to call at ± " + FormatLength(plus_minus, display);
}

Verdict VerdictOf(const std::vector<Finding>& findings) {
  if (findings.empty()) return Verdict::kLegal;
  return std::ranges::all_of(findings, &Finding::in_doubt) ? Verdict::kClose : Verdict::kIllegal;
}

}  // namespace umpire
