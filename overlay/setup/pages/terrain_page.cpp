#include <algorithm>
#include <variant>

#include "overlay/frame/keys.h"
#include "overlay/setup/camera_feed.h"
#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/table_edits.h"

namespace umpire::overlay::setup {
namespace {

// `none` is the first option.
bool GoingChoice(std::string_view label, std::optional<Going>& going, const std::string& none) {
  std::size_t chosen = going ? static_cast<std::size_t>(*going) + 1 : 0;
  if (!Choice(label, chosen, {none, "Good", "Difficult", "Very difficult", "Impassable"})) {
    return false;
  }
  going = chosen > 0 ? std::optional(static_cast<Going>(chosen - 1)) : std::nullopt;
  return true;
}

void DrawGoing(const Game& game, Feature& feature) {
  std::optional<Going> others = feature.going ? std::optional(feature.going->others) : std::nullopt;
  if (GoingChoice("Going", others, "As the ground under it")) {
    if (!others) return feature.going.reset();
    if (!feature.going) feature.going.emplace();
    feature.going->others = *others;
  }
  if (!feature.going) return;
  std::map<std::string, Going>& by_type = feature.going->by_type;
  for (const std::string& type : UnitTypes(game)) {
    std::optional<Going> going;
    if (by_type.contains(type)) going = by_type[type];
    if (!going && std::ranges::count(game.units, type, &Unit::type) == 0) continue;
    if (!GoingChoice("For " + type, going, "The same")) continue;
    by_type.erase(type);
    if (going) by_type[type] = *going;
  }
}

class TerrainStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  void Leave() override { Keep(tool_.Stop()); }

  void Draw(Window& window) override {
    bench_.feed.Update(window, bench_.rig, bench_.draft);
    if (ChosenOutline() == nullptr) chosen_ = {};
    {
      const Panel form("Form", {FormWidth(), 0});
      tool_.IsTracing() ? DrawTracing() : DrawForm();
    }
    ImGui::SameLine();
    DrawMap();
  }

 private:
  // Nothing, a feature, or a neutral's sector.
  using Chosen = std::variant<std::monostate, FeatureId, NeutralId>;

  Feature* ChosenFeature() {
    const FeatureId* id = std::get_if<FeatureId>(&chosen_);
    return id != nullptr && id->index < game_.terrain.size() ? &game_.terrain[*id] : nullptr;
  }

  Outline* ChosenOutline() {
    if (Feature* feature = ChosenFeature()) return &feature->points;
    const NeutralId* id = std::get_if<NeutralId>(&chosen_);
    if (id == nullptr || id->index >= game_.neutrals.size()) return nullptr;
    return game_.neutrals[*id].road ? nullptr : &game_.neutrals[*id].sector;
  }

  // The feature that is being traced or is chosen.
  Feature* FeatureInHand() { return tool_.IsTracing() && fresh_ ? &*fresh_ : ChosenFeature(); }

  void DrawTracing() {
    Feature* feature = FeatureInHand();
    SectionHeading("Tracing " + (feature != nullptr ? feature->name : "a sector"));
    if (feature != nullptr && is_hill_) {
      LengthField("Height", feature->height, game_.display);
      Hint("Give its height first, then trace the edge of its flat top.");
    }
    Keep(tool_.DrawControls());
  }

  void DrawForm() {
    const float width =
        (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    SectionHeading("Trace a new");
    for (std::size_t i = 0; i < TerrainPresets().size(); ++i) {
      const Feature& preset = TerrainPresets()[i];
      if (i % 4 != 0) ImGui::SameLine();
      if (!Button(preset.name, {.width = width})) continue;
      fresh_ = preset;
      fresh_->name = NumberedName(preset.name, NamesOf(game_.terrain));
      chosen_ = {};
      is_hill_ = preset.height > 0_mm;
      tool_.Begin(preset.is_line);
    }
    if (!bench_.rig.camera.empty() && !bench_.feed.GetPicture().camera) {
      Hint("The picture shows here once the camera has found the anchors.");
    }
    ChosenOutline() != nullptr ? DrawChosen() : DrawList();
  }

  void DrawList() {
    SectionHeading("On the table");
    for (const FeatureId id : game_.terrain.Ids()) {
      if (ListRow(game_.terrain[id].name)) chosen_ = id;
    }
    for (const NeutralId id : game_.neutrals.Ids()) {
      const Neutral& neutral = game_.neutrals[id];
      if (!neutral.road && ListRow("The sector of " + neutral.name)) chosen_ = id;
    }
    if (game_.terrain.empty()) {
      Hint(
          "No terrain yet. Trace whatever stops a move or blocks sight, and every hill: a base on "
          "a hill that is not traced is measured wrongly.");
    }
  }

  void DrawChosen() {
    Feature* feature = ChosenFeature();
    if (feature != nullptr) {
      const WithId id(std::get<FeatureId>(chosen_).index);
      DrawFeatureFields(*feature);
    } else {
      SectionHeading("The sector of " + game_.neutrals[std::get<NeutralId>(chosen_)].name);
    }
    Hint(feature != nullptr && feature->is_line ? "To move it whole, press Done and then drag it."
                                                : "Drag its middle to move it whole.");
    Hint("Drag a corner to move that, or a side to add one. A right click removes a corner.");
    const bool done = Button("Done");
    ImGui::SameLine();
    if (Button("Trace again")) {
      fresh_.reset();
      is_hill_ = feature != nullptr && feature->height > 0_mm;
      tool_.Begin(feature != nullptr && feature->is_line);
    }
    if (feature != nullptr) ImGui::SameLine();
    const bool removed = feature != nullptr && (Button("Remove") || Pressed(Key::kDelete));
    if (removed) EraseAt(game_.terrain, std::get<FeatureId>(chosen_).index);
    if (done || removed) chosen_ = {};
  }

  void DrawFeatureFields(Feature& feature) {
    SectionHeading(feature.name);
    NameField("Name", feature.name, [&] { return NamesOf(game_.terrain); });
    DrawGoing(game_, feature);
    if (!feature.is_line) {
      LengthField("Height", feature.height, game_.display);
      Tooltip("Of the ground that bases stand on, not of trees or roofs.");
    }
    Checkbox("Blocks sight", feature.blocks_sight);
    ImGui::SameLine(0, Px(24));
    Checkbox("Is a barrier", feature.barrier);
  }

  void DrawMap() {
    const Feature* feature = FeatureInHand();
    std::optional<Millimetres> level;
    if (feature != nullptr && feature->height > 0_mm && !feature->is_line) level = feature->height;
    canvas_.Begin(game_.table.width, game_.table.depth);
    DrawTableMap(canvas_, game_, &bench_.feed.GetPicture(), level);
    Outline* outline = ChosenOutline();
    if (tool_.IsTracing()) {
      Keep(tool_.Trace(canvas_, game_.table));
    } else if (outline == nullptr || !tool_.Reshape(canvas_, game_.table, *outline,
                                                    feature != nullptr && feature->is_line)) {
      if (canvas_.Clicked()) chosen_ = UnderMouse();
      if (canvas_.Clicked() && ChosenOutline() != nullptr) {
        tool_.HoldWhole(canvas_, *ChosenOutline());
      }
    }
    canvas_.End();
  }

  [[nodiscard]] Chosen UnderMouse() const {
    Chosen found;
    for (const NeutralId id : game_.neutrals.Ids()) {
      if (Encloses(game_.neutrals[id].sector, *canvas_.Mouse())) found = id;
    }
    for (const FeatureId id : game_.terrain.Ids()) {
      const Feature& feature = game_.terrain[id];
      if (feature.is_line ? SideUnderMouse(canvas_, feature.points, true).has_value()
                          : Encloses(feature.points, *canvas_.Mouse())) {
        found = id;
      }
    }
    return found;
  }

  void Keep(const std::optional<Outline>& traced) {
    if (!traced) return;
    if (fresh_) {
      fresh_->name = UniqueName(fresh_->name, NamesOf(game_.terrain));
      chosen_ = game_.terrain.Add(*fresh_);
    }
    fresh_.reset();
    if (Outline* outline = ChosenOutline()) *outline = *traced;
  }

  Chosen chosen_;
  std::optional<Feature> fresh_;  // It joins the game once it is traced.
  bool is_hill_ = false;
  OutlineTool tool_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupStep> MakeTerrainStep(Bench& bench) {
  return std::make_unique<TerrainStep>(bench);
}

}  // namespace umpire::overlay::setup
