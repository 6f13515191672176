#include <fmt/core.h>

#include <variant>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "overlay/toolkit/keys.h"
#include "rules/game/queries/threats.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/rule_set_edits.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/edit/table_edits.h"

namespace umpire::overlay::setup {
namespace {

std::optional<TablePoint> WhereCardIsSeen(const session::SetupView& view, EntryId id) {
  if (!view.feed.attempt || !view.feed.attempt->survey) return std::nullopt;
  for (const vision::LocatedEntry& seen : view.feed.attempt->survey->entry_points) {
    if (seen.card && seen.card->seen.marker == view.game->entry_points[id].marker) return seen.at;
  }
  return std::nullopt;
}

void SetSeat(PageContext& context, PlayerId id, TablePoint seat) {
  Player player = context.game.players[id];
  player.seat = seat;
  context.Replace(context.game.players, id, player);
}

void DrawSeatFields(PageContext& context) {
  const Game& game = context.game;
  SectionHeading("Seats");
  Hint("A seat is where the baton is put down for a player. Drag each to suit.");
  for (const PlayerId id : game.players.Ids()) {
    const Player& player = game.players[id];
    if (!player.seat && Button("Give " + player.name + " a seat")) {
      SetSeat(context, id, session::FreeSeat(game, player.owner));
    }
  }
}

void DrawEntryFields(PageContext& context, EntryId id) {
  const WithId of_entry(id.index);
  const Game& game = context.game;
  EntryPoint entry = game.entry_points[id];
  const std::optional<TablePoint> card = WhereCardIsSeen(context.view, id);
  NameField("Name", entry.name, [&] { return session::NamesOf(game.entry_points); });
  IdChoice("Open to", entry.side, game.sides, game.sides.Ids(), "Both sides");
  if (bool used = entry.marker.has_value(); Checkbox("Found by a printed card", used)) {
    context.Edit(edit::UseEntryCard{id, used, card});
  }
  if (entry.marker) {
    ImGui::SameLine();
    MarkerField("##Card's marker", game, *entry.marker);
    if (!card)
      Hint(fmt::format("Lay the kit's card “Entry {}” at the table's edge.", entry.marker->value));
  }
  context.Replace(game.entry_points, id, entry);
}

void DrawZonesAndObjectives(PageContext& context) {
  const Game& game = context.game;
  SectionHeading("Deployment zones");
  std::optional<Millimetres> depth = session::DepthOfEdgeZones(game);
  if (!depth) Hint("This game's file gives zones of its own.");
  if (depth && LengthField("Depth", *depth, game.display))
    context.Set<&Game::zones>(
        session::EdgeZones(game, std::min({*depth, game.table.width, game.table.depth})));
  if (!game.rules.set->objectives) return;
  SectionHeading("Objectives");
  Hint("Drag each to its place.");
  if (Button("Add an objective")) context.Edit(edit::AddObjective{});
  if (game.objectives.empty()) return;
  ImGui::SameLine();
  if (Button("Remove the last"))
    context.Set<&Game::objectives>(
        IdVector<Objective>(game.objectives.begin(), game.objectives.end() - 1));
}

class PlacesPage : public SetupPage {
 public:
  void Finish(PageContext& context) override { AddParking(context, tool_.Stop()); }

  void Draw(PageContext& context) override {
    const Game& game = context.game;
    if (entry_ && entry_->index >= game.entry_points.size()) entry_.reset();
    if (!entry_ && !game.entry_points.empty()) entry_ = EntryId{0};
    if (parking_ >= game.table.parking.size()) parking_.reset();
    DrawForm(context);
    ImGui::SameLine();
    BeginTableMap(canvas_, game, &context.view.feed.OfTable());
    if (tool_.IsTracing()) {
      AddParking(context, tool_.Trace(canvas_, game.table));
    } else {
      DrawEntryHandles(context.view);
      FollowMouse(context);
    }
    canvas_.End();
  }

 private:
  void DrawForm(PageContext& context) {
    const Panel form("Form", {FormWidth(), 0});
    if (tool_.IsTracing()) {
      SectionHeading("Tracing parking");
      return AddParking(context, tool_.DrawControls());
    }
    DrawSeatFields(context);
    context.game.rules.set ? DrawZonesAndObjectives(context) : DrawEntries(context);
    DrawParking(context);
  }

  void DrawEntries(PageContext& context) {
    const IdVector<EntryPoint>& entries = context.game.entry_points;
    SectionHeading("Entry points");
    Hint("Reserves march on at these. Drag each along the edge.");
    if (entry_) {
      IdChoice("##Entry point", entry_, entries, entries.Ids());
      DrawEntryFields(context, *entry_);
    }
    if (std::ranges::count(entries, std::optional<MarkerId>(), &EntryPoint::marker) > 1 &&
        Button("Find them all by printed cards", {.width = -1})) {
      for (const EntryId id : entries.Ids()) {
        if (!entries[id].marker) context.Edit(edit::UseEntryCard{id, true});
      }
    }
    const std::optional<EntryId> shown = entry_;
    if (Button("Add an entry point")) {
      context.Edit(edit::AddEntryPoint{});
      entry_ = EntryId{entries.size()};
    }
    if (!shown) return;
    ImGui::SameLine();
    if (Button("Remove this one",
               {.disabled_because = session::WhyNotRemovable(context.game, *shown)})) {
      context.Edit(edit::Remove<EntryPoint>{*shown});
      entry_.reset();
    }
  }

  void DrawParking(PageContext& context) {
    SectionHeading("Parking");
    Hint("Ground that counts as off the table, for reserves and casualties.");
    if (Button("Trace parking")) tool_.Begin(false);
    if (!parking_) return;
    ImGui::SameLine();
    if (Button("Remove the parking") || Pressed(Key::kDelete)) {
      edit::SetParking fewer{context.game.table.parking};
      session::EraseAt(fewer.outlines, *parking_);
      context.Edit(fewer);
      parking_.reset();
    }
  }

  void AddParking(PageContext& context, const std::optional<Outline>& traced) {
    if (!traced) return;
    edit::SetParking more{context.game.table.parking};
    parking_ = more.outlines.size();
    more.outlines.push_back(*traced);
    context.Edit(more);
  }

  void DrawEntryHandles(const session::SetupView& view) const {
    for (const Objective& objective : view.game->objectives) {
      if (objective.at) DrawHandle(canvas_, *objective.at);
    }
    for (const EntryId id : view.game->entry_points.Ids()) {
      const EntryPoint& entry = view.game->entry_points[id];
      const std::optional<TablePoint> at = entry.at ? entry.at : WhereCardIsSeen(view, id);
      if (!at) continue;
      if (id == entry_) {
        canvas_.Stroke(ToPoints(DeploymentZone(*view.game, *at, false).ground.Corners()),
                       {Faded(colour::kAccent, 0.7F), 1, true});
      }
      if (entry.at) DrawHandle(canvas_, *at);
      if (!entry.at) canvas_.Label(*at, "Card: " + entry.name);
    }
  }

  void FollowMouse(PageContext& context) {
    const Game& game = context.game;
    if (!canvas_.Held()) held_ = {};
    std::vector<Outline> parking = game.table.parking;
    const bool reshaping = parking_ && *parking_ < parking.size() &&
                           tool_.Reshape(canvas_, game.table, parking[*parking_], false);
    if (parking != game.table.parking) context.Edit(edit::SetParking{parking});
    if (canvas_.Clicked() && !reshaping) TakeHold(game);
    if (!canvas_.Mouse() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, Px(2))) return;
    if (const auto* player = std::get_if<PlayerId>(&held_)) {
      SetSeat(context, *player, session::SnapToTable(game.table, *canvas_.Mouse()));
    } else if (const auto* objective = std::get_if<ObjectiveId>(&held_)) {
      IdVector<Objective> objectives = game.objectives;
      objectives[*objective].at = session::SnapToTable(game.table, *canvas_.Mouse());
      context.Set<&Game::objectives>(objectives);
    } else if (const auto* id = std::get_if<EntryId>(&held_)) {
      EntryPoint entry = game.entry_points[*id];
      entry.at = session::SnapToEdge(game.table, *canvas_.Mouse());
      context.Replace(game.entry_points, *id, entry);
    }
  }

  void TakeHold(const Game& game) {
    parking_.reset();
    for (const PlayerId id : game.players.Ids()) {
      const std::optional<TablePoint> seat = game.players[id].seat;
      if (seat && IsUnderMouse(canvas_, *seat)) return void(held_ = id);
    }
    for (const EntryId id : game.entry_points.Ids()) {
      const std::optional<TablePoint> at = game.entry_points[id].at;
      if (at && IsUnderMouse(canvas_, *at)) return void(held_ = *(entry_ = id));
    }
    for (const ObjectiveId id : game.objectives.Ids()) {
      const std::optional<TablePoint> at = game.objectives[id].at;
      if (at && IsUnderMouse(canvas_, *at)) return void(held_ = id);
    }
    for (std::size_t i = 0; i < game.table.parking.size(); ++i) {
      if (Encloses(game.table.parking[i], *canvas_.Mouse())) parking_ = i;
    }
    if (parking_) tool_.HoldWhole(canvas_, game.table.parking[*parking_]);
  }

  std::optional<EntryId> entry_;
  std::optional<std::size_t> parking_;
  std::variant<std::monostate, PlayerId, EntryId, ObjectiveId> held_;
  OutlineTool tool_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupPage> MakePlacesPage() { return std::make_unique<PlacesPage>(); }

}  // namespace umpire::overlay::setup
