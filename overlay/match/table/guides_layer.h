// What may be known before a move: where a unit may go, the enemy's Critical Distance, and
// deployment zones with their threatened ground. They are worked out in the background.
#pragma once

#include "overlay/frame/job.h"
#include "overlay/frame/table_canvas.h"
#include "overlay/match/match_context.h"
#include "rules/game/queries/threats.h"

namespace umpire::overlay {

class Guides {
 public:
  void Draw(const MatchContext& context, const TableCanvas& canvas);

  struct Subject {
    std::shared_ptr<const Situation> situation;
    std::optional<UnitId> unit;  // Selected, or in a player's hand.
    bool operator==(const Subject&) const = default;
  };

  struct Shapes {
    Subject subject;
    Region reach;
    std::vector<std::pair<SideId, Outline>> limits;  // Open lines round that side's units.
    std::vector<std::pair<SideId, EntryZone>> zones;
  };

 private:
  Shapes shapes_;
  Job<Shapes> job_;
};

}  // namespace umpire::overlay
