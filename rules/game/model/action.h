// Everything that can be done in a game. Each kName is the action's word in files and in JSON.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rules/rulings/ruling.h"
#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/units.h"

namespace umpire {

// Where a unit is put: its first base alone, the rest keeping their arrangement; or every base.
struct Placement {
  TablePoint at;                  // Not used when `bases` is given.
  std::optional<Degrees> facing;  // Unchanged unless given.
  std::vector<Pose> bases;        // One for each base that the unit still has, in order.
  // Bases, by their number in the game, whose places were assumed and not seen. A verdict that
  // hangs on one is close.
  std::vector<std::size_t> assumed;
  std::vector<std::size_t> unturned;  // Places in `bases` whose facing was not given, and is kept.
  bool operator==(const Placement&) const = default;
};

enum class Strength { kVeryStrong, kStrong, kAverage, kWeak, kVeryWeak, kAbsurd };

namespace action {

struct Place {
  static constexpr std::string_view kName = "place";
  UnitId unit;
  Placement placement;
  Millimetres plus_minus;
};

struct Start {
  static constexpr std::string_view kName = "start";
  std::optional<Die> neutral_die;  // Used if the neutrals' round has not been rolled.
};

struct Move {
  static constexpr std::string_view kName = "move";
  UnitId unit;
  Placement placement;
  std::optional<std::vector<TablePoint>> via;  // Empty is the straight line; none is any path.
  Millimetres plus_minus;
  bool seen = false;           // By the camera, so that dressing the ranks is allowed for.
  bool phase_unknown = false;  // A finding that holds in only one of the two segments is close.
  std::optional<std::size_t> kind;  // Its place among the rule set's kinds of move.
  std::optional<int> roll;          // The total of its dice.
};

struct Pass {
  static constexpr std::string_view kName = "pass";
  std::optional<PlayerId> to;
};

struct Next {
  static constexpr std::string_view kName = "next";
};

struct Contest {
  static constexpr std::string_view kName = "contest";
  UnitId unit, by;
  TablePoint at;
  bool umpire_agrees = false;
};

// An Argument's outcome: the umpire's word, or else a die against a strength.
struct Chance {
  std::optional<bool> succeeds;
  Strength strength = Strength::kAverage;
  std::optional<Die> die;
};

struct Argue {
  static constexpr std::string_view kName = "argue";
  PlayerId player;
  std::string text;
  Chance chance;
  std::vector<UnitId> reveal, remove;
};

struct Trouble {
  static constexpr std::string_view kName = "trouble";
  std::vector<UnitId> units;
  std::string text;
  Chance chance;
};

struct Nominate {
  static constexpr std::string_view kName = "nominate";
  PlayerId by, to;
  std::vector<UnitId> units;
};

struct Arrive {
  static constexpr std::string_view kName = "arrive";
  std::vector<UnitId> units;
  EntryId entry;
  int unopposed = 0;
};

struct Deploy {
  static constexpr std::string_view kName = "deploy";
  UnitId unit;
  Placement placement;
  std::optional<EntryId> entry;
  bool fortified = false;
  Millimetres plus_minus;
};

struct Divert {
  static constexpr std::string_view kName = "divert";
  std::vector<UnitId> units;
  EntryId to;
};

struct March {
  static constexpr std::string_view kName = "march";
  std::map<CounterId, Die> dice;
  std::map<CounterId, EntryId> steer;
};

struct NeutralEntry {
  static constexpr std::string_view kName = "neutral_entry";
  std::optional<Die> die;
  std::optional<int> round;
};

struct AlignNeutrals {
  static constexpr std::string_view kName = "neutral_alignment";
  std::optional<Die> die;
};

struct Treaty {
  static constexpr std::string_view kName = "treaty";
  NeutralId neutral;
  SideId joins;
};

// The whole unit, unless `points` or `bases` says how much of it.
struct Casualty {
  UnitId unit;
  std::optional<Points> points;
  std::vector<std::size_t> bases;
};

struct Fire {
  static constexpr std::string_view kName = "fire";
  std::variant<SideId, UnitId> by;
  TablePoint at;
  Millimetres radius;
  std::vector<Casualty> casualties;
  bool firer_assumed = false;  // No impact token lay near, so the ruling is close.
};

struct Melee {
  static constexpr std::string_view kName = "melee";
  UnitId unit, against;
};

struct Retire {
  static constexpr std::string_view kName = "retire";
  SideId side;
  std::vector<UnitId> units;
  bool assumed = false;  // Inferred from the table: the note `retire-assumed`.
};

struct Remove {
  static constexpr std::string_view kName = "remove";
  std::vector<UnitId> units;
  std::vector<std::size_t> bases;  // When given, only these bases of the one unit.
};

struct End {
  static constexpr std::string_view kName = "end";
  std::optional<SideId> winner;
  bool drawn = false;  // With neither this nor a winner, the players gave no result.
};

}  // namespace action

// Something done in the game: state + action gives state + ruling.
using Action =
    std::variant<action::Place, action::Start, action::Move, action::Pass, action::Next,
                 action::Contest, action::Argue, action::Trouble, action::Nominate, action::Arrive,
                 action::Deploy, action::Divert, action::March, action::NeutralEntry,
                 action::AlignNeutrals, action::Treaty, action::Fire, action::Melee, action::Retire,
                 action::Remove, action::End>;

// Corrections act on the history. Each is a step of its own, and erases nothing.
namespace correction {

struct Undo {
  static constexpr std::string_view kName = "undo";
};

struct Overrule {
  static constexpr std::string_view kName = "overrule";
  StepNumber step = 0;
  Verdict verdict = Verdict::kLegal;
  std::string reason;
};

struct Insert {
  static constexpr std::string_view kName = "insert";
  StepNumber before = 0;
  Action action;
};

struct Change {
  static constexpr std::string_view kName = "change";
  StepNumber step = 0;
  Action action;
};

struct Strike {
  static constexpr std::string_view kName = "strike";
  StepNumber step = 0;
};

}  // namespace correction

using Command = std::variant<Action, correction::Undo, correction::Overrule, correction::Insert,
                             correction::Change, correction::Strike>;

enum class Origin { kTyped, kCamera };

// One item of an actions file, or one entry in a match's history.
struct Step {
  Command command;
  std::optional<Seconds> time;  // On the video's clock.
  Origin origin = Origin::kTyped;
  std::optional<Millimetres> plus_minus;  // Of what the camera saw.
};

[[nodiscard]] std::string_view NameOf(const Action& action);
[[nodiscard]] std::string_view NameOf(const Command& command);

}  // namespace umpire
