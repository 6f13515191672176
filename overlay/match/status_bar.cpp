#include "overlay/match/status_bar.h"

#include <fmt/core.h>

#include <array>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/widgets.h"
#include "session/view/captions.h"

namespace umpire::overlay {
namespace {

struct StatusCell {
  std::string caption, value;
  Colour ink = colour::kText;
  std::optional<Owner> emblem;
};

StatusCell FoulsCell(const MatchContext& context) {
  const std::size_t count = context.OpenFouls().size();
  if (count == 0) return {"Open fouls", "None", colour::kMuted};
  return {"Open fouls", std::to_string(count), colour::kIllegal};
}

StatusCell BatonCell(const MatchContext& context) {
  const Game& game = context.game;
  if (!context.state.baton) {
    return {"Baton", game.rules.sequence == Sequence::kFree ? "Free play" : "Nobody",
            colour::kMuted};
  }
  const Player& holder = game.players[*context.state.baton];
  const std::optional<SideId> side = context.now.SideToMove();
  const Owner owner = side ? Owner(*side) : holder.owner;
  return {"Baton", holder.name, ColourOf(game, owner), owner};
}

StatusCell CapCell(const MatchState& state) {
  const auto moved = std::ssize(state.moved_this_turn);
  if (!IsMovement(state.phase) || !state.baton)
    return {"Units this Turn", "No cap", colour::kMuted};
  if (!state.move_cap) return {"Units this Turn", fmt::format("{}, no cap", moved)};
  return {"Units this Turn", fmt::format("{} of {}", moved, *state.move_cap),
          moved > *state.move_cap ? colour::kIllegal : colour::kText};
}

StatusCell PenaltyCell(const Game& game, const MatchState& state) {
  std::string debts;
  for (const SideId side : game.sides.Ids()) {
    if (state.owed[side].value <= 0) continue;
    debts += fmt::format("{}{} owes {:g}", debts.empty() ? "" : ", ", game.sides[side].name,
                         state.owed[side].value);
  }
  if (debts.empty()) return {"Penalties", "None", colour::kMuted};
  return {"Penalties", debts, colour::kClose};
}

StatusCell NeutralsCell(const Game& game, const MatchState& state) {
  if (game.neutrals.empty()) return {"Neutrals", "None", colour::kMuted};
  std::string joined;
  std::size_t waiting = 0;
  for (const NeutralId neutral : game.neutrals.Ids()) {
    const std::optional<SideId> side = state.neutrals[neutral].side;
    waiting += side ? 0 : 1;
    if (!side) continue;
    joined += fmt::format("{}{} with {}", joined.empty() ? "" : ", ", game.neutrals[neutral].name,
                          game.sides[*side].name);
  }
  const std::string caption = joined.empty() ? "Neutrals" : joined;
  if (waiting == 0) return {caption, "Joined"};
  if (game.rules.neutral_alignment == NeutralAlignment::kDiplomacy) return {caption, "By treaty"};
  if (!state.neutral_entry_round) return {caption, "Not rolled", colour::kMuted};
  if (state.alignment_rolled) return {caption, "Joining"};
  if (state.round >= *state.neutral_entry_round) return {caption, "Due now", colour::kClose};
  return {caption, fmt::format("In round {}", *state.neutral_entry_round)};
}

using StatusCells = std::vector<std::pair<StatusCell, float>>;  // Each with its share of the width.

StatusCells CellsUnderSet(const MatchContext& context) {
  StatusCell turn = BatonCell(context);
  turn.caption = "Turn";
  StatusCells cells{{turn, 0.16F}, {FoulsCell(context), 0.1F}};
  const std::string score = session::ScoreCaption(context.now);
  if (!score.empty()) cells.push_back({{"Score", score}, 0.24F});
  if (context.game.rules.sequence == Sequence::kFree) return cells;
  const IdVector<Side, Seconds> taken = context.now.TimeTaken(context.view.time);
  for (const SideId side : context.game.sides.Ids()) {
    cells.push_back({{"Clock: " + context.game.sides[side].name, FormatClock(taken[side]),
                      side == context.now.SideToMove() ? colour::kText : colour::kMuted},
                     0.13F});
  }
  return cells;
}

StatusCells CellsOfFirstGame(const MatchContext& context) {
  const MatchState& state = context.state;
  return {{BatonCell(context), 0.18F},
          {CapCell(state), 0.14F},
          {FoulsCell(context), 0.11F},
          {PenaltyCell(context.game, state), 0.16F},
          {NeutralsCell(context.game, state), 0.17F}};
}

// In the largest type in which it fits.
void DrawStatusCell(const Game& game, const StatusCell& cell, ImVec2 corner, float width) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  {
    const WithFont small(Font::kSmall);
    DrawText(list, corner, colour::kMuted, Ellipsized(cell.caption, width));
  }
  Annotate(AnnotationKind::kText, cell.caption + ": " + cell.value, corner,
           corner + ImVec2(width, Px(50)));
  ImVec2 at = corner + ImVec2(0, Px(33));
  if (cell.emblem) {
    DrawEmblem(list, at + ImVec2(Px(11), 0), Px(11), game, *cell.emblem);
    at.x += Px(30);
    width -= Px(30);
  }
  for (const Font size : {Font::kTitle, Font::kHeading, Font::kStrong}) {
    const WithFont font(size);
    if (SizeOf(cell.value).x > width && size != Font::kStrong) continue;
    return DrawText(list, at - ImVec2(0, ImGui::GetFontSize() / 2), cell.ink,
                    Ellipsized(cell.value, width));
  }
}

}  // namespace

void DrawStatusBar(const MatchContext& context) {
  const MatchState& state = context.state;
  const Panel bar("Status", {0, Px(66)}, colour::kPanel,
                  ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  StatusCells cells = context.game.rules.set ? CellsUnderSet(context) : CellsOfFirstGame(context);
  cells.insert(cells.begin(),
               {{{"Round", state.round > 0 ? std::to_string(state.round) : "–"}, 0.06F},
                {{"Phase", session::PhaseCaption(context.now)}, 0.18F}});
  ImVec2 corner = ImGui::GetCursorScreenPos() - ImVec2(0, Px(4));
  Annotate(AnnotationKind::kText, fmt::format("Steps: {}.", context.now.LastStep()), corner,
           corner);
  const float whole = ImGui::GetContentRegionAvail().x;
  for (const auto& [cell, share] : cells) {
    DrawStatusCell(context.game, cell, corner, whole * share - Px(12));
    corner.x += whole * share;
  }
}

}  // namespace umpire::overlay
