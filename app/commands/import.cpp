#include <fmt/core.h>

#include <set>
#include <span>

#include "app/commands/commands.h"
#include "record/army_file.h"
#include "record/army_list.h"
#include "record/disk.h"
#include "record/game/vocabulary.h"
#include "record/game_file.h"
#include "record/limits.h"
#include "record/numbers.h"
#include "record/output_file.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/table/mount.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/game_saving.h"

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

// With a `mount`, each unit gets one marker on that. With none, each base gets one on a tab.
void NumberMarkers(std::vector<Unit>& units, MarkerId next, std::optional<Mount> mount,
                   Millimetres size) {
  std::set<MarkerId> listed;
  for (const Unit& unit : units) {
    for (const BaseMarker& marker : unit.bases.front().markers) listed.insert(marker.id);
  }
  for (Unit& unit : units) {
    for (Base& base : std::span(unit.bases).first(mount ? 1 : unit.bases.size())) {
      while (listed.contains(next)) ++next.value;
      if (base.markers.empty()) base.markers.push_back({{next.value++}});
      MountMarker(base, mount.value_or(Mount::kTabBehind), size);
    }
  }
}

// Printed units are pasted into a game file, so each base carries what `markers` would say.
void SettleMarkers(Game& game, bool is_army, std::optional<Millimetres> size) {
  if (is_army) {
    game.marker_size = size.value_or(game.marker_size);
    game.tab_error = session::TabErrorOfMounts(game).value_or(0_mm);
  }
  for (Unit& unit : game.units) {
    for (Base& base : unit.bases) {
      if (base.markers.empty()) continue;
      session::AdmitMarker(game, game.marker_family, base.markers.front().id);
      if (is_army || !base.mount) continue;
      if (size) base.marker_size = size;
      base.tab_error = base.tab_error.value_or(TabErrorOf(*base.mount));
    }
  }
}

std::optional<Mount> MountOption(const Arguments& arguments, bool is_army) {
  const std::optional<std::string> typed = arguments.Optional("--mount");
  if (!typed) return is_army ? std::optional(Mount::kSabot) : std::nullopt;
  const auto& words = record::kMountWords.words;
  return static_cast<Mount>(ChosenWord("--mount", *typed, {std::begin(words), std::end(words)}));
}

// A game file, too, may begin with its units.
bool HoldsOnlyUnits(std::string_view start) {
  constexpr std::size_t kMostShown = 64 * record::limit::kKilobyte;
  return start.starts_with("units:\n") && start.size() < kMostShown &&
         !record::Matches("\n[^ \n]", record::ToUtf8(record::ToCharacters(start)));
}

// Its markers may be printed already, and it may have been edited since.
void KeepOldArmy(const std::filesystem::path& file, std::string_view new_text) {
  if (!exists(file)) return;
  const std::string old = record::ReadBytes(file, record::limit::kFileBytes, "army file");
  if (old != new_text)
    fmt::print("The old army is kept as {}.\n", session::KeepOldText(file, old).string());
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
  if (first_marker && *first_marker < session::kFirstBaseMarker)
    Warn("--first-marker: the kit's anchors, cards and tokens have the numbers below 20.");
  const std::string& file = arguments.One("LIST");
  const auto size = ReadImportOption(arguments, "--marker-size", [](std::string_view text) {
    const Millimetres typed = record::ParseLength(text);
    if (typed < 4_mm || typed > 100_mm) throw InputError("give a size from 4 to 100 mm.");
    return typed;
  });
  const std::filesystem::path name = arguments.Optional("--output").value_or("");
  const bool is_army = record::LowerCase(name.extension().string()) == ".army";
  const std::optional<Mount> mount = MountOption(arguments, is_army);
  std::optional<record::OutputFile> output;
  if (is_army) {
    output = record::OutputFile(name, record::ArmyFileKind(), {file});
  } else if (!name.empty()) {
    output = record::OutputFile(name, {"a list of units from `import`", HoldsOnlyUnits}, {file});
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
  if ((first_marker || mount) && list.printed_in.empty()) {
    const MarkerId usual = session::FirstMarkerOfArmy(is_army ? name.stem().string() : side);
    NumberMarkers(list.units, first_marker.value_or(usual), mount,
                  size.value_or(Game().marker_size));
  }

  Game game;
  const SideId owner = game.sides.Add({.name = side});
  for (Unit& unit : list.units) {
    unit.owner = owner;
    game.units.Add(std::move(unit));
  }
  if (!list.printed_in.empty()) game.marker_family = list.printed_in;
  SettleMarkers(game, is_army, size);
  const std::string yaml =
      is_army ? record::ArmyToYaml(game, owner, name.stem().string()) : record::UnitsToYaml(game);
  if (output && is_army) KeepOldArmy(name, yaml);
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
      .parameters =
          {{.name = "LIST",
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
           {.name = "--mount",
            .help = "Give each unit one marker on a sabot, tab_behind, tab_beside or flat",
            .value_name = "KIND"},
           {.name = "--marker-size",
            .help = "The side of those markers' black squares (default: 16 mm)",
            .value_name = "LENGTH"},
           {.name = "--sheet", .help = "Which sheet of a workbook to read", .value_name = "NAME"},
           {.name = "--encoding",
            .help = "The code page of a CSV that is not Unicode, such as windows-1250",
            .value_name = "NAME"},
           {.name = "-o,--output",
            .help = "Write the units here; a name that ends in .army makes an army file",
            .value_name = "FILE"}},
      .run = RunImport};
}

}  // namespace umpire::app
