#include "record/actions_file.h"
#include "record/game_file.h"
#include "record/ruling_lines.h"
#include "rules/history/history.h"
#include "tests/fuzz/fuzz.h"

void umpire::test::Fuzz(std::string_view bytes) {
  static const Game kGame = record::ReadGame(UMPIRE_SOURCE_DIR "/tests/record/data/game.yaml");
  const auto steps = UnlessRefused([&] { return record::ParseActions(bytes, "fuzz", kGame); });
  if (!steps) return;
  History history(kGame);
  for (const record::StepWithLine& typed : *steps) {
    const std::string text = record::StepToText(typed.step, kGame);
    Require(record::StepToText(record::ParseStep(text, kGame), kGame) == text,
            "It read back changed.");
    const auto judged = UnlessRefused([&] { return history.Append(typed.step, SeededDice(1)); });
    if (judged) static_cast<void>(record::LatestRulingJson(history, judged->changed));
  }
}
