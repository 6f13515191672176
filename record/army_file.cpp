#include "record/army_file.h"

#include "record/disk.h"
#include "record/game/read_markers.h"
#include "record/game/read_units.h"
#include "record/game/write.h"
#include "record/limits.h"
#include "record/text/encoding.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "record/yaml/missing_length_units.h"
#include "rules/table/mount.h"

namespace umpire::record {
namespace {

bool BeginsAsArmy(std::string_view start) {
  return Matches(R"((^|\n)army *:)", ToUtf8(ToCharacters(start)));
}

}  // namespace

bool IsArmyFile(const std::filesystem::path& file) {
  const std::string ending = LowerCase(file.extension().string());
  if (ending != ".yaml" && ending != ".yml") return ending == ".army";
  return BeginsAsArmy(ReadStart(file, 4 * limit::kKilobyte, "game or army file"));
}

OutputKind ArmyFileKind() { return {"an army file", BeginsAsArmy}; }

Game ReadArmy(const std::filesystem::path& file, const WarningSink& warn) {
  Diagnostics diagnostics(file.string(), warn);
  const yaml::Document document(ReadBytes(file, limit::kFileBytes, "army file"), diagnostics);
  const yaml::Value root(&document.Root(), diagnostics);
  if (!root.IsMap()) {
    diagnostics.Stop(root.Line(), "this is not an army file. One needs `army: NAME` and `units`.");
  }
  if (const auto& keys = document.Root().children;
      keys.size() == 2 && keys.front()->text == "units") {
    diagnostics.Stop(
        root.Line(),
        "this has only units. Add `army: NAME`, or import the list again with -o NAME.army.");
  }
  const yaml::Fields fields = root.Map({"army", "markers", "units"});
  GameParseContext context{
      .diagnostics = diagnostics, .game = BareGame(1800_mm, 1200_mm), .is_army = true};
  context.game.title = fields.Required("army", "7th Brigade").Name().value_or("");
  ReadMarkerSettings(fields["markers"], context);
  context.markers.ClaimKitAnchors(context.game.table);
  ReadUnits(fields.Required("units", "[{name: Foot, base: {size: [60, 40]}}]"), context);
  ChooseMarkerFamily(context);
  diagnostics.ThrowIfAny();
  if (warn) {
    yaml::WarnOfMissingUnits(document.Root(), {context.game.table.width, context.game.table.depth},
                             diagnostics);
  }
  return std::move(context.game);
}

std::string ArmyToYaml(const Game& game, Owner owner, const std::string& name) {
  Game army{.title = name,
            .marker_family = game.marker_family,
            .marker_size = game.marker_size,
            .tab_error = game.tab_error};
  for (Unit unit : game.units) {
    if (unit.owner != owner) continue;
    unit.player.reset();
    unit.arrives.reset();
    army.units.Add(std::move(unit));
  }
  return ArmyToNode(army).Page();
}

ArmyList ListOfArmy(const Game& army) {
  ArmyList list{.units = army.units, .printed_in = army.marker_family};
  for (Unit& unit : list.units) {
    for (Base& base : unit.bases) {
      if (base.markers.empty()) continue;
      base.marker_size = base.marker_size.value_or(army.marker_size);
      if (!base.tab_error && army.tab_error > 0_mm) base.tab_error = army.tab_error;
      if (!base.tab_error && base.mount) base.tab_error = TabErrorOf(*base.mount);
    }
  }
  return list;
}

}  // namespace umpire::record
