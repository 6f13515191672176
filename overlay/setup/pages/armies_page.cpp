#include <algorithm>

#include "overlay/frame/file_chooser.h"
#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/pages/unit_details.h"
#include "record/limits.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::overlay::setup {
namespace {

class ArmiesStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  void Tend(Window& window) override { importing_.Finish(window); }

  void Draw(Window& /*window*/) override {
    const std::vector<Owner> owners = OwnersOf(game_);
    if (army_ >= owners.size()) army_ = 0;
    const float details = FormWidth() * 0.88F;
    {
      const Panel army("Army", {-details - ImGui::GetStyle().ItemSpacing.x, 0});
      DrawBar(owners);
      DrawUnits(owners[army_]);
    }
    ImGui::SameLine();
    {
      const Panel panel("Details");
      const std::vector<UnitId> units = UnitsOf(game_, owners[army_]);
      if (!units.empty() && std::ranges::count(units, chosen_) == 0) chosen_ = units.front();
      if (!units.empty()) DrawUnitDetails(game_, chosen_, shown_base_);
    }
    if (const auto file = chooser_.Draw()) Import(*file, owners[army_]);
  }

 private:
  void DrawBar(const std::vector<Owner>& owners) {
    Segments("##Army", army_, OwnerNames(game_));
    const Owner owner = owners[army_];
    const std::vector<UnitId> units = UnitsOf(game_, owner);
    Points points;
    for (const UnitId unit : units) points += game_.units[unit].points;
    const std::string total = Counted(units.size(), "unit") + ", " +
                              Counted(static_cast<std::size_t>(std::round(points.value)), "point");
    SameLineIfRoom(SizeOf(total).x);
    Text(total, colour::kMuted);
    importing_.DrawError();
    if (!import_notes_.empty() && Banner(Tone::kNote, import_notes_, true)) import_notes_.clear();
  }

  void DrawUnits(Owner owner) {
    if (const std::optional<UnitId> gone = DrawRows(UnitsOf(game_, owner)))
      RemoveUnit(game_, *gone);
    if (Button("Add a unit", {.tooltip = "It is like the last one, with markers of its own."})) {
      chosen_ = AddUnit(game_, owner);
      frames_to_show_last_ = 2;
    }
    ImGui::SameLine();
    if (Button("Import an army list…",
               {.disabled_because = importing_.Busy() ? "A list is being read." : "",
                .tooltip = "A spreadsheet, or a BattleScribe or New Recruit roster."})) {
      chooser_.Open(
          {.title = "Import an army list",
           .extensions = {".csv", ".tsv", ".txt", ".xlsx", ".ods", ".ros", ".rosz", ".json"}});
    }
  }

  // Returns one that is to be removed.
  std::optional<UnitId> DrawRows(const std::vector<UnitId>& units) {
    const Grid grid("Units",
                    {{"Name"},
                     {"Type", 112},
                     {"Points", 48},
                     {"Base", 164},
                     {"Bases", 42},
                     {"Marker", 50},
                     {"", 32}},
                    -ImGui::GetFrameHeightWithSpacing());
    if (!grid) return std::nullopt;
    const std::vector<std::string> types = UnitTypes(game_);
    std::optional<UnitId> gone;
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(units.size()));
    while (rows.Step()) {
      for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
        if (DrawRow(units[i], types)) gone = units[i];
      }
    }
    // The table's length is known only a frame after a row is added.
    if (frames_to_show_last_ == 1) ImGui::SetScrollY(ImGui::GetScrollMaxY());
    if (frames_to_show_last_ > 0) --frames_to_show_last_;
    return gone;
  }

  // Returns whether its × was pressed.
  bool DrawRow(UnitId id, const std::vector<std::string>& types) {
    const WithId row(id.index);
    Unit& unit = game_.units[id];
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
    NameField("##Unit's name", unit.name, [&] { return NamesOf(game_.units); });
    next_cell();
    auto type = static_cast<std::size_t>(std::ranges::find(types, unit.type) - types.begin());
    if (Choice("##Type", type, types)) unit.type = types[type];
    next_cell();
    NumberField("##Points", unit.points.value, 0, record::limit::kArmyPoints.value);
    next_cell();
    DrawBasePresets(id);
    next_cell();
    int count = static_cast<int>(unit.bases.size());
    if (NumberField("##Bases", count, 1, static_cast<int>(record::limit::kBases))) {
      typed_bases_ = {id, count};
      if (count > std::ssize(unit.bases)) SetBaseCount(game_, id, count);
    }
    // Bases go only when the field is left, or the 1 of a 12 would throw them away.
    if (ImGui::IsItemDeactivated() && typed_bases_ && typed_bases_->first == id) {
      SetBaseCount(game_, id, typed_bases_->second);
      typed_bases_.reset();
    }
    next_cell();
    std::vector<BaseMarker>& markers = unit.bases.front().markers;
    if (markers.empty()) {
      Text("none", colour::kMuted);
    } else {
      MarkerField("##Marker number", game_, markers.front().id);
    }
    next_cell();
    return RemoveButton();
  }

  void DrawBasePresets(UnitId id) {
    std::vector<Base>& bases = game_.units[id].bases;
    std::vector<std::string> sizes;
    for (const Base& preset : BasePresets()) sizes.push_back(DescribeBase(preset));
    const std::size_t presets = sizes.size();
    std::string own = DescribeBase(bases.front());
    if (std::ranges::any_of(bases, [&](const Base& base) { return DescribeBase(base) != own; })) {
      own = "Mixed";
    }
    auto size = static_cast<std::size_t>(std::ranges::find(sizes, own) - sizes.begin());
    if (size == presets) sizes.push_back(own);
    if (!Choice("##Base", size, sizes) || size == presets) return;
    for (Base& base : bases) ResizeBase(game_, base, BasePresets()[size]);
    chosen_ = id;
  }

  void Import(const std::filesystem::path& file, Owner owner) {
    importing_.Start([this, file, owner]() -> Then {
      return [this, owner, list = record::ImportArmyList(file, std::nullopt)](Window&) {
        constexpr std::size_t kMostShown = 3;
        if (std::ranges::count(OwnersOf(game_), owner) == 0) return;
        const std::vector<std::string> warnings = AddArmyList(game_, owner, list);
        import_notes_ = "Imported " + Counted(list.units.size(), "unit") + ".";
        for (std::size_t i = 0; i < std::min(warnings.size(), kMostShown); ++i) {
          import_notes_ += "\n" + warnings[i];
        }
        if (warnings.size() > kMostShown) {
          import_notes_ += "\nAnd " + Counted(warnings.size() - kMostShown, "more note") + ".";
        }
      };
    });
  }

  std::size_t army_ = 0, shown_base_ = 0;
  UnitId chosen_;
  int frames_to_show_last_ = 0;
  std::optional<std::pair<UnitId, int>> typed_bases_;
  FileChooser chooser_;
  Errand importing_;
  std::string import_notes_;
};

}  // namespace

std::unique_ptr<SetupStep> MakeArmiesStep(Bench& bench) {
  return std::make_unique<ArmiesStep>(bench);
}

}  // namespace umpire::overlay::setup
