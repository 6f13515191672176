#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::overlay::setup {
namespace {

class SidesStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  void Draw(Window& /*window*/) override {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float width = (room.x - ImGui::GetStyle().ItemSpacing.x) / 2;
    for (const SideId side : game_.sides.Ids()) {
      const WithId id(side.index);
      if (side.index > 0) ImGui::SameLine();
      const Panel panel("Side", {width, room.y - Px(220)});
      DrawSide(side);
    }
    const Panel panel("Neutrals");
    DrawNeutrals();
  }

 private:
  void DrawName(std::string_view label, Owner owner) {
    std::string name = NameOf(game_, owner);
    if (NameField(label, name, [&] { return OwnerNames(game_); })) RenameOwner(game_, owner, name);
  }

  void DrawPlayerName(std::string_view label, PlayerId player) {
    NameField(label, game_.players[player].name, [&] { return NamesOf(game_.players); });
  }

  void DrawSide(SideId side) {
    Emblem(game_, side);
    Paragraph(game_.sides[side].name, ColourOf(game_, side), Font::kStrong);
    DrawName("Side's name", side);
    Edge edge = game_.sides[side].edge;
    if (EnumSegments("Its edge", edge, {"South", "East", "North", "West"})) {
      SetEdge(game_, side, edge);
    }
    if (const std::optional<PlayerId> gone = DrawPlayers(PlayersOf(game_, side))) {
      RemovePlayer(game_, *gone);
    }
    if (Button("Add a player")) AddPlayer(game_, side);
  }

  // Returns one that is to be removed.
  std::optional<PlayerId> DrawPlayers(const std::vector<PlayerId>& players) {
    const Grid grid("Players", {{"Player"}, {players.size() > 1 ? "Reports to" : ""}, {"", 32}});
    if (!grid) return std::nullopt;
    std::optional<PlayerId> gone;
    for (const PlayerId player : players) {
      const WithId row(player.index);
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      DrawPlayerName("##Player's name", player);
      if (players.size() == 1) continue;
      ImGui::TableNextColumn();
      std::optional<PlayerId> superior = game_.players[player].reports_to;
      if (IdChoice("##Reports to", superior, game_.players, PossibleSuperiors(game_, player),
                   "Nobody")) {
        SetSuperior(game_, player, superior);
      }
      ImGui::TableNextColumn();
      if (RemoveButton()) gone = player;
    }
    return gone;
  }

  void DrawNeutrals() {
    bool has_neutrals = !game_.neutrals.empty();
    if (Checkbox("Two neutral powers, who join in later", has_neutrals)) {
      has_neutrals ? AddNeutrals(game_) : RemoveNeutrals(game_);
    }
    if (!has_neutrals) {
      return Hint(
          "Optional. Each neutral holds a sector of the table, or comes in by a road. A die "
          "decides when they enter and which side each joins. Fire on one before then has a "
          "price.");
    }
    if (!ImGui::BeginTable("Powers", 2)) return;
    for (const NeutralId neutral : game_.neutrals.Ids()) {
      const WithId id(neutral.index);
      ImGui::TableNextColumn();
      DrawNeutral(neutral);
    }
    ImGui::EndTable();
  }

  void DrawNeutral(NeutralId neutral) {
    DrawName("Neutral's name", neutral);
    std::optional<EntryId> road = game_.neutrals[neutral].road;
    if (IdChoice("Comes from", road, game_.entry_points, game_.entry_points.Ids(),
                 "A sector on the table")) {
      SetRoad(game_, neutral, road);
    }
    const std::vector<PlayerId> players = PlayersOf(game_, neutral);
    bool played = !players.empty();
    if (Checkbox("It has a player", played)) {
      if (played) AddPlayer(game_, neutral);
      if (!played) RemovePlayer(game_, players.front());
    } else if (played) {
      ImGui::SameLine();
      DrawPlayerName("##Neutral's player", players.front());
    }
  }
};

}  // namespace

std::unique_ptr<SetupStep> MakeSidesStep(Bench& bench) {
  return std::make_unique<SidesStep>(bench);
}

}  // namespace umpire::overlay::setup
