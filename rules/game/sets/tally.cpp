#include "rules/game/sets/tally.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/table/shapes.h"

namespace umpire::sets {

geometry::Obstacle GroundOf(const Objective& objective) {
  geometry::Obstacle ground;
  if (!objective.outline.empty()) {
    ground.AddRing(geometry::ToChain(objective.outline));
  } else if (objective.at) {
    ground.AddPiece(
        geometry::DiscShape(geometry::ToVec(*objective.at), objective.diameter.value / 2));
  }
  return ground;
}

std::optional<SideId> HolderOf(const Game& game, const MatchState& state, ObjectiveId objective,
                               Millimetres further) {
  const std::optional<Tally>& tally = game.rules.set->objectives;
  const geometry::Obstacle ground = GroundOf(game.objectives[objective]);
  if (!tally || ground.Pieces().empty()) return std::nullopt;
  const double reach =
      (tally->within + game.rules.tolerance + further).value + geometry::kLengthEpsilon;
  IdVector<Side, int> sums(2);
  for (const UnitId unit : game.units.Ids()) {
    for (const geometry::Shape& base :
         geometry::ShapesOf(game.units[unit].bases, state.units[unit].poses)) {
      if (!ground.Bounds().Grown(reach + base.reach).Holds(base.centre) ||
          ground.GapTo(base) > reach)
        continue;
      int& sum = sums[*state.units[unit].side];
      sum = tally->held_by == HeldBy::kGreaterControl ? sum + game.units[unit].control : 1;
    }
  }
  if (sums.front() != sums.back()) return SideId{sums.front() > sums.back() ? 0U : 1U};
  const bool is_left = sums.front() == 0 && tally->stays_held && state.phase != Phase::kSetup;
  return is_left ? state.objectives[objective] : std::nullopt;
}

std::vector<Finding> NotesOn(const Stance& stance) {
  const Game& game = stance.game;
  std::vector<Finding> notes;
  for (const SetNote& note : game.rules.set->notes) {
    std::optional<Finding> nearest;
    for (const Party& party : PartiesTo(note.test, stance)) {
      const std::optional<MeasuredGap> gap = GapTo(party, note.test, stance);
      if (!gap || (note.test.limit && gap->length > party.limit + game.rules.tolerance)) continue;
      if (nearest && nearest->length <= gap->length) continue;
      nearest = {.rule = Rule::kNearby,
                 .with = party.subject,
                 .nearest = gap->span,
                 .length = gap->length,
                 .text = fmt::format("{} {} {}: {} away.", game.units[stance.unit].name, note.say,
                                     SubjectName(game, party.subject),
                                     FormatLength(gap->length, game.display))};
    }
    if (nearest) notes.push_back(std::move(*nearest));
  }
  return notes;
}

}  // namespace umpire::sets
