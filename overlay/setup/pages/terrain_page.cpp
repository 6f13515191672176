#include <algorithm>
#include <map>
#include <variant>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "overlay/toolkit/keys.h"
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
    if (!others) feature.kind.reset();
    if (!others) return feature.going.reset();
    if (!feature.going) feature.going.emplace();
    feature.going->others = *others;
  }
  if (!feature.going) return;
  std::map<std::string, Going>& by_type = feature.going->by_type;
  for (const std::string& type : session::UnitTypes(game)) {
    std::optional<Going> going;
    if (by_type.contains(type)) going = by_type[type];
    if (!going && std::ranges::count(game.units, type, &Unit::type) == 0) continue;
    if (!GoingChoice("For " + type, going, "The same")) continue;
    by_type.erase(type);
    if (going) by_type[type] = *going;
  }
}

void DrawFeatureFields(const Game& game, Feature& feature) {
  SectionHeading(feature.name);
  NameField("Name", feature.name, [&] { return session::NamesOf(game.terrain); });
  DrawGoing(game, feature);
  if (!feature.is_line) {
    LengthField("Height", feature.height, game.display);
    Tooltip("Of the ground that bases stand on, not of trees or roofs.");
  }
  Checkbox("Blocks sight", feature.blocks_sight);
  ImGui::SameLine(0, Px(24));
  Checkbox("Is a barrier", feature.barrier);
}

// Nothing, a feature, or a neutral's sector.
using TerrainSelection = std::variant<std::monostate, FeatureId, NeutralId>;

// A copy of what is selected, if it is there. A sector is given as a feature with only an outline.
std::optional<Feature> CopyOfSelected(const Game& game, TerrainSelection selection) {
  if (const auto* id = std::get_if<FeatureId>(&selection); id && id->index < game.terrain.size()) {
    return game.terrain[*id];
  }
  const auto* id = std::get_if<NeutralId>(&selection);
  if (id == nullptr || id->index >= game.neutrals.size() || game.neutrals[*id].road) return {};
  return Feature{"The sector of " + game.neutrals[*id].name, game.neutrals[*id].sector};
}

void ReplaceSelected(PageContext& context, TerrainSelection selection, const Feature& changed) {
  if (const auto* id = std::get_if<FeatureId>(&selection)) {
    return context.Replace(context.game.terrain, *id, changed);
  }
  Neutral neutral = context.game.neutrals[std::get<NeutralId>(selection)];
  neutral.sector = changed.points;
  context.Replace(context.game.neutrals, std::get<NeutralId>(selection), neutral);
}

TerrainSelection TerrainUnderMouse(const TableCanvas& canvas, const Game& game) {
  TerrainSelection found;
  for (const NeutralId id : game.neutrals.Ids()) {
    if (Encloses(game.neutrals[id].sector, *canvas.Mouse())) found = id;
  }
  for (const FeatureId id : game.terrain.Ids()) {
    const Feature& feature = game.terrain[id];
    if (feature.is_line ? SideUnderMouse(canvas, feature.points, true).has_value()
                        : Encloses(feature.points, *canvas.Mouse())) {
      found = id;
    }
  }
  return found;
}

class TerrainPage : public SetupPage {
 public:
  void Finish(PageContext& context) override { KeepTraced(context, tool_.Stop()); }

  void Draw(PageContext& context) override {
    {
      const Panel form("Form", {FormWidth(), 0});
      tool_.IsTracing() ? DrawTracing(context) : DrawForm(context);
    }
    ImGui::SameLine();
    DrawMap(context);
  }

 private:
  void DrawTracing(PageContext& context) {
    SectionHeading("Tracing: " + traced_.name);
    if (traces_hill_) {
      LengthField("Height", traced_.height, context.game.display);
      Hint("Give its height first, then trace the edge of its flat top.");
    }
    if (traces_middle_ && LengthField("Width", width_, context.game.display, 5_mm))
      tool_.SetWidth(width_);
    KeepTraced(context, tool_.DrawControls());
  }

  void StartTracing(const Feature& feature) {
    traced_ = feature;
    traces_hill_ = feature.height > 0_mm;
    traces_middle_ = !feature.is_line &&
                     (feature.kind == TerrainKind::kRiver || feature.kind == TerrainKind::kRoad);
    tool_.Begin(feature.is_line, traces_middle_ ? std::optional(width_) : std::nullopt);
  }

  // It takes the place of what is selected, or else is added.
  void KeepTraced(PageContext& context, const std::optional<Outline>& outline) {
    if (!outline) return;
    traced_.points = *outline;
    if (CopyOfSelected(context.game, selection_))
      return ReplaceSelected(context, selection_, traced_);
    context.Edit(edit::AddFeature{traced_});
    selection_ = FeatureId{context.game.terrain.size()};
  }

  void DrawForm(PageContext& context) {
    const float width =
        (ImGui::GetContentRegionAvail().x - 4 * ImGui::GetStyle().ItemSpacing.x) / 5;
    SectionHeading("Trace a new");
    for (std::size_t i = 0; i < kTerrainKinds; ++i) {
      const auto kind = static_cast<TerrainKind>(i);
      if (i % 5 != 0) ImGui::SameLine();
      if (!Button(FeatureOfKind(kind).name, {.width = width})) continue;
      const Feature preset = session::NewFeature(context.game, kind);
      selection_ = {};
      StartTracing(preset);
    }
    if (!context.view.camera.address.empty() && !context.view.feed.picture.camera) {
      Hint("The picture shows here once the camera has found the anchors.");
    }
    const std::optional<Feature> selected = CopyOfSelected(context.game, selection_);
    if (!selected) selection_ = {};
    selected ? DrawSelected(context, *selected) : DrawList(context.game);
  }

  void DrawList(const Game& game) {
    SectionHeading("On the table");
    for (const FeatureId id : game.terrain.Ids()) {
      if (ListRow(game.terrain[id].name)) selection_ = id;
    }
    for (const NeutralId id : game.neutrals.Ids()) {
      const std::optional<Feature> sector = CopyOfSelected(game, id);
      if (sector && ListRow(sector->name)) selection_ = id;
    }
    if (game.terrain.empty()) {
      Hint(
          "No terrain yet. Trace whatever stops a move or blocks sight. A slope is measured "
          "without tracing, but trace any hill with a flat top and steep sides.");
    }
  }

  void DrawSelected(PageContext& context, Feature feature) {
    const FeatureId* id = std::get_if<FeatureId>(&selection_);
    if (id != nullptr) {
      const WithId of_feature(id->index);
      DrawFeatureFields(context.game, feature);
      context.Replace(context.game.terrain, *id, feature);
    } else {
      SectionHeading(feature.name);
    }
    Hint(std::string(feature.is_line ? "To move it whole, press Done and then drag it."
                                     : "Drag its middle to move it whole.") +
         " Drag a corner to move that, or a side to add one. A right click removes a corner.");
    const bool done = Button("Done");
    ImGui::SameLine();
    if (Button("Trace again")) StartTracing(feature);
    if (id != nullptr) ImGui::SameLine();
    const bool removed = id != nullptr && (Button("Remove") || Pressed(Key::kDelete));
    if (removed) context.Edit(edit::Remove<Feature>{*id});
    if (done || removed) selection_ = {};
  }

  void DrawMap(PageContext& context) {
    const Game& game = context.game;
    std::optional<Feature> feature = tool_.IsTracing() ? traced_ : CopyOfSelected(game, selection_);
    std::optional<Millimetres> level;
    if (feature && feature->height > 0_mm && !feature->is_line) level = feature->height;
    BeginTableMap(canvas_, game, &context.view.feed.OfTable(), level);
    if (tool_.IsTracing()) {
      KeepTraced(context, tool_.Trace(canvas_, game.table));
    } else {
      const bool holds_corner =
          feature && tool_.Reshape(canvas_, game.table, feature->points, feature->is_line);
      if (feature) ReplaceSelected(context, selection_, *feature);
      if (canvas_.Clicked() && !holds_corner) {
        selection_ = TerrainUnderMouse(canvas_, game);
        if (const auto held = CopyOfSelected(game, selection_))
          tool_.HoldWhole(canvas_, held->points);
      }
    }
    canvas_.End();
  }

  TerrainSelection selection_;
  Feature traced_;  // It joins the game once its outline is finished.
  bool traces_hill_ = false, traces_middle_ = false;
  Millimetres width_ = kInch * 2;  // Of a river or a road.
  OutlineTool tool_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeTerrainPage() { return std::make_unique<TerrainPage>(); }

}  // namespace umpire::overlay::setup
