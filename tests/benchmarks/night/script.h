// A random game at a real game's pace: what the hands do, and the true rulings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rules/history/history.h"

namespace umpire::night {

struct Held {
  Pose pose;
  Millimetres lift;
  bool operator==(const Held&) const = default;
};

// One arm, from when it comes into view until it has left.
struct Gesture {
  struct Waypoint {
    Seconds time;
    Held fingers;
  };

  Edge from = Edge::kSouth;
  std::vector<Waypoint> path;
  std::optional<std::size_t> piece;  // That it carries, from `lifted` until `laid`.
  Seconds lifted, laid;
  std::optional<Pose> left_at;  // Nullopt if the piece is taken off the table.

  [[nodiscard]] Seconds Begins() const { return path.front().time; }
  [[nodiscard]] Seconds Ends() const { return path.back().time; }
  [[nodiscard]] Held FingersAt(Seconds time) const;
};

struct Piece {
  std::optional<BaseRef> base;  // Nullopt for the baton.
  std::optional<Pose> first_place;
  Millimetres figure_height;
};

// A step of the true history, and the hands' part in it.
struct TrueAction {
  StepNumber step = 0;
  Seconds from, until;  // It took effect somewhere in this time, which ends as the hand lets go.
  std::string manner;   // Such as "a base at a time". Empty for a plain one.
};

struct Script {
  History truth;
  std::vector<Piece> pieces;
  std::vector<Gesture> gestures;    // Those of any one piece are in time order.
  std::vector<TrueAction> actions;  // In time order, after the set-up.
  Seconds length;

  // Nullopt for a piece that is off the table.
  [[nodiscard]] std::vector<std::optional<Held>> PiecesAt(Seconds time) const;
};

// No ruling in it is within 6 mm of going the other way.
[[nodiscard]] Script WriteScript(std::uint64_t seed, Seconds length);

}  // namespace umpire::night
