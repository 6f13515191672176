#include "record/game_file.h"
#include "record/ruling_lines.h"
#include "rules/history/history.h"
#include "tests/fuzz/fuzz.h"

void umpire::test::Fuzz(std::string_view bytes) {
  const auto game = UnlessRefused([&] { return record::ParseGame(bytes, "fuzz"); });
  if (!game) return;
  Require(record::ParseGame(record::GameToYaml(*game), "written") == *game,
          "It read back changed.");
  Require(!record::RulingText(record::LatestRulingJson(History(*game))).empty(),
          "It got no ruling.");
}
