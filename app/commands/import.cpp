#include <fmt/core.h>

#include <set>

#include "app/commands/commands.h"
#include "record/army_list.h"
#include "record/game_file.h"
#include "record/limits.h"
#include "record/numbers.h"
#include "record/output_file.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

template <typename Parse>
auto ReadImportOption(const Arguments& arguments, const std::string& name, Parse parse)
    -> std::optional<decltype(parse(""))> {
  try {
    return arguments.Has(name) ? std::optional(parse(arguments.One(name))) : std::nullopt;
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

void NumberMarkers(std::vector<Unit>& units, MarkerId next) {
  std::set<MarkerId> listed;
  for (const Unit& unit : units) {
    for (const BaseMarker& marker : unit.bases.front().markers) listed.insert(marker.id);
  }
  for (Unit& unit : units) {
    for (Base& base : unit.bases) {
      if (!base.markers.empty()) continue;
      while (listed.contains(next)) ++next.value;
      record::AddMarkerTab(base, next);
      ++next.value;
    }
  }
}

// A game file, too, may begin with its units.
bool HoldsOnlyUnits(std::string_view start) {
  constexpr std::size_t kMostShown = 64 * record::limit::kKilobyte;
  return start.starts_with("units:\n") && start.size() < kMostShown &&
         !record::Matches("\n[^ \n]", record::ToUtf8(record::ToCharacters(start)));
}

void RunImport(const Arguments& arguments) {
  const std::string side = record::TidyName(arguments.One("--side"));
  if (side.empty()) throw InputError("--side: this is empty. Give the side's name, such as Blue.");
  const auto base = ReadImportOption(arguments, "--base",
                                     [](std::string_view text) { return record::ParseBase(text); });
  const auto first_marker =
      ReadImportOption(arguments, "--first-marker", [](std::string_view text) {
        return MarkerId{
            record::ParseWhole(text, 0, *record::MarkersInFamily("aruco_original") - 1)};
      });
  const std::string& file = arguments.One("LIST");
  std::optional<record::OutputFile> output;
  if (const auto name = arguments.Optional("--output")) {
    output = record::OutputFile(*name, {"a list of units from `import`", HoldsOnlyUnits}, {file});
  }
  if (const auto advice = record::MissingUnitAdvice(arguments.Optional("--base").value_or(""),
                                                    record::least::kBase)) {
    Warn("--base: " + *advice);
  }
  record::ArmyList list =
      record::ImportArmyList(file, base,
                             {.side = side,
                              .base_per_model = arguments.Has("--base-per-model"),
                              .sheet = arguments.Optional("--sheet").value_or(""),
                              .encoding = arguments.Optional("--encoding").value_or("")});
  for (const std::string& warning : list.warnings) Warn(warning);
  if (first_marker) NumberMarkers(list.units, *first_marker);

  Game game;
  const SideId owner = game.sides.Add({.name = side});
  for (Unit& unit : list.units) {
    unit.owner = owner;
    game.units.Add(std::move(unit));
  }
  const std::string yaml = record::UnitsToYaml(game);
  if (output) return output->Write(yaml);
  fmt::print("{}", yaml);
}

}  // namespace

Subcommand ImportCommand() {
  return {
      .name = "import",
      .summary = "Print the units of an army list, ready for a game file",
      .example =
          "umpire import samples/lists/red-host.rosz --side Red --base 60x40 --first-marker 20",
      .parameters = {{.name = "LIST",
                      .help = "A spreadsheet (.xlsx, .ods, CSV) or a roster (.rosz, .ros, .json)",
                      .required = true},
                     {.name = "--side",
                      .help = "The side or neutral that the units belong to",
                      .required = true,
                      .value_name = "NAME"},
                     {.name = "--base",
                      .help = "For units that the list gives no base: 60x40, 32mm, '75x42 oval'",
                      .value_name = "SIZE"},
                     {.name = "--base-per-model",
                      .help = "Give a roster's unit a base for each model, and not just one",
                      .takes = Takes::kNothing},
                     {.name = "--first-marker",
                      .help = "Give each base a marker on a tab, numbered from N",
                      .value_name = "N"},
                     {.name = "--sheet",
                      .help = "Which sheet of a workbook to read",
                      .value_name = "NAME"},
                     {.name = "--encoding",
                      .help = "The code page of a CSV that is not Unicode, such as windows-1250",
                      .value_name = "NAME"},
                     {.name = "-o,--output",
                      .help = "Where to write the units; without this, they are printed",
                      .value_name = "FILE"}},
      .run = RunImport};
}

}  // namespace umpire::app
