#include "record/game_file.h"

#include "record/disk.h"
#include "record/encoding.h"
#include "record/game/reading.h"
#include "record/game/vocabulary.h"
#include "record/words.h"
#include "record/yaml/missing_units.h"

namespace umpire::record {
namespace {

std::optional<DisplayUnit> ReadDisplayUnit(const yaml::Value& value) {
  const std::string word = value.IsText() ? WordKey(value.Text().value_or("")) : "";
  if (word == "inch" || word == "inches") return DisplayUnit::kInches;
  if (word == "centimetres" || word == "centimeters") return DisplayUnit::kCentimetres;
  if (word == "millimetres" || word == "millimeters") return DisplayUnit::kMillimetres;
  return value.Word(kDisplayWords);
}

}  // namespace

std::string ReadGameText(const std::filesystem::path& file, const WarningSink& warn) {
  Diagnostics diagnostics(file.string(), warn);
  return DecodeText(ReadBytes(file, limit::kFileBytes, "game file"), diagnostics);
}

Game ReadGame(const std::filesystem::path& file, const WarningSink& warn) {
  return ParseGame(ReadBytes(file, limit::kFileBytes, "game file"), file.string(), warn);
}

Game ParseGame(std::string_view bytes, std::string_view name, const WarningSink& warn) {
  Diagnostics diagnostics(name, warn);
  const yaml::Document document(bytes, diagnostics);
  const yaml::Value root(&document.Root(), diagnostics);
  if (!root.IsMap()) {
    diagnostics.Stop(root.Line(),
                     std::string(root ? "this is not a game file." : "this file is empty.") +
                         " A game file needs at least `table: {size: 6x4 ft}`.");
  }
  const yaml::Fields fields =
      root.Map({"title", "display", "table", "markers", "camera", "rules", "sides", "neutrals",
                "entry_points", "tokens", "terrain", "units", "march"});
  GameReading reading{.diagnostics = faults};
  Game& game = reading.game;
  game.title = TidyName(fields["title"].Text().value_or(""));
  Take(game.display, ReadDisplayUnit(fields["display"]));
  game.camera_height = fields["camera"].Map({"height"})["height"].Length(yaml::Sign::kPositive);
  ReadMarkerSettings(fields["markers"], reading);
  ReadTable(fields.Need("table", "{size: 6x4 ft}"), reading);
  ReadSides(fields["sides"], reading);
  ReadEntryPoints(fields["entry_points"], reading);
  ReadNeutrals(fields["neutrals"], reading);
  ReadHouseRules(fields["rules"], reading);
  ReadTokens(fields["tokens"], reading);
  ReadTerrain(fields["terrain"], reading);
  ReadUnits(fields["units"], reading);
  ReadMarch(fields["march"], reading);
  diagnostics.ThrowIfAny();
  if (warn)
    yaml::WarnOfMissingUnits(document.Root(), {game.table.width, game.table.depth}, diagnostics);
  return std::move(game);
}

void SaveGame(const std::filesystem::path& file, const Game& game) {
  const std::string text = GameToYaml(game);
  static_cast<void>(ParseGame(text, file.string()));
  WriteSafely(file, text);
}

}  // namespace umpire::record
