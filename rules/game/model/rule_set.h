// A rule set: the measurements that a game makes, as its file states them. docs/rule-sets.md gives
// the meaning of each key.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/table/base.h"
#include "rules/table/terrain.h"

namespace umpire {

// A length as a game's rules give it: `6 in`, or `3 bw` in widths of some base.
struct GameLength {
  Millimetres fixed;
  double base_widths = 0;
  [[nodiscard]] Millimetres For(const Base& base) const {
    return fixed + base.frontage * base_widths;
  }
  bool operator==(const GameLength&) const = default;
};

// By type of unit. kEveryOtherType stands for those that are not named.
using MovesByType = std::map<std::string, GameLength>;
constexpr const char* kEveryOtherType = "others";

enum class Whom { kEnemies, kFriends, kUnits, kTerrain };
enum class WhichBases { kAny, kEvery, kWholly };
// Ground that is fixed to a base. `kAhead` is a strip as wide as the base; the rest are quarters.
enum class Arc { kAhead, kFront, kFlank, kRear };

// "Over 2 in from enemies", or "within 6 in of friends of the type officer".
struct GapTest {
  bool within = false;
  std::optional<GameLength> limit;  // Only a note may lack one, and it then tells the distance.
  Whom whom = Whom::kEnemies;
  std::string type;                     // Of unit, or a feature's name or kind. Empty for any.
  WhichBases bases = WhichBases::kAny;  // That must be within. Every base must always be over.
  std::optional<Arc> in_their, in_our;
  bool operator==(const GapTest&) const = default;
};

// `2 move + 1 in + 2D6`.
struct Allowance {
  double moves = 0;
  GameLength more;
  int dice = 0, faces = 6;
  bool operator==(const Allowance&) const = default;
};

struct KindOfMove {
  std::string name;
  std::size_t phase = 0;
  Allowance allowance;
  std::vector<GapTest> starts, stays, ends;  // Those of `stays` are all "over", and of units.
  bool operator==(const KindOfMove&) const = default;
};

struct Travel {
  MeasureMoves measure = MeasureMoves::kCentre;
  std::optional<Millimetres> round_up_to;  // Each leg.
  std::map<Going, double> cost;            // How many times each millimetre counts.
  Millimetres pip{25.4};                   // What one point on a die is worth.
  bool operator==(const Travel&) const = default;
};

struct Cohesion {
  std::optional<GameLength> link, span;
  std::map<std::size_t, std::size_t> mates{
      {0, 1}};  // Links that each base needs, by the least size of unit.
  bool one_group = true;
  bool operator==(const Cohesion&) const = default;
};

enum class HeldBy { kGreaterControl, kOneSideAlone };

struct Tally {
  Millimetres within;
  HeldBy held_by = HeldBy::kGreaterControl;
  bool stays_held = false;
  int score = 1;  // For each one that is held when a round ends.
  bool operator==(const Tally&) const = default;
};

struct SetNote {
  std::string say;  // Between the two names: "is in the threat zone of".
  GapTest test;
  bool operator==(const SetNote&) const = default;
};

enum class TurnOrder { kBySide, kAlternatingUnits, kFree };

struct RuleSet {
  std::string source;  // What `rules.set` says: a shipped set's name, or a path.
  std::string text;    // Of its file.
  std::string title, suits;
  std::vector<TableVector> tables;  // The usual sizes.
  std::optional<Millimetres> zone_depth;
  TurnOrder turns = TurnOrder::kFree;
  std::vector<std::string> phases;  // At least one.
  MovesByType move;
  Travel travel;
  std::vector<KindOfMove> kinds;  // In the order tried. With none, a move is only measured.
  Cohesion cohesion;
  std::vector<GapTest> reserves;
  std::optional<Tally> objectives;
  std::vector<SetNote> notes;
  bool operator==(const RuleSet&) const = default;
};

}  // namespace umpire
