#include <fmt/core.h>

#include <algorithm>

#include "app/commands/commands.h"
#include "record/game_file.h"
#include "record/ruling_lines.h"
#include "record/words.h"
#include "rules/history/history.h"
#include "rules/vocabulary/lengths.h"
#include "rules/vocabulary/words.h"

namespace umpire::app {
namespace {

void PrintArmy(const Game& game, Owner owner) {
  std::size_t units = 0;
  std::size_t unmarked = 0;
  Points points;
  for (const Unit& unit : game.units) {
    if (unit.owner != owner) continue;
    ++units;
    points += unit.points;
    const auto is_marked = [](const Base& base) { return !base.markers.empty(); };
    unmarked += std::ranges::any_of(unit.bases, is_marked) ? 0 : 1;
  }
  fmt::print("  {}{}: {}, {}{}\n", NameOf(game, owner),
             std::holds_alternative<NeutralId>(owner) ? " (neutral)" : "",
             CountInWords(units, "unit"), CountInWords(points.value, "point"),
             unmarked > 0 ? fmt::format("; {} with no marker for a camera to see", unmarked) : "");
}

// What was understood, so that a slip that is still a valid game can be seen.
void PrintOverview(const std::string& file, const Game& game) {
  fmt::print("{} is a valid game file.\n", file);
  fmt::print("  Table: {} by {}\n", FormatLength(game.table.width, game.display),
             FormatLength(game.table.depth, game.display));
  if (game.rules.set) {
    fmt::print("  Rule set: {}\n", game.rules.set->title);
  } else {
    fmt::print("  Critical Distance: {}{}\n", FormatLength(CriticalDistance(game), game.display),
               game.rules.critical_distance ? "" : " (worked out, since the file sets none)");
  }
  for (const SideId side : game.sides.Ids()) PrintArmy(game, side);
  for (const NeutralId neutral : game.neutrals.Ids()) PrintArmy(game, neutral);
}

void RunCheck(const Arguments& arguments) {
  const History history(record::ReadGame(arguments.One("GAME"), Warn));
  const bool json = arguments.Has("--json");
  if (!json) PrintOverview(arguments.One("GAME"), history.GetGame());
  record::PrintRuling(record::LatestRulingJson(history), json);
}

}  // namespace

Subcommand CheckCommand() {
  return {.name = "check",
          .summary = "Find every fault in a game file, and rule on its set-up",
          .example = "umpire check samples/elm-ford/game.yaml",
          .parameters = {GameParameter(), JsonParameter()},
          .run = RunCheck};
}

}  // namespace umpire::app
