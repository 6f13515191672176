#include <algorithm>
#include <cmath>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/pages/unit_details.h"
#include "overlay/toolkit/file_chooser.h"
#include "record/limits.h"
#include "rules/vocabulary/words.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::overlay::setup {
namespace {

// Returns whether one was chosen, which every base of `unit` then has.
bool BasePresetChoice(const Game& game, Unit& unit) {
  using session::DescribeBase;
  std::vector<std::string> sizes;
  for (const Base& preset : session::BasePresets()) sizes.push_back(DescribeBase(preset));
  const std::size_t presets = sizes.size();
  std::string own = DescribeBase(unit.bases.front());
  if (std::ranges::any_of(unit.bases,
                          [&](const Base& base) { return DescribeBase(base) != own; })) {
    own = "Mixed";
  }
  auto size = static_cast<std::size_t>(std::ranges::find(sizes, own) - sizes.begin());
  if (size == presets) sizes.push_back(own);
  if (!Choice("##Base", size, sizes) || size == presets) return false;
  for (Base& base : unit.bases) session::ResizeBase(game, base, session::BasePresets()[size]);
  return true;
}

class ArmiesPage : public SetupPage {
 public:
  void Draw(PageContext& context) override {
    const std::vector<Owner> owners = session::OwnersOf(context.game);
    if (army_ >= owners.size()) army_ = 0;
    const Owner owner = owners[army_];
    const std::vector<UnitId> units = session::UnitsOf(context.game, owner);
    if (!units.empty() && std::ranges::count(units, chosen_) == 0) chosen_ = units.front();
    const UnitId detailed = chosen_;
    {
      const Panel army("Army", {-FormWidth() * 0.88F - ImGui::GetStyle().ItemSpacing.x, 0});
      DrawArmyBar(context.game, units);
      DrawRows(context, units);
      DrawButtons(context, owner);
    }
    ImGui::SameLine();
    {
      const Panel panel("Details");
      if (!units.empty()) DrawUnitDetails(context, detailed, shown_base_);
    }
    if (const auto file = chooser_.Draw()) context.Ask(request::ImportArmy{*file, owner});
  }

 private:
  void DrawArmyBar(const Game& game, const std::vector<UnitId>& units) {
    SegmentedControl("##Army", army_, session::OwnerNames(game));
    Points points;
    for (const UnitId unit : units) points += game.units[unit].points;
    const std::string total =
        CountInWords(units.size(), "unit") + ", " +
        CountInWords(static_cast<std::size_t>(std::round(points.value)), "point");
    SameLineIfRoom(SizeOf(total).x);
    Text(total, colour::kMuted);
  }

  void DrawButtons(PageContext& context, Owner owner) {
    if (Button("Add a unit", {.tooltip = "It is like the last one, with markers of its own."})) {
      context.Edit(edit::AddUnit{owner});
      chosen_ = {context.game.units.size()};
      frames_to_show_last_ = 2;
    }
    ImGui::SameLine();
    if (Button("Import an army list…",
               {.disabled_because = context.view.working ? "Wait a moment." : "",
                .tooltip = "A spreadsheet, or a BattleScribe or New Recruit roster."})) {
      chooser_.Open({"Import an army list",
                     {".csv", ".tsv", ".txt", ".xlsx", ".ods", ".ros", ".rosz", ".json"}});
    }
  }

  void DrawRows(PageContext& context, const std::vector<UnitId>& units) {
    const Grid grid("Units",
                    {{"Name"},
                     {"Type", 112},
                     {"Points", 48},
                     {"Base", 164},
                     {"Bases", 42},
                     {"Marker", 50},
                     {"", 32}},
                    -ImGui::GetFrameHeightWithSpacing());
    if (!grid) return;
    const std::vector<std::string> types = session::UnitTypes(context.game);
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(units.size()));
    while (rows.Step()) {
      for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) DrawRow(context, units[i], types);
    }
    // The table's length is known only a frame after a row is added.
    if (frames_to_show_last_ == 1) ImGui::SetScrollY(ImGui::GetScrollMaxY());
    if (frames_to_show_last_ > 0) --frames_to_show_last_;
  }

  void DrawRow(PageContext& context, UnitId id, const std::vector<std::string>& types) {
    const WithId row(id.index);
    const Game& game = context.game;
    Unit unit = game.units[id];
    // A unit is chosen by touching any of its fields.
    const auto next_cell = [&] {
      if (ImGui::IsItemActivated()) chosen_ = id;
      ImGui::TableNextColumn();
    };
    ImGui::TableNextRow();
    if (id == chosen_) {
      ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, Faded(colour::kAccent, 0.16F));
    }
    ImGui::TableNextColumn();
    NameField("##Unit's name", unit.name, [&] { return session::NamesOf(game.units); });
    next_cell();
    auto type = static_cast<std::size_t>(std::ranges::find(types, unit.type) - types.begin());
    if (Choice("##Type", type, types)) unit.type = types[type];
    next_cell();
    NumberField("##Points", unit.points.value, 0, record::limit::kArmyPoints.value);
    next_cell();
    if (BasePresetChoice(game, unit)) chosen_ = id;
    next_cell();
    DrawBaseCount(context, id);
    next_cell();
    std::vector<BaseMarker>& markers = unit.bases.front().markers;
    if (markers.empty()) {
      Text("none", colour::kMuted);
    } else {
      MarkerField("##Marker number", game, markers.front().id);
    }
    next_cell();
    context.Replace(game.units, id, unit);
    if (RemoveButton()) context.Edit(edit::Remove<Unit>{id});
  }

  void DrawBaseCount(PageContext& context, UnitId id) {
    const auto present = static_cast<int>(context.game.units[id].bases.size());
    int count = present;
    if (NumberField("##Bases", count, 1, static_cast<int>(record::limit::kBases))) {
      typed_count_ = {id, static_cast<std::size_t>(count)};
      if (count > present) context.Edit(*typed_count_);
    }
    // Bases go only when the field is left, or the 1 of a 12 would throw them away.
    if (ImGui::IsItemDeactivated() && typed_count_ && typed_count_->unit == id) {
      context.Edit(*typed_count_);
      typed_count_.reset();
    }
  }

  std::size_t army_ = 0, shown_base_ = 0;
  UnitId chosen_;
  int frames_to_show_last_ = 0;
  std::optional<edit::SetBaseCount> typed_count_;
  FileChooser chooser_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeArmiesPage() { return std::make_unique<ArmiesPage>(); }

}  // namespace umpire::overlay::setup
