// What the camera has seen settle on the table. It says nothing yet of what that means in the game.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/units.h"

namespace umpire {

// A hand over a marker leaves it kCovered. It is kOffTable only once its place has been seen bare
// for five seconds and it is nowhere else; until then it is kInHand.
enum class Presence { kInView, kCovered, kInHand, kOffTable };

struct SeenBase {
  std::size_t base = 0;  // Its number in the unit, from 0.
  Pose pose;
  Millimetres plus_minus;  // A 95% bound on where it stands.
};

namespace event {

// A unit is newly on the table, or stands somewhere new, and no hand is on any of its bases.
// It is told of shifts however small, so long as they are beyond the doubt of the measurement.
struct UnitRested {
  UnitId unit;
  std::vector<SeenBase> bases;                 // Each of its bases that is in view, in order.
  std::optional<std::vector<TablePoint>> via;  // The path of bases[0], if it was seen to slide.
};

// Bases of one unit have become Presence::kOffTable. The event is timed at the lift.
struct BasesTakenOff {
  UnitId unit;
  std::vector<std::size_t> bases;
};

// The baton, an impact token or an entry point's card lies somewhere new.
struct TokenRested {
  MarkerId marker;
  TablePoint at;
  Millimetres plus_minus;
};

struct TokenTakenOff {
  MarkerId marker;
};

enum class Unreadable {
  kPutDown,     // It was lifted, and something like it has been put down.
  kToppled,     // Something of its size lies at or by its place.
  kLongHidden,  // It may well be where it was.
};

// A base cannot be read, in a way that a player should look at. Nothing is inferred of it
// meanwhile.
struct BaseUnreadable {
  BaseRef base;
  Unreadable why = Unreadable::kLongHidden;
};

// That is over: it has been read, or taken off.
struct BaseReadable {
  BaseRef base;
};

// The first view has been read, and every piece in it has been reported.
struct FirstViewRead {};

}  // namespace event

struct TableEvent {
  Seconds time;  // When the piece came to rest, or was lifted.
  std::variant<event::UnitRested, event::BasesTakenOff, event::TokenRested, event::TokenTakenOff,
               event::BaseUnreadable, event::BaseReadable, event::FirstViewRead>
      what;
  // Of a piece that was read late: it may have stood there from this time on, hidden or in glare.
  std::optional<Seconds> there_since;
};

}  // namespace umpire
