// Giving out markers, so that a player never has to think of their numbers.
#pragma once

#include <optional>

#include "rules/game/model/game.h"

namespace umpire::session {

// Where the search for a free number begins. The kit's anchors come before these.
constexpr MarkerId kFirstTokenMarker{8};
constexpr MarkerId kFirstCardMarker{10};
constexpr MarkerId kFirstBaseMarker{20};

// The first unused marker from `from` on, else the first before it. When an ArUco family is full,
// the game moves to the largest of its kind, which begins with the same patterns, so whatever is
// already printed stays good. Returns nullopt if there is none even so.
[[nodiscard]] std::optional<MarkerId> FindFreeMarker(Game& game, MarkerId from);

// Changes `marker`, one of `game` or a copy of it. Throws InputError if the number is taken, or is
// not in the family.
void RenumberMarker(const Game& game, MarkerId& marker, MarkerId wanted);

// The marker's centre on a tab just behind the base, with room for its white margin between them.
[[nodiscard]] LocalPoint TabPosition(const Game& game, const Base& base);

// Gives the base one more marker: behind it, or in front if it has one already. Returns false if
// the markers have run out.
bool AddMarker(Game& game, BaseRef base);

enum class MarkerLayout { kNone, kTabBehind, kTabsAtBothEnds, kOnBase, kCustom };

[[nodiscard]] MarkerLayout MarkerLayoutOf(const Game& game, const Base& base);
// The base's first marker keeps its number. kCustom, which only a game file can give, does nothing.
void SetMarkerLayout(Game& game, BaseRef base, MarkerLayout layout);

// For each side in turn. Does nothing if the markers have run out.
void AddImpactToken(Game& game);

[[nodiscard]] std::size_t CountMarkedBases(const Game& game);

// In these two, tabs at the usual places move to suit, and all other markers stay.
void ResizeBase(const Game& game, Base& base, const Base& like);
void SetMarkerSize(Game& game, Millimetres size);

// Whether a kit that was printed for `printed` has every marker that `game` needs, at its size.
[[nodiscard]] bool PrintedKitSuffices(const Game& printed, const Game& game);

}  // namespace umpire::session
