// The approach march on a drawn board. It shows only what both sides may know (rule A9).
#pragma once

#include "overlay/match/match_context.h"
#include "overlay/toolkit/table_canvas.h"
#include "rules/game/march/layout.h"

namespace umpire::overlay {

class MarchBoardView {
 public:
  void Draw(const MatchContext& context, ImVec2 size);
  [[nodiscard]] TableCanvas& Canvas() { return canvas_; }

 private:
  [[nodiscard]] TablePoint CentreOf(HexPlace place) const;
  void LayOut(const Game& game);
  void DrawRoads(const Game& game) const;
  void DrawHexes(const Game& game) const;
  void DrawCounters(const MatchContext& context) const;

  std::optional<BoardLayout> layout_;
  TableVector origin_, extent_;
  TableCanvas canvas_;
};

// Where each counter is, and what it has declared; and the button for the next march turn.
void DrawCounterList(const MatchContext& context);

}  // namespace umpire::overlay
