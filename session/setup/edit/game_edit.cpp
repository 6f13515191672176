#include "session/setup/edit/game_edit.h"

#include "rules/vocabulary/overloaded.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/march_edits.h"
#include "session/setup/edit/rule_set_edits.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/edit/table_edits.h"

namespace umpire::session {

Game Edited(Game game, const GameEdit& change) {
  const Overloaded apply{
      [&]<auto Field>(const edit::Set<Field>& e) { game.*Field = e.value; },
      [&](const edit::Replace<Player>& e) { game.players[e.id] = e.value; },
      [&](const edit::Replace<Neutral>& e) { game.neutrals[e.id] = e.value; },
      [&](const edit::Replace<EntryPoint>& e) { game.entry_points[e.id] = e.value; },
      [&](const edit::Replace<Feature>& e) { game.terrain[e.id] = e.value; },
      [&](const edit::Replace<Unit>& e) { game.units[e.id] = e.value; },
      [&](const edit::Replace<Counter>& e) { game.march.counters[e.id] = e.value; },
      [&](const edit::Remove<Player>& e) { RemovePlayer(game, e.id); },
      [&](const edit::Remove<EntryPoint>& e) { RemoveEntryPoint(game, e.id); },
      [&](const edit::Remove<Feature>& e) { EraseAt(game.terrain, e.id.index); },
      [&](const edit::Remove<Unit>& e) { RemoveUnit(game, e.id); },
      [&](const edit::Remove<Counter>& e) { RemoveCounter(game, e.id); },
      [&](const edit::ResizeTable& e) { ResizeTable(game, e.size); },
      [&](const edit::SetParking& e) { game.table.parking = e.outlines; },
      [&](const edit::AddFeature& e) { AddFeature(game, e.feature); },
      [&](const edit::AddEntryPoint&) { AddEntryPoint(game); },
      [&](const edit::UseEntryCard& e) { UseEntryCard(game, e.entry, e.used, e.card_seen_at); },
      [&](const edit::RenameOwner& e) { RenameOwner(game, e.owner, e.name); },
      [&](const edit::SetEdge& e) { SetEdge(game, e.side, e.edge); },
      [&](const edit::AddPlayer& e) { AddPlayer(game, e.owner); },
      [&](const edit::SetSuperior& e) { SetSuperior(game, e.player, e.superior); },
      [&](const edit::SetNeutralCount& e) { SetNeutralCount(game, e.count); },
      [&](const edit::AddRoadFor& e) { AddRoadFor(game, e.neutral); },
      [&](const edit::SetDisplay& e) { SetDisplay(game, e.display); },
      [&](const edit::AddTypedUnit& e) { AddTypedUnit(game, e.owner, e.line); },
      [&](const edit::AddSeenUnit& e) { AddSeenUnit(game, e.owner, e.marker, e.in_view); },
      [&](const edit::SetMounts& e) { SetMounts(game, e.mount, e.height); },
      [&](const edit::SetRoad& e) { SetRoad(game, e.neutral, e.road); },
      [&](const edit::AddUnit& e) { AddUnit(game, e.owner); },
      [&](const edit::SetBaseCount& e) { SetBaseCount(game, e.unit, e.count); },
      [&](const edit::SetMarkerLayout& e) { SetMarkerLayout(game, e.base, e.layout); },
      [&](const edit::SetMarkerSize& e) { SetMarkerSize(game, e.size); },
      [&](const edit::AddBaton&) { game.tokens.baton = FindFreeMarker(game, kFirstTokenMarker); },
      [&](const edit::ChooseRuleSet& e) { ChooseRuleSet(game, e.name); },
      [&](const edit::AddObjective&) { AddObjective(game); },
      [&](const edit::AddImpactToken&) { AddImpactToken(game); },
      [&](const edit::UseMarch& e) { e.used ? StartMarch(game) : StopMarch(game); },
      [&](const edit::AddCounter& e) { AddCounter(game, e.side); },
      [&](const edit::PutInCounter& e) { PutInCounter(game, e.unit, e.counter); },
      [&](const edit::SetStart& e) { SetStart(game, e.counter, e.start); },
      [&](const edit::MakeGuard& e) { MakeGuard(game, e.counter); }};
  const std::optional<Millimetres> tab_error_before = TabErrorOfMounts(game);
  const std::optional<Millimetres> zone_depth = DepthOfEdgeZones(game);
  std::visit(apply, change);
  if (zone_depth && (std::holds_alternative<edit::ResizeTable>(change) ||
                     std::holds_alternative<edit::SetEdge>(change)))
    game.zones = EdgeZones(game, *zone_depth);
  if (const auto now = TabErrorOfMounts(game); now && now != tab_error_before)
    game.tab_error = *now;
  return game;
}

}  // namespace umpire::session
