#include "record/report/armies.h"

#include <fmt/core.h>

#include "record/words.h"
#include "rules/vocabulary/words.h"

namespace umpire::record {
namespace {

std::string FateOf(const ReportSource& source, UnitId id) {
  const UnitState& unit = source.history.State().units[id];
  if (unit.status == UnitStatus::kRemoved) {
    const int round = source.play.removed_in_round[id];
    return (unit.retired ? "Retired " : "Lost ") +
           (round > 0 ? fmt::format("in round {}", round) : "before the battle");
  }
  if (!unit.lost_bases.empty()) {
    return fmt::format("Lost {} of {} bases", unit.lost_bases.size(),
                       source.game.units[id].bases.size());
  }
  if (unit.status == UnitStatus::kArrived) return "Arrived, not deployed";
  if (unit.status == UnitStatus::kReserve) return "In reserve";
  return unit.hidden ? "Still hidden" : "On the table";
}

std::string LeadersAndAllegiance(const ReportSource& source, Owner owner) {
  std::string players;
  for (const Player& player : source.game.players) {
    if (player.owner != owner || player.name == NameOf(source.game, owner)) continue;
    players += (players.empty() ? "Led by " : ", ") + player.name;
  }
  if (!players.empty()) players += ". ";
  const auto* neutral = std::get_if<NeutralId>(&owner);
  if (neutral == nullptr) return players;
  const std::optional<SideId> joined = source.history.State().neutrals[*neutral].side;
  return (joined ? "Neutral until it joined " + source.game.sides[*joined].name + ". "
                 : "Stayed neutral. ") +
         players;
}

Html ArmyCard(const ReportSource& source, Owner owner) {
  const Game& game = source.game;
  Html rows;
  double units = 0;
  Points points;
  Points lost;
  for (const UnitId id : game.units.Ids()) {
    const Unit& unit = game.units[id];
    if (unit.owner != owner) continue;
    const bool gone = source.history.State().units[id].status == UnitStatus::kRemoved;
    ++units;
    points += unit.points;
    if (gone) lost += unit.points;
    rows.Add("<tr class=\"{}\"><td>{}<td>{}<td class=\"n\">{}<td>{}\n",
             {gone ? "gone" : "", unit.name, unit.type, unit.points.value, FateOf(source, id)});
  }
  const std::string strength =
      CountInWords(units, "unit") + ", " + CountInWords(points.value, "point") +
      (lost > Points{} ? "; units worth " + CountInWords(lost.value, "point") + " are gone." : ".");
  Html card(
      "<article class=\"card army {}\"><h3>{}</h3><p class=\"soft\">{}{}</p>",
      {ColourOf(game, owner), NameOf(game, owner), LeadersAndAllegiance(source, owner), strength});
  if (!rows.IsEmpty()) {
    card.Add("<table><tr><th>Unit<th>Type<th class=\"n\">Points<th>At the end\n{}</table>", {rows});
  }
  card.Add("</article>\n");
  return card;
}

}  // namespace

Html ArmiesSection(const ReportSource& source) {
  Html cards;
  for (const SideId side : source.game.sides.Ids()) cards += ArmyCard(source, side);
  for (const NeutralId neutral : source.game.neutrals.Ids()) cards += ArmyCard(source, neutral);
  return {R"(<div class="cards">{}</div>)", {cards}};
}

}  // namespace umpire::record
