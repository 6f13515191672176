// The body of each section of the report. One that has nothing to tell is empty.
#pragma once

#include "record/match.h"
#include "record/report/chronicle.h"
#include "record/report/html.h"

namespace umpire::record {

struct Battle {
  const Match& match;
  const History& history;
  const Game& game;
  Chronicle chronicle;
};

[[nodiscard]] Html ArmiesSection(const Battle& battle);
[[nodiscard]] Html RoundsSection(const Battle& battle);
[[nodiscard]] Html ArgumentsSection(const Battle& battle);
[[nodiscard]] Html DisputesSection(const Battle& battle);
[[nodiscard]] Html PenaltiesSection(const Battle& battle);
[[nodiscard]] Html CorrectionsSection(const Battle& battle);
[[nodiscard]] Html KeptSection(const Battle& battle);  // Measurements and bookmarks.

}  // namespace umpire::record
