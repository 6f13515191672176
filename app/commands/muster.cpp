#include <fmt/core.h>

#include "app/commands/commands.h"
#include "calibration/kit/kit.h"
#include "record/army_file.h"
#include "record/rule_set_file.h"
#include "record/words.h"
#include "rules/vocabulary/words.h"
#include "session/output_kinds.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/game_saving.h"

namespace umpire::app {
namespace {

Owner OwnerCalled(const Game& game, const std::string& typed) {
  for (const Owner owner : session::OwnersOf(game)) {
    if (record::NameKey(NameOf(game, owner)) == record::NameKey(typed)) return owner;
  }
  throw InputError(fmt::format("--side: the game has no side called {}. {}", record::Quoted(typed),
                               record::Suggest(typed, session::OwnerNames(game))));
}

// A game names its own rule set by a path from the game's folder.
void FindRuleSetFrom(const std::filesystem::path& file, const std::filesystem::path& old_file,
                     Game& game) {
  std::optional<RuleSet>& set = game.rules.set;
  if (!set || file == old_file || record::FindShippedSet(set->source) != nullptr) return;
  set->source = proximate(old_file.parent_path() / set->source, absolute(file).parent_path())
                    .generic_string();
}

void RunMuster(const Arguments& arguments) {
  const session::SavedGame before = session::OpenGame(arguments.One("GAME"));
  const std::filesystem::path army = arguments.One("ARMY");
  const record::OutputFile spares(
      arguments.Optional("--spares").value_or(army.stem().string() + "-spares.pdf"),
      session::PdfKind(), {});
  const calibration::Paper paper =
      calibration::ParsePaper(arguments.Optional("--paper").value_or("a4"));
  Game game = before.game;
  const session::Muster muster = session::AddArmyList(
      game, OwnerCalled(game, arguments.One("--side")),
      record::ListOfArmy(record::ReadArmy(army, Warn)), session::kFirstBaseMarker);
  for (const std::string& warning : muster.warnings) Warn(warning);

  const std::filesystem::path output =
      arguments.Optional("--output").value_or(before.file.string());
  FindRuleSetFrom(output, before.file, game);
  const session::SaveResult saved = session::SaveOver(output, game, before);
  fmt::print("Added {} to {}.\n", CountInWords(muster.units.size(), "unit"),
             saved.saved.file.string());
  if (!saved.old_text.empty()) fmt::print("Its old text is kept as {}.\n", saved.old_text.string());
  if (muster.spares.empty())
    return fmt::print("No marker clashes, so there is nothing to print.\n");
  calibration::KitOptions options{.paper = paper,
                                  .guide = false,
                                  .anchors = false,
                                  .tokens = false,
                                  .board = false,
                                  .units = muster.units,
                                  .already_printed = muster.kept};
  spares.Write(MakeKit(ModelOf(game), options).pdf);
  fmt::print("Wrote {}, with {} in place of those that clash.\n", spares.Path().string(),
             CountInWords(muster.spares.size(), "spare marker"));
}

}  // namespace

Subcommand MusterCommand() {
  return {.name = "muster",
          .summary = "Bring an army file to a game, and print spares for any markers that clash",
          .example = "umpire muster samples/elm-ford/game.yaml host.army --side Red -o big.yaml",
          .parameters = {GameParameter(),
                         {.name = "ARMY", .help = "The army file", .required = true},
                         {.name = "--side",
                          .help = "The side or neutral that it fights for",
                          .required = true,
                          .value_name = "NAME"},
                         {.name = "-o,--output",
                          .help = "Where to write the game (default: in place)",
                          .value_name = "FILE"},
                         {.name = "--spares",
                          .help = "The PDF of spares (default: ARMY-spares.pdf)",
                          .value_name = "FILE"},
                         {.name = "--paper",
                          .help = "a4 or letter (default: a4)",
                          .value_name = "SIZE"}},
          .run = RunMuster};
}

}  // namespace umpire::app
