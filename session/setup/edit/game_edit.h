// Every change that the set-up can make to a game, as plain data. The other headers in this folder
// say what follows from each.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "record/numbers.h"
#include "rules/game/model/game.h"
#include "session/setup/edit/marker_allocation.h"

namespace umpire::session {
namespace edit {

// Gives one of the game's own fields a new value. Nothing else changes.
template <auto Field>
struct Set {
  std::remove_cvref_t<decltype(std::declval<Game>().*Field)> value;
};

// The same, for one item of a list.
template <typename Kind>
struct Replace {
  Id<Kind> id;
  Kind value;
};

// Whatever refers to the item is mended.
template <typename Kind>
struct Remove {
  Id<Kind> id;
};

// clang-format off
// Whatever is added goes at the end of its list.
struct SetDisplay { DisplayUnit display = DisplayUnit::kMillimetres; };
struct ResizeTable { record::Extent size; };
struct SetParking { std::vector<Outline> outlines; };
struct AddFeature { Feature feature; };
struct AddEntryPoint {};
struct UseEntryCard { EntryId entry; bool used = false; std::optional<TablePoint> card_seen_at; };

struct RenameOwner { Owner owner; std::string name; };
struct SetEdge { SideId side; Edge edge = Edge::kSouth; };
struct AddPlayer { Owner owner; };
struct SetSuperior { PlayerId player; std::optional<PlayerId> superior; };
struct SetNeutralCount { std::size_t count = 0; };
struct AddRoadFor { NeutralId neutral; };
struct SetRoad { NeutralId neutral; std::optional<EntryId> road; };

struct AddUnit { Owner owner; };
struct AddTypedUnit { Owner owner; std::string line; };
struct AddSeenUnit { Owner owner; MarkerId marker; std::set<MarkerId> in_view; };
struct SetMounts { Mount mount = Mount::kSabot; std::optional<Millimetres> height; };
struct SetBaseCount { UnitId unit; std::size_t count = 1; };
struct SetMarkerLayout { BaseRef base; MarkerLayout layout = MarkerLayout::kNone; };
struct SetMarkerSize { Millimetres size; };
struct AddBaton {};
struct AddImpactToken {};
struct ChooseRuleSet { std::string name; };
struct AddObjective {};

struct UseMarch { bool used = false; };
struct AddCounter { SideId side; };
struct PutInCounter { UnitId unit; std::optional<CounterId> counter; };
struct SetStart { CounterId counter; HexId start; };
struct MakeGuard { CounterId counter; };
// clang-format on

}  // namespace edit

using GameEdit = std::variant<
    edit::Set<&Game::title>, edit::SetDisplay, edit::Set<&Game::marker_family>,
    edit::Set<&Game::camera_height>, edit::Set<&Game::camera_heights>, edit::Set<&Game::rules>,
    edit::Set<&Game::tokens>, edit::Replace<Player>, edit::Replace<Neutral>,
    edit::Replace<EntryPoint>, edit::Replace<Feature>, edit::Replace<Unit>, edit::Replace<Counter>,
    edit::Remove<Player>, edit::Remove<EntryPoint>, edit::Remove<Feature>, edit::Remove<Unit>,
    edit::Remove<Counter>, edit::ResizeTable, edit::SetParking, edit::AddFeature,
    edit::AddEntryPoint, edit::UseEntryCard, edit::RenameOwner, edit::SetEdge, edit::AddPlayer,
    edit::SetSuperior, edit::SetNeutralCount, edit::AddRoadFor, edit::AddTypedUnit,
    edit::AddSeenUnit, edit::SetMounts, edit::SetRoad, edit::AddUnit, edit::SetBaseCount,
    edit::SetMarkerLayout, edit::SetMarkerSize, edit::AddBaton, edit::AddImpactToken,
    edit::UseMarch, edit::AddCounter, edit::PutInCounter, edit::SetStart, edit::MakeGuard,
    edit::ChooseRuleSet, edit::AddObjective, edit::Set<&Game::zones>, edit::Set<&Game::objectives>>;

// Throws InputError for an edit that this game does not allow. Its ids must be the game's.
[[nodiscard]] Game Edited(Game game, const GameEdit& change);

}  // namespace umpire::session
