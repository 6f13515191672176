// The few words in which every screen and film sums up the game.
#pragma once

#include <string>

#include "session/view/situation.h"

namespace umpire::session {

// "Uncontested", "Game over".
[[nodiscard]] std::string PhaseCaption(const Situation& now);
// "Round 2 · Uncontested · Blue".
[[nodiscard]] std::string TurnCaption(const Situation& now);
// For a fault, what mends it or else what is wrong; otherwise what happened.
[[nodiscard]] std::string HeadlineOf(const Ruling& ruling);
// Of a ruling that has findings: the one whose stop is the remedy, else the first.
[[nodiscard]] const Finding& DecidingFinding(const Ruling& ruling);
// "45 mm too close".
[[nodiscard]] std::string FaultInBrief(const Ruling& ruling, DisplayUnit display);
// What the players should do next about the approach march.
[[nodiscard]] std::string MarchAdvice(const Situation& now);

// "Blue 2, Red 1". Empty in a game that keeps no score.
[[nodiscard]] std::string ScoreCaption(const Situation& now);

}  // namespace umpire::session
