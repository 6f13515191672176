#include "record/army_list.h"
#include "record/game_file.h"
#include "tests/fuzz/fuzz.h"

void umpire::test::Fuzz(std::string_view bytes) {
  auto list = UnlessRefused([&] {
    return record::ParseArmyList(bytes, "fuzz", std::nullopt, {"Blue", bytes.size() % 2 == 0});
  });
  if (!list) return;
  Game game = BareGame(1800_mm, 1200_mm);
  for (Unit& unit : list->units) {
    unit.bases.front().markers.clear();  // Only a game can say which are free.
    game.units.Add(unit);
  }
  Require(record::ParseGame(record::GameToYaml(game), "written") == game, "It read back changed.");
}
