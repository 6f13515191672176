// Giving out markers, so that a player never has to think of their numbers.
#pragma once

#include <optional>

#include "rules/game/model/game.h"

namespace umpire::session {

// Where the search for a free number begins. The kit's anchors come before these.
constexpr MarkerId kFirstTokenMarker{8};
constexpr MarkerId kFirstCardMarker{10};
constexpr MarkerId kFirstBaseMarker{20};

// The first unused marker from `from` on, else the first before it. A base never gets one of those
// that are kept for tokens and cards. When an ArUco family is full, the game moves to the largest
// of its kind, which begins with the same patterns, so whatever is already printed stays good.
// Returns nullopt if there is none even so.
[[nodiscard]] std::optional<MarkerId> FindFreeMarker(Game& game, MarkerId from);

// Changes `marker`, one of `game` or a copy of it. Throws InputError if the number is taken, or is
// not in the family.
void RenumberMarker(const Game& game, MarkerId& marker, MarkerId wanted);

// Whether the game's family has this marker of another, moving to the largest of its kind if need
// be.
bool AdmitMarker(Game& game, std::string_view family, MarkerId marker);

// Where to begin numbering an army, so that two which are made apart seldom clash.
[[nodiscard]] MarkerId FirstMarkerOfArmy(std::string_view name);

// That of the game's last base to have one, else a sabot.
[[nodiscard]] Mount UsualMount(const Game& game);
// Gives a base that has no marker one, on the usual mount. Returns false if they have run out.
bool AddMarker(Game& game, BaseRef base, MarkerId from = kFirstBaseMarker);
// For every marked base but those that came with an army file, which are printed already.
void SetMounts(Game& game, Mount mount, std::optional<Millimetres> height);
// The worst of the mounts that `markers.tab_error` stands for.
[[nodiscard]] std::optional<Millimetres> TabErrorOfMounts(const Game& game);

// The first four are the mounts.
enum class MarkerLayout { kSabot, kTabBehind, kTabBeside, kFlat, kTabsAtBothEnds, kNone, kCustom };
[[nodiscard]] MarkerLayout MarkerLayoutOf(const Game& game, const Base& base);
// The base's first marker keeps its number. kCustom, which only a game file can give, does nothing.
void SetMarkerLayout(Game& game, BaseRef base, MarkerLayout layout);

// For each side in turn. Does nothing if the markers have run out.
void AddImpactToken(Game& game);

[[nodiscard]] std::size_t CountMarkedBases(const Game& game);

// In these two, markers at their mounts' usual places move to suit, and all others stay.
void ResizeBase(const Game& game, Base& base, const Base& like);
void SetMarkerSize(Game& game, Millimetres size);

// The first four entry cards, less any number that is on something else. Every kit of the set-up
// has them, so that it serves for any game.
[[nodiscard]] std::vector<MarkerId> UsualCards(const Game& game);
// Whether a kit that was printed for `printed` has every marker that `game` needs, at its size.
[[nodiscard]] bool PrintedKitSuffices(const Game& printed, const Game& game);

}  // namespace umpire::session
