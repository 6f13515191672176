#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/commands/commands.h"
#include "calibration/kit/kit.h"
#include "record/army_file.h"
#include "record/game_file.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "session/output_kinds.h"

namespace umpire::app {
namespace {

using calibration::KitOptions;

UnitId UnitToPrint(const Game& game, const std::string& typed) {
  std::vector<std::string> names;
  for (const UnitId id : game.units.Ids()) {
    if (record::NameKey(game.units[id].name) == record::NameKey(typed)) return id;
    names.push_back(game.units[id].name);
  }
  throw InputError(fmt::format("--unit: the game has no unit called {}. {}", record::Quoted(typed),
                               record::Suggest(typed, names)));
}

KitOptions KitOptionsFrom(const Arguments& arguments, const Game& game) {
  KitOptions options;
  if (const auto paper = arguments.Optional("--paper"))
    options.paper = calibration::ParsePaper(*paper);
  if (const auto names = arguments.Optional("--names")) {
    options.names = static_cast<calibration::NamePlace>(
        ChosenWord("--names", *names, {"under", "behind", "beside", "on"}));
  }
  if (const auto labels = arguments.Optional("--labels")) {
    std::vector<std::string> sheets;
    sheets.reserve(calibration::kLabelSheets.size());
    for (const auto& sheet : calibration::kLabelSheets) sheets.emplace_back(sheet.name);
    options.labels = calibration::kLabelSheets.at(ChosenWord("--labels", *labels, sheets));
    options.paper = options.labels->paper;
  }
  const std::array parts{&options.guide, &options.anchors, &options.tokens, &options.tabs,
                         &options.board};
  if (arguments.Has("--only") || arguments.Has("--unit")) {
    for (bool* part : parts) *part = false;
  }
  for (const std::string& part : arguments.All("--only")) {
    *parts.at(ChosenWord("--only", part, {"guide", "anchors", "tokens", "tabs", "board"})) = true;
  }
  for (const std::string& name : arguments.All("--unit")) {
    options.units.push_back(UnitToPrint(game, name));
    options.tabs = true;
  }
  return options;
}

void RunPrint(const Arguments& arguments) {
  const std::string& source = arguments.One("GAME");
  const bool is_army = record::IsArmyFile(source);
  const Game game = is_army ? record::ReadArmy(source, Warn) : record::ReadGame(source, Warn);
  KitOptions options = KitOptionsFrom(arguments, game);
  if (is_army && !options.tabs)
    throw InputError(source + ": an army has only tabs. For the other parts, print a game file.");
  if (is_army) options.guide = options.anchors = options.tokens = options.board = false;
  const std::string output = arguments.Optional("--output").value_or("kit.pdf");
  const record::OutputFile file(output, session::PdfKind(), arguments.All("GAME"));
  calibration::Kit kit;
  try {
    kit = MakeKit(ModelOf(game), options);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", arguments.One("GAME"), error.what()));
  }
  for (const std::string& warning : kit.warnings) Warn(warning);
  if (options.tokens && !game.units.empty() && game.rules.sequence == Sequence::kBaton &&
      !game.tokens.baton) {
    Warn(
        "The kit has no baton, and a camera's game starts when that is put down. Add `tokens: "
        "{baton: 8}` to the game file, or play with `rules: {sequence: free}`.");
  }
  file.Write(kit.pdf);
  fmt::print("Wrote {}: {} {} of {}. Print it at actual size (100%), not fitted to the page.\n",
             output, kit.pages, kit.pages == 1 ? "page" : "pages", PaperName(options.paper));
  if (kit.label_pages > 0) {
    fmt::print("From page {} on, print on {} labels.\n", kit.pages - kit.label_pages + 1,
               options.labels->name);
  }
}

}  // namespace

Subcommand PrintCommand() {
  return {
      .name = "print",
      .summary = "Make a PDF of the anchors, base tabs, cards, tokens and calibration board",
      .example = "umpire print samples/elm-ford/game.yaml -o kit.pdf",
      .parameters =
          {{.name = "GAME", .help = "The game file, or an army file", .required = true},
           {.name = "-o,--output",
            .help = "The PDF to write (default: kit.pdf)",
            .value_name = "FILE"},
           {.name = "--paper", .help = "a4 or letter (default: a4)", .value_name = "SIZE"},
           {.name = "--names",
            .help = "Put each unit's name under, behind, beside or on its base (default: under)",
            .value_name = "PLACE"},
           {.name = "--labels",
            .help = "Put the bases' markers on sticky labels: L7160, L7163, L7651, 5160 or 5163",
            .value_name = "SHEET"},
           {.name = "--only",
            .help = "Print only these: guide, anchors, tokens, tabs, board",
            .takes = Takes::kSeveral,
            .value_name = "PART"},
           {.name = "--unit",
            .help = "Print only these units' tabs",
            .takes = Takes::kSeveral,
            .value_name = "NAME"}},
      .run = RunPrint};
}

}  // namespace umpire::app
