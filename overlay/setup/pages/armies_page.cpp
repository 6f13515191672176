#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/pages/unit_details.h"
#include "overlay/toolkit/file_chooser.h"
#include "overlay/toolkit/keys.h"
#include "record/limits.h"
#include "rules/vocabulary/words.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/game_saving.h"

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
      DrawTypedUnit(context, owner);
      DrawUnlistedMarkers(context, owner);
      DrawRows(context, units);
      DrawButtons(context, owner);
    }
    ImGui::SameLine();
    {
      const Panel panel("Details");
      if (!units.empty()) DrawUnitDetails(context, detailed, shown_base_);
    }
    if (const auto file = chooser_.Draw()) context.Ask(request::ImportArmy{*file, owner});
    if (const auto file = saver_.Draw()) context.Ask(request::SaveArmy{*file, owner});
  }

  void Drop(PageContext& context, const std::filesystem::path& file) override {
    const std::vector<Owner> owners = session::OwnersOf(context.game);
    if (army_ < owners.size()) context.Ask(request::ImportArmy{file, owners[army_]});
  }

 private:
  // The field keeps the keyboard, so that a whole army is typed with no click.
  void DrawTypedUnit(PageContext& context, Owner owner) {
    if (std::exchange(focus_typing_, false)) ImGui::SetKeyboardFocusHere();
    TextField("##Type a unit", typed_unit_,
              "Type a unit, and Enter: Hussars, cavalry, 4 pts, 80x40, 2 bases");
    if (!ImGui::IsItemDeactivated() || !Pressed(Key::kEnter) || typed_unit_.empty()) return;
    context.Ask(request::DismissBanners{});
    context.Edit(edit::AddTypedUnit{owner, std::exchange(typed_unit_, {})});
    focus_typing_ = true;
    frames_to_show_last_ = 2;
  }

  // It is always one line high, or the rows would move under the mouse as the camera reports.
  static void DrawUnlistedMarkers(PageContext& context, Owner owner) {
    constexpr std::size_t kMostOffered = 6;
    const auto& attempt = context.view.feed.attempt;
    ImGui::AlignTextToFramePadding();
    if (!attempt || !attempt->survey || attempt->unlisted.empty())
      return Text("Or put a unit's marker under the camera, to add it.", colour::kMuted);
    std::set<MarkerId> in_view;
    for (const vision::Sighting& seen : attempt->survey->sightings) in_view.insert(seen.marker);
    for (const vision::Sighting& seen : attempt->unlisted) in_view.insert(seen.marker);
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    Text("Under the camera:", colour::kAccent);
    const auto offer = [&](const std::string& label, std::span<const vision::Sighting> markers) {
      ImGui::SameLine();
      if (!Button(label, {.tooltip = "As a unit of " + NameOf(context.game, owner)})) return;
      for (const auto& seen : markers) context.Edit(edit::AddSeenUnit{owner, seen.marker, in_view});
    };
    const std::span unlisted(attempt->unlisted);
    const float room_for_two = 2 * (ButtonWidth("Add all 000") + ImGui::GetStyle().ItemSpacing.x);
    for (const auto& seen : unlisted.first(std::min(unlisted.size(), kMostOffered))) {
      if (&seen != unlisted.data() && ImGui::GetItemRectMax().x + room_for_two > right) break;
      offer(fmt::format("Add {}", seen.marker.value), {&seen, 1});
    }
    if (unlisted.size() > 1) offer(fmt::format("Add all {}", unlisted.size()), unlisted);
  }

  void DrawArmyBar(const Game& game, const std::vector<UnitId>& units) {
    focus_typing_ |= SegmentedControl("##Army", army_, session::OwnerNames(game));
    Points points;
    for (const UnitId unit : units) points += game.units[unit].points;
    const std::string total =
        CountInWords(units.size(), "unit") + ", " +
        CountInWords(static_cast<std::size_t>(std::round(points.value)), "point");
    SameLineIfRoom(SizeOf(total).x);
    Text(total, colour::kMuted);
  }

  void DrawButtons(PageContext& context, Owner owner) {
    if (Button("Add a unit", {.tooltip = "It is like the last one, with a marker of its own."})) {
      context.Edit(edit::AddUnit{owner});
      chosen_ = {context.game.units.size()};
      frames_to_show_last_ = 2;
    }
    ImGui::SameLine();
    if (Button(
            "Bring an army…",
            {.disabled_because = context.view.working ? "Wait a moment." : "",
             .tooltip = "An army file, a spreadsheet, or a BattleScribe or New Recruit roster."})) {
      chooser_.Open({"Bring an army",
                     {".army", ".csv", ".tsv", ".txt", ".xlsx", ".ods", ".ros", ".rosz", ".json"},
                     context.view.folder});
    }
    ImGui::SameLine();
    if (Button("Save this army…", {.tooltip = "With its markers, to bring to any other game."})) {
      saver_.Open({.title = "Save the army",
                   .extensions = {".army"},
                   .folder = context.view.folder,
                   .save_as = session::FileStem(NameOf(context.game, owner)) + ".army"});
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
  std::string typed_unit_;
  bool focus_typing_ = true;
  FileChooser chooser_, saver_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeArmiesPage() { return std::make_unique<ArmiesPage>(); }

}  // namespace umpire::overlay::setup
