// Says when what is believed of the pieces amounts to an event. A unit is reported as a whole.
#pragma once

#include <span>
#include <vector>

#include "vision/tracking/notices.h"
#include "vision/tracking/piece_track.h"

namespace umpire::vision {

// The marked bases of one unit, or one token.
using PieceGroup = std::span<PieceTrack>;

[[nodiscard]] std::vector<PieceGroup> GroupsOf(std::vector<PieceTrack>& pieces);

// A unit's name, or what a token is called.
[[nodiscard]] std::string NameOfPiece(const TableModel& model, const PieceKind& kind);

// Gives the group's arrival once all of it is at rest, or at once if `hurry` is set.
void ReportArrival(const FrameContext& context, PieceGroup group, bool hurry, Notices& notices,
                   std::vector<TableEvent>& events);

// Gives those that are overdue as taken off, unless they seem to stand where they cannot be read.
void ReportDepartures(const FrameContext& context, PieceGroup group, Notices& notices,
                      std::vector<TableEvent>& events);

}  // namespace umpire::vision
