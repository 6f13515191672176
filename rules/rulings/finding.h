// A rule that was broken, or a note, with its evidence.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/lengths.h"
#include "rules/vocabulary/outline.h"

namespace umpire {

enum class Verdict { kLegal, kClose, kIllegal };

enum class Rule {
  // Sequence of play.
  kGameOver,
  kWrongPhase,
  kBatonOrder,
  kTooManyUnits,
  kNotInCommand,
  kOutOfTurn,
  kMovedTwice,
  kArguedTwice,
  kSplitCommand,
  // Movement.
  kTooFar,
  kImpassable,
  kOffTable,
  kGoingStop,
  kBarrierStop,
  kSightStop,
  kEnemyContact,
  kNeutralContact,
  kCriticalDistanceStop,
  kDestinationUnseen,
  kContestOutOfRange,
  kContestNoGrounds,
  kContestOffPath,
  // Deployment.
  kDeployTooWide,
  kDeployTooDeep,
  kFortifyNotEarned,
  kDeployUnderThreat,
  kEntryNotBlocked,
  kWrongEntry,
  kNotArrived,
  // Neutrals.
  kNeutralStrength,
  kNoOption,
  kNeutralTooEarly,
  kNeutralFire,
  kCannotRetire,
  kRemovedUnit,
  kNeutralMelee,
  kNoDice,
  kNoDiplomacy,
  // Approach march.
  kTooManyDummies,
  kAdvancedGuard,
  kGuardMustContinue,
  kNoRoute,
  kNoContact,
  kMarchedTwice,
  // Rule sets.
  kTooClose,
  kShortOfContact,
  kOutOfCohesion,
  kOutsideZone,
  // A step that lost its sense when an earlier one was corrected. It changes nothing.
  kNotApplicable,
  // Notes.
  kUnequalCommanders,
  kDetour,
  kSearchCutShort,
  kMayBeContested,
  kDeployAtRisk,
  kNeutralAlignmentDue,
  kNeutralAtRisk,
  kNeutralJoins,
  kPenaltyUnpaid,
  kMarchDue,
  kCounterDeclared,
  kCountersMeet,
  kDressingRanks,
  kPutBack,
  kBaseAssumed,
  kEntryUnseen,
  kFirerAssumed,
  kRetireAssumed,
  kMeleeOutOfContact,
  kBeyondRange,
  kOnAFriend,
  kPassEndsSegment,
  kNoArgument,
  kPhaseUnknown,
  kNeedsRoll,
  kNearby,
  kNotChecked,
  kObjective,
};

// Why a move may be contested (M7).
enum class ContestGround { kHalfDistance, kTerrainHalt, kUmpire };

// The other party to a finding.
using Subject = std::variant<UnitId, FeatureId, EntryId, NeutralId, CounterId, HexId, PlayerId>;

// A finding or a note. Comments give the JSON field where its name differs.
struct Finding {
  Rule rule = Rule::kNotApplicable;
  std::optional<Subject> with;
  std::optional<Millimetres> by;      // by_mm: how far the limit itself was passed.
  std::optional<Millimetres> limit;   // limit_mm.
  std::optional<TablePoint> stop_at;  // Where the first base's centre should have stopped,
  std::vector<Pose> stop_poses;       // and how every base would stand there or at `safe_at`.
  std::optional<Span> nearest;
  std::optional<Pose> safe_at;        // JSON safe_at is its point; safe_facing is its facing.
  std::vector<TablePoint> path;       // Of a detour, from the start to the end.
  std::optional<Millimetres> length;  // length_mm.
  std::vector<UnitId> contesters;     // by.
  std::vector<ContestGround> grounds;
  std::vector<UnitId> units;  // The JSON of neutral-at-risk has this list even when it is empty.
  bool in_doubt = false;      // It could go either way.
  std::string text;           // One sentence, in the game's display unit.
  bool operator==(const Finding&) const = default;
};

// The words used in files and in JSON: "too-far", "half-distance", "legal".
[[nodiscard]] std::string_view NameOf(Rule rule);
[[nodiscard]] std::string_view NameOf(ContestGround ground);
[[nodiscard]] std::string_view NameOf(Verdict verdict);

// The section of docs/rules.md that states the rule, such as "M5".
[[nodiscard]] std::string_view SectionOf(Rule rule);

// Whether a house rule may make a note of it, or turn it off.
[[nodiscard]] constexpr bool MayBeWaived(Rule rule) {
  return rule > Rule::kWrongPhase && rule < Rule::kNotApplicable;
}

// Flags the finding, and ends its sentence with the reason.
void CastDoubt(Finding& finding, std::string_view reason);

[[nodiscard]] std::string TooCloseToCall(DisplayUnit display, Millimetres plus_minus);

// Illegal if any finding is certain, close if all are in doubt, and legal if there are none.
[[nodiscard]] Verdict VerdictOf(const std::vector<Finding>& findings);

}  // namespace umpire
