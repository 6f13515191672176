// A replay's controls, and its timeline marked with rounds, faults and bookmarks.
#pragma once

#include "overlay/frame/theme.h"
#include "overlay/match/match_context.h"

namespace umpire::overlay {

class Timeline {
 public:
  void Draw(const MatchContext& context, float height);

 private:
  void DrawBar(const MatchContext& context, ImVec2 size);

  std::shared_ptr<const History> history_;
  std::vector<Seconds> round_times_;  // When each round opened, from round 1.
};

}  // namespace umpire::overlay
