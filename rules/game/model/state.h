// Everything about a game that changes in play. It is a plain value, and holds no history.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire {

// Under a rule set, all play is `kTurn`, and the set names its own phases.
enum class Phase { kSetup, kCommand, kUncontested, kContested, kArgument, kEnded, kTurn };
enum class UnitStatus { kReserve, kArrived, kOnTable, kRemoved };

// How a unit came to an entry point.
struct Arrival {
  EntryId entry;
  int unopposed = 0;      // Turns before any enemy came.
  bool by_march = false;  // So it may use an entry point of the other side.
  bool operator==(const Arrival&) const = default;
};

// What a unit's uncontested move of this round gives an enemy as grounds for a contest (M7).
struct UncontestedMoveSummary {
  Millimetres length;
  bool terrain_halt = false;
  bool operator==(const UncontestedMoveSummary&) const = default;
};

// A unit's latest move or deployment in the present segment. A contest cuts it short.
struct MoveRecord {
  UnitPoses from;                // Where it began. Empty for a deployment.
  std::vector<TablePoint> path;  // Of the first base's centre, as judged, with both ends.
  UnitPoses to;
  int turn = 0;                   // MatchState::turns when it was first made.
  std::optional<PlayerId> mover;  // Who held the baton then.
  std::optional<EntryId> entry;   // That a deployment named.
  UncontestedMoveSummary exposure_before;
  bool counted = false;  // It was part of that player's Turn.
  bool second = false;   // The unit had already made its move of the segment.
  bool over_cap = false;
  // Going over the move cap was its only fault. It may still be put back once there is room.
  bool only_over_cap = false;
  bool illegal = false;       // It stands illegal: `from` is where to put it back (S7).
  bool in_doubt = false;      // It stands close, and may be drawn back in the same way.
  std::size_t set_phase = 0;  // That its kind belongs to.
  bool operator==(const MoveRecord&) const = default;
};

struct UnitState {
  UnitStatus status = UnitStatus::kReserve;
  UnitPoses poses;
  std::vector<std::size_t> lost_bases;  // In order.
  bool hidden = false;
  bool retired = false;  // Removed to pay a penalty, and not destroyed.
  bool fortified = false;
  std::optional<SideId> side;         // None while it is a neutral that has not joined.
  std::optional<PlayerId> commander;  // The direct one. None while it has no side.
  std::optional<Arrival> arrival;
  UnitPoses entered_impassable;  // Where a move last took it into impassable ground, if one did.

  // Of the present segment.
  UnitPoses segment_start;  // Empty until it has left where it stood; then its sight is from here.
  bool has_moved = false;   // It has made its one move.
  std::optional<MoveRecord> move;      // None if it has not moved, or has been put back.
  std::optional<MoveRecord> previous;  // The one before, which stands again if `move` is put back.

  // Of the present round.
  UncontestedMoveSummary exposure;
  Millimetres tidied;  // Shifts that were let pass as dressing the ranks.
  bool operator==(const UnitState&) const = default;
};

struct NeutralState {
  std::optional<SideId> side;
  std::optional<SideId> promised;  // It joins that side when the baton next comes to it (N3).
  bool operator==(const NeutralState&) const = default;
};

enum class CounterStatus { kBox, kOnRoad, kArrived, kRemoved, kEliminated, kEngaged };

struct CounterState {
  CounterStatus status = CounterStatus::kBox;
  std::optional<HexId> hex;      // While it is on the road, or engaged.
  std::optional<RouteId> route;  // That it follows. None if no route leaves its start hex.
  // After a diversion: the hexes from its blocked entry point to the new one, in place of
  // `route`'s.
  std::vector<HexId> diversion;
  std::optional<EntryId> bound_for;  // Once it has arrived, where it did.
  std::vector<UnitId> units;         // That it holds. A diversion may leave some behind.
  bool declared = false;
  bool misses_turn = false;
  std::optional<int> arrived_turn;
  bool operator==(const CounterState&) const = default;
};

// All of the state but its units, which are the bulk of it.
struct TurnState {
  int round = 0;
  Phase phase = Phase::kSetup;
  std::optional<PlayerId> baton;  // None in setup, and in a free game.
  std::vector<PlayerId> baton_order;
  std::optional<int> move_cap;
  int turns = 0;                        // Goes up by one whenever a Turn or a phase ends.
  std::vector<UnitId> moved_this_turn;  // In the order in which they joined it.
  std::vector<PlayerId> argued;         // In this argument phase.
  std::vector<PlayerId> passed;         // Likewise.
  bool argument_made = false;           // Likewise, by anyone.
  IdVector<Side, Points> owed;

  std::optional<int> neutral_entry_round;
  bool alignment_rolled = false;
  IdVector<Neutral, NeutralState> neutrals;

  int march_turns = 0;
  int marched_in_round = 0;  // The last round in which the counters marched.
  IdVector<Side, std::optional<int>> first_arrival;  // The march turn of a side's first real one.
  bool contact = false;
  IdVector<Counter, CounterState> counters;

  // Under a rule set.
  std::size_t set_phase = 0;
  std::optional<UnitId> last_moved;
  IdVector<Objective, std::optional<SideId>> objectives;  // Who holds each.
  std::vector<IdVector<Side, int>> scores;                // Of each round that has ended.
  bool operator==(const TurnState&) const = default;
};

struct MatchState : TurnState {
  IdVector<Unit, UnitState> units;
  bool operator==(const MatchState&) const = default;
};

// The words used in JSON: "uncontested"; and for a counter its hex's name, "box", "arrived"...
[[nodiscard]] std::string_view NameOf(Phase phase);
[[nodiscard]] std::string_view PlaceOf(const Game& game, const CounterState& counter);

// Of all the rounds that have ended.
[[nodiscard]] int ScoreOf(const TurnState& state, SideId side);

[[nodiscard]] constexpr bool IsMovement(Phase phase) {
  return phase == Phase::kUncontested || phase == Phase::kContested;
}

// S3.
[[nodiscard]] inline bool PassWouldEndSegment(const TurnState& state) {
  return state.baton && IsMovement(state.phase) && state.moved_this_turn.empty();
}

// The numbers of the bases that the unit has not lost, on the table or off it.
[[nodiscard]] std::vector<std::size_t> BasesLeft(const Game& game, const MatchState& state,
                                                 UnitId unit);

}  // namespace umpire
