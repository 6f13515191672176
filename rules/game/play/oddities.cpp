#include "rules/game/play/oddities.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/table/measure.h"
#include "rules/table/shapes.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::play {
namespace {

bool OverlapByMoreThan(const std::vector<geometry::Shape>& ours,
                       const std::vector<geometry::Shape>& theirs, Millimetres slack) {
  return std::ranges::any_of(ours, [&](const geometry::Shape& a) {
    return std::ranges::any_of(theirs, [&](const geometry::Shape& b) {
      return Norm(a.centre - b.centre) < a.reach + b.reach &&
             SignedSeparation(a, b).distance < -slack.value - geometry::kLengthEpsilon;
    });
  });
}

}  // namespace

void NoteMeleeOutOfContact(RulingContext& context, const action::Melee& melee) {
  const UnitAt attacker{melee.unit, context.state.units[melee.unit].poses};
  const UnitAt defender{melee.against, context.state.units[melee.against].poses};
  for (const UnitAt& one : {attacker, defender}) {
    if (!one.poses.empty()) continue;
    context.Note(Rule::kMeleeOutOfContact, context.Name(one.unit) + " is not on the table.",
                 melee.against);
    return;
  }
  const Gap gap = GapBetween(context.game, attacker, defender);
  if (gap.length.value <= context.game.rules.tolerance.value + geometry::kLengthEpsilon) return;
  Finding& note = context.Note(Rule::kMeleeOutOfContact,
                               fmt::format("They are not in contact: the gap is {}.",
                                           FormatLength(gap.length, context.game.display)),
                               melee.against);
  note.by = gap.length;
  note.nearest = gap.span;
}

void NoteFireBeyondRange(RulingContext& context, const action::Fire& fire) {
  const UnitId* unit = std::get_if<UnitId>(&fire.by);
  if (unit == nullptr || context.state.units[*unit].poses.empty()) return;
  const Game& game = context.game;
  const Millimetres range = game.units[*unit].range;
  const Gap gap = GapBetween(game, UnitAt{*unit, context.state.units[*unit].poses}, fire.at);
  if (range == 0_mm || gap.length <= range + game.rules.tolerance) return;
  Finding& note = context.Note(
      Rule::kBeyondRange, fmt::format("That is {} away, and {} has a range of {}.",
                                      FormatLength(gap.length, game.display), context.Name(*unit),
                                      FormatLength(range, game.display)));
  note.by = gap.length - range;
  note.limit = range;
  note.nearest = gap.span;
}

void NoteFriendsUnder(RulingContext& context, UnitId unit, Millimetres plus_minus) {
  const Game& game = context.game;
  const auto shapes_of = [&](UnitId id) {
    UnitPoses seen = context.state.units[id].poses;
    std::erase_if(seen, [](const PlacedBase& placed) { return placed.assumed; });
    return geometry::ShapesOf(game.units[id].bases, seen);
  };
  const std::optional<SideId> side = context.state.units[unit].side;
  const std::vector<geometry::Shape> own = shapes_of(unit);
  for (const UnitId other : game.units.Ids()) {
    if (other == unit || !side || context.state.units[other].side != side) continue;
    if (!OverlapByMoreThan(own, shapes_of(other), game.rules.tolerance + plus_minus)) continue;
    context.Note(Rule::kOnAFriend,
                 fmt::format("{} stands on top of {}.", context.Name(unit), context.Name(other)),
                 other);
  }
}

}  // namespace umpire::play
