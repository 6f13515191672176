// The body of each section of the report. One that has nothing to tell is empty.
#pragma once

#include "record/match.h"
#include "record/report/html.h"
#include "record/report/play_by_round.h"

namespace umpire::record {

struct ReportSource {
  const Match& match;
  const History& history;
  const Game& game;
  PlayByRound play;
};

[[nodiscard]] Html RoundsSection(const ReportSource& source);
[[nodiscard]] Html ArgumentsSection(const ReportSource& source);
[[nodiscard]] Html DisputesSection(const ReportSource& source);
[[nodiscard]] Html PenaltiesSection(const ReportSource& source);
[[nodiscard]] Html CorrectionsSection(const ReportSource& source);
[[nodiscard]] Html EvidenceSection(const ReportSource& source);  // Measurements and bookmarks.

}  // namespace umpire::record
