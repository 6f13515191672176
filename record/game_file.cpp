#include "record/game_file.h"

#include <algorithm>

#include "record/disk.h"
#include "record/game/read_march.h"
#include "record/game/read_markers.h"
#include "record/game/read_rule_set.h"
#include "record/game/read_sides.h"
#include "record/game/read_table.h"
#include "record/game/read_units.h"
#include "record/game/vocabulary.h"
#include "record/game/write.h"
#include "record/rule_set_file.h"
#include "record/text/encoding.h"
#include "record/words.h"
#include "record/yaml/missing_length_units.h"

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
  if (const auto& keys = document.Root().children; !keys.empty() && keys.front()->text == "army") {
    diagnostics.Stop(keys.front()->line,
                     "this is an army, and not a game. Bring it to a game in the Armies step, or "
                     "with `umpire muster`.");
  }
  const auto has_key = [&](std::string_view key) {
    return std::ranges::count(document.Root().children, key, &yaml::TreeNode::text) > 0;
  };
  if (has_key("moves") && !has_key("table")) {
    diagnostics.Stop(root.Line(),
                     "this is a rule set, and not a game. To check it, name it in a game file, as "
                     "in `rules: {set: ours.yaml}`.");
  }
  const yaml::Fields fields = root.Map({"title", "display", "table", "markers", "camera", "cameras",
                                        "rules", "sides", "neutrals", "entry_points", "tokens",
                                        "terrain", "units", "march", "zones", "objectives"});
  GameParseContext context{.diagnostics = diagnostics, .file = name, .warn = warn};
  Game& game = context.game;
  game.title = TidyName(fields["title"].Text().value_or(""));
  SetIfGiven(game.display, ReadDisplayUnit(fields["display"]));
  game.camera_height = fields["camera"].Map({"height"})["height"].Length(yaml::Sign::kPositive);
  for (const yaml::Value& camera : fields["cameras"].Items(limit::kCameras)) {
    game.camera_heights.push_back(camera.Map({"height"})["height"].Length(yaml::Sign::kPositive));
  }
  // Each of these may refer to what those before it have read.
  ReadMarkerSettings(fields["markers"], context);
  ReadTable(fields.Required("table", "{size: 6x4 ft}"), context);
  ReadSides(fields["sides"], context);
  ReadEntryPoints(fields["entry_points"], context);
  ReadNeutrals(fields["neutrals"], context);
  ReadHouseRules(fields["rules"], context);
  ReadTokens(fields["tokens"], context);
  ReadTerrain(fields["terrain"], context);
  ReadUnits(fields["units"], context);
  ReadMarch(fields["march"], context);
  ReadZonesAndObjectives(fields, context);
  ChooseMarkerFamily(context);
  diagnostics.ThrowIfAny();
  if (warn)
    yaml::WarnOfMissingUnits(document.Root(), {game.table.width, game.table.depth}, diagnostics);
  return std::move(game);
}

std::string GameToYaml(const Game& game) { return GameToNode(game).Page(); }

std::string GameFileText(Game game) {
  const RuleSet* shipped = game.rules.set ? FindShippedSet(game.rules.set->source) : nullptr;
  if (game.rules.set && (shipped == nullptr || shipped->text == game.rules.set->text))
    game.rules.set->text.clear();
  return GameToYaml(game);
}
std::string UnitsToYaml(const Game& game) { return UnitsToNode(game).Page(); }

void SaveGame(const std::filesystem::path& file, const Game& game) {
  const std::string text = GameFileText(game);
  static_cast<void>(ParseGame(text, file.string()));
  WriteSafely(file, text);
}

}  // namespace umpire::record
