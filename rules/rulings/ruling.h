// What the umpire says of one step: a verdict, and the evidence for it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rules/game/model/action.h"
#include "rules/game/model/game.h"

namespace umpire {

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
  // A step that lost its sense when an earlier one was corrected. It changes nothing.
  kNotApplicable,
  // Notes.
  kUnequalCommanders,
  kDetour,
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
  kPhaseUnknown,
};

// Why a move may be contested (M7).
enum class Ground { kHalfDistance, kTerrainHalt, kUmpire };

// The other party to a finding.
using Subject = std::variant<UnitId, FeatureId, EntryId, NeutralId, CounterId, HexId, PlayerId>;

// The two ends of a measurement: on the unit judged, and on the other thing or the limit.
struct Span {
  TablePoint from, to;
  bool operator==(const Span&) const = default;
};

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
  std::vector<Ground> grounds;
  std::vector<UnitId> units;  // The JSON of neutral-at-risk has this list even when it is empty.
  bool in_doubt = false;      // It could go either way.
  std::string text;           // One sentence, in the game's display unit.
  bool operator==(const Finding&) const = default;
};

struct DieUsed {
  std::string purpose;  // "neutral entry", "neutral alignment", "argument", or a counter's name.
  Die die;
  std::optional<CounterId> counter;  // On a shared screen, show its public label and not its name.
  bool operator==(const DieUsed&) const = default;
};

// The umpire's word has replaced a verdict. The findings stay, as evidence.
struct Overruled {
  Verdict was = Verdict::kLegal;
  std::string reason;
  bool operator==(const Overruled&) const = default;
};

struct Ruling {
  StepNumber step = 0;
  std::string action;  // "game" for step 0. An `insert` has the word of the action that it put in.
  Verdict verdict = Verdict::kLegal;
  std::string summary;  // What happened, in one sentence. The findings say what was wrong with it.
  std::vector<Finding> findings, notes;

  // Of a move, deploy or place, and of a lawful contest.
  std::optional<UnitId> unit;
  std::optional<Pose> pose;      // Of its first base.
  std::vector<Pose> poses;       // Of every base that it still has.
  std::vector<Pose> began;       // Where they stood when the move began. Empty unless it is a move.
  std::vector<TablePoint> path;  // Of the first base's centre, as judged, with both ends.
  std::optional<Millimetres> length;

  std::vector<DieUsed> dice;
  std::optional<bool> succeeded;     // Of an Argument.
  std::optional<StepNumber> target;  // The step that a correction acted on, or went in before.
  std::optional<Overruled> overruled;
  std::optional<Seconds> time;
  std::optional<Millimetres> plus_minus;
  bool operator==(const Ruling&) const = default;
};

// The words used in files and in JSON: "too-far", "half-distance", "legal".
[[nodiscard]] std::string_view NameOf(Rule rule);
[[nodiscard]] std::string_view NameOf(Ground ground);
[[nodiscard]] std::string_view NameOf(Verdict verdict);

// The section of docs/rules.md that states the rule, such as "M5".
[[nodiscard]] std::string_view SectionOf(Rule rule);

[[nodiscard]] const std::string& SubjectName(const Game& game, Subject subject);

// The first finding or note under this rule, or null.
[[nodiscard]] const Finding* FindRule(const Ruling& ruling, Rule rule);

}  // namespace umpire
