#include <algorithm>
#include <variant>

#include "overlay/frame/keys.h"
#include "overlay/setup/camera_feed.h"
#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "rules/game/queries/threats.h"
#include "rules/table/measure.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/edit/table_edits.h"

namespace umpire::overlay::setup {
namespace {

class PlacesStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  void Leave() override { KeepParking(tool_.Stop()); }

  void Draw(Window& window) override {
    bench_.feed.Update(window, bench_.rig, bench_.draft);
    if (entry_ && entry_->index >= game_.entry_points.size()) entry_.reset();
    if (parking_ >= game_.table.parking.size()) parking_.reset();
    DrawForm();
    ImGui::SameLine();
    canvas_.Begin(game_.table.width, game_.table.depth);
    DrawTableMap(canvas_, game_, &bench_.feed.GetPicture());
    tool_.IsTracing() ? KeepParking(tool_.Trace(canvas_, game_.table)) : FollowMouse();
    canvas_.End();
  }

 private:
  void DrawForm() {
    const Panel form("Form", {FormWidth(), 0});
    if (tool_.IsTracing()) {
      SectionHeading("Tracing parking");
      return KeepParking(tool_.DrawControls());
    }
    DrawSeats();
    DrawEntries();
    DrawParking();
  }

  void DrawSeats() {
    SectionHeading("Seats");
    Hint("A seat is where the baton is put down for a player. Drag each to suit.");
    for (Player& player : game_.players) {
      if (!player.seat && Button("Give " + player.name + " a seat")) {
        player.seat = FreeSeat(game_, player.owner);
      }
    }
  }

  void DrawEntries() {
    SectionHeading("Entry points");
    std::vector<EntryId> entries = game_.entry_points.Ids();
    if (!entry_ && !entries.empty()) entry_ = entries.front();
    Hint("Reserves march on at these. Drag each along the edge.");
    if (entry_) {
      IdChoice("##Entry point", entry_, game_.entry_points, entries);
      DrawEntry(*entry_);
    }
    if (Button("Add an entry point")) entry_ = AddEntryPoint(game_);
    if (!entry_) return;
    ImGui::SameLine();
    if (Button("Remove this one", {.disabled_because = WhyNotRemovable(game_, *entry_)})) {
      RemoveEntryPoint(game_, *entry_);
      entry_.reset();
    }
  }

  void DrawEntry(EntryId id) {
    const WithId of_entry(id.index);
    EntryPoint& entry = game_.entry_points[id];
    NameField("Name", entry.name, [&] { return NamesOf(game_.entry_points); });
    IdChoice("Open to", entry.side, game_.sides, game_.sides.Ids(), "Both sides");
    bool by_card = entry.marker.has_value();
    if (Checkbox("Found by a printed card", by_card)) SetCard(id, by_card);
    if (!entry.marker) return;
    ImGui::SameLine();
    MarkerField("##Card's marker", game_, *entry.marker);
    if (!PlaceOfCard(id)) Hint("Lay its card, from the kit, at the table's edge.");
  }

  void SetCard(EntryId id, bool by_card) {
    EntryPoint& entry = game_.entry_points[id];
    const Edge edge = entry.side ? game_.sides[*entry.side].edge : Edge::kWest;
    const TablePoint at = PlaceOfCard(id).value_or(PointAt(game_.table, {edge, 0.5}));
    entry.marker = by_card ? FindFreeMarker(game_, kFirstCardMarker) : std::nullopt;
    if (entry.marker) {
      entry.at.reset();
    } else if (!entry.at) {
      entry.at = SnapToEdge(game_.table, at);
    }
  }

  [[nodiscard]] std::optional<TablePoint> PlaceOfCard(EntryId id) const {
    const std::optional<TableLook>& look = bench_.feed.Look();
    if (!look || !look->survey) return std::nullopt;
    for (const vision::LocatedEntry& seen : look->survey->entry_points) {
      if (seen.card && seen.card->seen.marker == game_.entry_points[id].marker) return seen.at;
    }
    return std::nullopt;
  }

  void DrawParking() {
    SectionHeading("Parking");
    Hint("Ground that counts as off the table, for reserves and casualties.");
    if (Button("Trace parking")) tool_.Begin(false);
    if (!parking_) return;
    ImGui::SameLine();
    if (Button("Remove the parking") || Pressed(Key::kDelete)) {
      EraseAt(game_.table.parking, *parking_);
      parking_.reset();
    }
  }

  void KeepParking(const std::optional<Outline>& traced) {
    if (!traced) return;
    parking_ = game_.table.parking.size();
    game_.table.parking.push_back(*traced);
  }

  void DrawEntryHandles() const {
    for (const EntryId id : game_.entry_points.Ids()) {
      const EntryPoint& entry = game_.entry_points[id];
      const std::optional<TablePoint> at = entry.at ? entry.at : PlaceOfCard(id);
      if (!at) continue;
      if (id == entry_) {
        canvas_.Stroke(ToPoints(DeploymentZone(game_, *at, false).ground.Corners()),
                       {Faded(colour::kAccent, 0.7F), 1, true});
      }
      if (entry.at) DrawHandle(canvas_, *at);
      if (!entry.at) canvas_.Label(*at, "Card: " + entry.name);
    }
  }

  void FollowMouse() {
    DrawEntryHandles();
    if (!canvas_.Held()) held_ = {};
    const bool reshaping =
        parking_ && tool_.Reshape(canvas_, game_.table, game_.table.parking[*parking_], false);
    if (canvas_.Clicked() && !reshaping) TakeHold();
    if (!canvas_.Mouse() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, Px(2))) return;
    if (const auto* player = std::get_if<PlayerId>(&held_)) {
      game_.players[*player].seat = SnapToTable(game_.table, *canvas_.Mouse());
    } else if (const auto* entry = std::get_if<EntryId>(&held_)) {
      game_.entry_points[*entry].at = SnapToEdge(game_.table, *canvas_.Mouse());
    }
  }

  void TakeHold() {
    parking_.reset();
    for (const PlayerId id : game_.players.Ids()) {
      const std::optional<TablePoint> seat = game_.players[id].seat;
      if (seat && IsUnderMouse(canvas_, *seat)) return void(held_ = id);
    }
    for (const EntryId id : game_.entry_points.Ids()) {
      const std::optional<TablePoint> at = game_.entry_points[id].at;
      if (at && IsUnderMouse(canvas_, *at)) return void(held_ = *(entry_ = id));
    }
    for (std::size_t i = 0; i < game_.table.parking.size(); ++i) {
      if (Encloses(game_.table.parking[i], *canvas_.Mouse())) parking_ = i;
    }
    if (parking_) tool_.HoldWhole(canvas_, game_.table.parking[*parking_]);
  }

  std::optional<EntryId> entry_;
  std::optional<std::size_t> parking_;
  std::variant<std::monostate, PlayerId, EntryId> held_;
  OutlineTool tool_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupStep> MakePlacesStep(Bench& bench) {
  return std::make_unique<PlacesStep>(bench);
}

}  // namespace umpire::overlay::setup
