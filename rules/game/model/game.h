// A game as its file describes it: everything that is fixed before play. docs/files.md gives the
// meaning of each key. Names are resolved to ids, and a Game that was read from a file is valid.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rules/game/model/rule_set.h"
#include "rules/rulings/finding.h"
#include "rules/table/table_model.h"
#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/units.h"

namespace umpire {

enum class Sequence { kBaton, kFree };
enum class NeutralAlignment { kDice, kDiplomacy };
enum class ForgottenBaton { kAsk, kAssume };
enum class Treatment { kFoul, kNote, kOff };

struct HouseRules {
  std::optional<Millimetres> critical_distance;  // Read it with CriticalDistance.
  Millimetres deployment_reach{300};
  Millimetres tolerance{2};
  Millimetres tidy{10};
  int fortify_after = 1;
  MeasureMoves measure_moves = MeasureMoves::kCentre;
  Sequence sequence = Sequence::kBaton;
  NeutralAlignment neutral_alignment = NeutralAlignment::kDice;
  ForgottenBaton forgotten_baton = ForgottenBaton::kAsk;
  std::optional<PlayerId> first_player;
  bool premeasuring = true;    // When false, the overlay shows no distance until a move is made.
  std::optional<RuleSet> set;  // With none, the game is that of docs/rules.md.
  MovesByType move;
  std::map<Rule, Treatment> findings;
  bool advice_only = false;  // Every foul is a note.
  bool operator==(const HouseRules&) const = default;
};

struct Neutral {
  std::string name;
  Outline sector;  // Empty when it has a road instead.
  std::optional<EntryId> road;
  bool operator==(const Neutral&) const = default;
};

using Owner = std::variant<SideId, NeutralId>;

// Every side has at least one player. A neutral has one or none.
struct Player {
  std::string name;
  Owner owner;
  std::optional<TablePoint> seat;
  std::optional<PlayerId> reports_to;
  bool operator==(const Player&) const = default;
};

struct EntryPoint {
  std::string name;
  std::optional<TablePoint> at;  // On an edge. Unknown until the camera has seen its card.
  std::optional<MarkerId> marker;
  std::optional<SideId> side;  // Open to both when it has none.
  bool operator==(const EntryPoint&) const = default;
};

struct ImpactToken {
  MarkerId marker;
  SideId side;
  Millimetres radius;
  bool operator==(const ImpactToken&) const = default;
};

struct Tokens {
  Millimetres size{30};
  std::optional<MarkerId> baton;
  std::vector<ImpactToken> impacts;
  bool operator==(const Tokens&) const = default;
};

struct DeploymentArea {
  SideId side;
  Outline outline;
  bool operator==(const DeploymentArea&) const = default;
};

// A disc, or else an outline.
struct Objective {
  std::string name;
  std::optional<TablePoint> at;  // With a marker, unknown until the camera has seen it.
  Millimetres diameter;
  Outline outline;
  std::optional<MarkerId> marker;
  bool operator==(const Objective&) const = default;
};

struct PlannedArrival {
  std::optional<EntryId> entry;
  int round = 1;
  bool operator==(const PlannedArrival&) const = default;
};

struct Unit {
  std::string name;
  Owner owner;
  std::string type = "infantry";  // In lower case, as are the keys of a GoingTable.
  Points points{1};
  bool fighting = true;
  bool hidden = false;
  bool reserve = false;
  Millimetres range, charge;
  std::optional<PlayerId> player;
  std::string formation;  // Empty when it is in none.
  std::optional<PlannedArrival> arrives;
  Arrangement arrangement = Arrangement::kLine;
  std::vector<Base> bases;         // At least one.
  std::optional<GameLength> move;  // Read it with MoveOf.
  int control = 1;                 // Of each base.
  bool operator==(const Unit&) const = default;
};

enum class Hazard { kNone, kMissATurn, kForward3, kBack3 };

// Axial coordinates of pointy-topped hexes: q grows eastwards, r north-eastwards.
struct HexPlace {
  int q = 0, r = 0;
  auto operator<=>(const HexPlace&) const = default;
};

struct Hex {
  std::string name;
  Hazard hazard = Hazard::kNone;
  std::optional<HexPlace> place;  // Where the game file puts it on the board, if it does.
  bool operator==(const Hex&) const = default;
};

struct Route {
  SideId side;
  std::vector<HexId> hexes;  // From the start hex.
  EntryId to;
  bool operator==(const Route&) const = default;
};

struct Counter {
  std::string name;
  SideId side;
  HexId start;
  bool guard = false;
  bool dummy = false;
  std::optional<EntryId> destination;
  std::vector<UnitId> units;
  bool operator==(const Counter&) const = default;
};

// A game has a march when it has counters.
struct MarchBoard {
  bool standard = false;  // The hexes and routes are the standard board's, not the file's.
  IdVector<Hex> hexes;
  IdVector<Route> routes;
  IdVector<Counter> counters;
  bool operator==(const MarchBoard&) const = default;
};

struct Game {
  std::string title;
  DisplayUnit display = DisplayUnit::kMillimetres;
  Table table;
  std::string marker_family = "aruco_4x4_250";
  Millimetres marker_size{16};
  Millimetres tab_error;  // Of each base that does not give its own.
  std::optional<Millimetres> camera_height;
  std::vector<std::optional<Millimetres>>
      camera_heights;  // Of each camera in turn, in place of that.
  HouseRules rules;
  IdVector<Side> sides;  // Always two.
  IdVector<Player> players;
  IdVector<Neutral> neutrals;  // Up to two.
  IdVector<EntryPoint> entry_points;
  Tokens tokens;
  IdVector<Feature> terrain;
  IdVector<Unit> units;
  MarchBoard march;
  std::vector<DeploymentArea> zones;
  IdVector<Objective> objectives;
  bool operator==(const Game&) const = default;
};

// An empty table with the sides Blue and Red, and one player each.
[[nodiscard]] Game BareGame(Millimetres width, Millimetres depth);

// The game's own, else the longest range, or a tenth of the table's two sides if that is more.
[[nodiscard]] Millimetres CriticalDistance(const Game& game);

// Where the game's Critical Distance came from, in words that can follow "the limit is".
[[nodiscard]] std::string SourceOfCriticalDistance(const Game& game);

// The unit's own `move`, else the game's for its type, else the rule set's.
[[nodiscard]] std::optional<Millimetres> MoveOf(const Game& game, UnitId unit);

[[nodiscard]] Treatment TreatmentOf(const Game& game, Rule rule);

// "a Critical Distance of 300 mm", or "the rule set Squads".
[[nodiscard]] std::string RulesInWords(const Game& game);

// D1 to D3.
[[nodiscard]] ZoneSize DeploymentZoneSize(const Game& game, bool unopposed);

// What is on the table, without the rules.
[[nodiscard]] TableModel ModelOf(const Game& game);

[[nodiscard]] const std::string& SubjectName(const Game& game, Subject subject);
[[nodiscard]] std::string UnitNames(const Game& game, const std::vector<UnitId>& units);
[[nodiscard]] const std::string& NameOf(const Game& game, Owner owner);

// The id of the item with exactly this name.
template <typename Kind>
[[nodiscard]] std::optional<Id<Kind>> FindNamed(const IdVector<Kind>& items,
                                                std::string_view name) {
  for (const Id<Kind> id : items.Ids()) {
    if (items[id].name == name) return id;
  }
  return std::nullopt;
}

// Those of its table. For a long one, the kit has four more at the quarters of the long edges, but
// for any whose marker the game has another use for.
[[nodiscard]] std::vector<Anchor> AnchorsOf(const Game& game);

}  // namespace umpire
