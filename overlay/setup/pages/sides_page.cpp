#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::overlay::setup {
namespace {

void DrawOwnerName(PageContext& context, std::string_view label, Owner owner) {
  std::string name = NameOf(context.game, owner);
  if (NameField(label, name, [&] { return session::OwnerNames(context.game); })) {
    context.Edit(edit::RenameOwner{owner, name});
  }
}

void DrawPlayerName(PageContext& context, std::string_view label, PlayerId id) {
  const IdVector<Player>& players = context.game.players;
  Player player = players[id];
  NameField(label, player.name, [&] { return session::NamesOf(players); });
  context.Replace(players, id, player);
}

void DrawPlayers(PageContext& context, const std::vector<PlayerId>& players) {
  const Game& game = context.game;
  const Grid grid("Players", {{"Player"}, {players.size() > 1 ? "Reports to" : ""}, {"", 32}});
  if (!grid) return;
  for (const PlayerId player : players) {
    const WithId row(player.index);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    DrawPlayerName(context, "##Player's name", player);
    if (players.size() == 1) continue;
    ImGui::TableNextColumn();
    std::optional<PlayerId> superior = game.players[player].reports_to;
    if (IdChoice("##Reports to", superior, game.players, session::PossibleSuperiors(game, player),
                 "Nobody")) {
      context.Edit(edit::SetSuperior{player, superior});
    }
    ImGui::TableNextColumn();
    if (RemoveButton()) context.Edit(edit::Remove<Player>{player});
  }
}

void DrawSide(PageContext& context, SideId side) {
  const Game& game = context.game;
  Emblem(game, side);
  Paragraph(game.sides[side].name, ColourOf(game, side), Font::kStrong);
  DrawOwnerName(context, "Side's name", side);
  Edge edge = game.sides[side].edge;
  if (EnumSegments("Its edge", edge, {"South", "East", "North", "West"})) {
    context.Edit(edit::SetEdge{side, edge});
  }
  DrawPlayers(context, session::PlayersOf(game, side));
  if (Button("Add a player")) context.Edit(edit::AddPlayer{side});
}

void DrawNeutral(PageContext& context, NeutralId neutral) {
  const Game& game = context.game;
  DrawOwnerName(context, "Neutral's name", neutral);
  std::optional<EntryId> road = game.neutrals[neutral].road;
  if (IdChoice("Comes from", road, game.entry_points, game.entry_points.Ids(),
               "A sector on the table")) {
    context.Edit(edit::SetRoad{neutral, road});
  }
  if (!road && Button("Give it a road instead")) context.Edit(edit::AddRoadFor{neutral});
  if (!road) ImGui::SameLine();
  const std::vector<PlayerId> players = session::PlayersOf(game, neutral);
  if (bool played = !players.empty(); Checkbox("It has a player", played)) {
    if (played) context.Edit(edit::AddPlayer{neutral});
    if (!played) context.Edit(edit::Remove<Player>{players.front()});
  }
  if (players.empty()) return;
  ImGui::SameLine();
  DrawPlayerName(context, "##Neutral's player", players.front());
}

void DrawNeutrals(PageContext& context) {
  const IdVector<Neutral>& neutrals = context.game.neutrals;
  if (std::size_t count = neutrals.size();
      SegmentedControl("Neutral powers", count, {"None", "One", "Two"})) {
    context.Edit(edit::SetNeutralCount{count});
  }
  if (neutrals.empty()) {
    return Hint(
        "Optional. Each neutral holds a sector of the table, or comes in by a road. A die "
        "decides when they enter and which side each joins. Fire on one before then has a "
        "price.");
  }
  if (!ImGui::BeginTable("Powers", 2)) return;
  for (const NeutralId neutral : neutrals.Ids()) {
    const WithId id(neutral.index);
    ImGui::TableNextColumn();
    DrawNeutral(context, neutral);
  }
  ImGui::EndTable();
}

class SidesPage : public SetupPage {
 public:
  void Draw(PageContext& context) override {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float width = (room.x - ImGui::GetStyle().ItemSpacing.x) / 2;
    for (const SideId side : context.game.sides.Ids()) {
      const WithId id(side.index);
      if (side.index > 0) ImGui::SameLine();
      const Panel panel("Side", {width, context.game.rules.set ? room.y : room.y - Px(220)});
      DrawSide(context, side);
    }
    if (context.game.rules.set) return;
    const Panel panel("Neutrals");
    DrawNeutrals(context);
  }
};

}  // namespace

std::unique_ptr<SetupPage> MakeSidesPage() { return std::make_unique<SidesPage>(); }

}  // namespace umpire::overlay::setup
