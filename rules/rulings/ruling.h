// What the umpire says of one step: a verdict, and the evidence for it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/rulings/finding.h"

namespace umpire {

// A step's place in the history. Step 0 is the ruling on the game itself.
using StepNumber = std::size_t;

struct Die {
  int face = 1;
  bool by_program = false;  // Nobody typed it.
  bool operator==(const Die&) const = default;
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

// The one thing to do that makes a faulty move or deployment legal, whatever its findings.
struct Remedy {
  std::string text;         // The fault that decides it, and what to do, in one sentence.
  std::vector<Pose> poses;  // Where every base would then stand. Empty when it must come off.
  bool operator==(const Remedy&) const = default;
};

struct Ruling {
  StepNumber step = 0;
  std::string action;  // "game" for step 0. An `insert` has the word of the action that it put in.
  Verdict verdict = Verdict::kLegal;
  bool recorded = false;  // It is of a kind that the umpire only notes, and does not check.
  std::string summary;  // What happened, in one sentence. The findings say what was wrong with it.
  std::vector<Finding> findings, notes;

  // Of a move, deploy or place, and of a lawful contest.
  std::optional<UnitId> unit;
  std::optional<Pose> pose;      // Of its first base.
  std::vector<Pose> poses;       // Of every base that it still has.
  std::vector<Pose> began;       // Where they stood when the move began. Empty unless it is a move.
  std::vector<TablePoint> path;  // Of the first base's centre, as judged, with both ends.
  std::optional<Millimetres> length;
  std::optional<Remedy> remedy;  // Of a move or deploy that has findings.

  std::vector<DieUsed> dice;
  std::optional<bool> succeeded;     // Of an Argument.
  std::optional<StepNumber> target;  // The step that a correction acted on, or went in before.
  std::optional<Overruled> overruled;
  std::optional<Seconds> time;
  std::optional<Millimetres> plus_minus;

  // Under a rule set.
  std::string kind;               // Of a move.
  std::optional<int> needs;       // The least roll that allows it.
  std::optional<SideId> turn_of;  // After this step.
  bool operator==(const Ruling&) const = default;
};

// The first finding or note under this rule, or null.
[[nodiscard]] const Finding* FindRule(const Ruling& ruling, Rule rule);

// "Charge: needs a 7."
[[nodiscard]] std::string NeedInWords(std::string kind, int roll);

// What players are shown of a verdict. Only what was checked is called legal.
enum class Badge { kLegal, kClose, kIllegal, kRecorded };
[[nodiscard]] Badge BadgeOf(const Ruling& ruling);
// "Legal", "Close", "Illegal" or "Recorded".
[[nodiscard]] std::string_view WordFor(Badge badge);

}  // namespace umpire
