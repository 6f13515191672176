// Typed places in a game's lists, so that a unit's number cannot be used to look up a player.
#pragma once

#include <compare>
#include <cstddef>
#include <utility>
#include <vector>

namespace umpire {

template <typename Kind>
struct Id {
  std::size_t index = 0;
  constexpr auto operator<=>(const Id&) const = default;
};

using SideId = Id<struct Side>;
using NeutralId = Id<struct Neutral>;
using PlayerId = Id<struct Player>;
using UnitId = Id<struct Unit>;
using EntryId = Id<struct EntryPoint>;
using FeatureId = Id<struct Feature>;
using HexId = Id<struct Hex>;
using RouteId = Id<struct Route>;
using CounterId = Id<struct Counter>;
using ObjectiveId = Id<struct Objective>;

constexpr SideId Opponent(SideId side) { return {1 - side.index}; }

// A vector with one item for each thing of a kind, which only that kind's id can index.
template <typename Kind, typename Item = Kind>
class IdVector : public std::vector<Item> {
 public:
  using std::vector<Item>::vector;

  Item& operator[](Id<Kind> id) { return this->at(id.index); }
  const Item& operator[](Id<Kind> id) const { return this->at(id.index); }

  Id<Kind> Add(Item item) {
    this->push_back(std::move(item));
    return {this->size() - 1};
  }

  [[nodiscard]] std::vector<Id<Kind>> Ids() const {
    std::vector<Id<Kind>> ids(this->size());
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i].index = i;
    return ids;
  }
};

// The number that a printed marker encodes in its family.
struct MarkerId {
  int value = 0;
  constexpr auto operator<=>(const MarkerId&) const = default;
};

// One base of a unit, counted from 0 in the order of the game file. People count from 1.
struct BaseRef {
  UnitId unit;
  std::size_t base = 0;
  constexpr auto operator<=>(const BaseRef&) const = default;
};

}  // namespace umpire
