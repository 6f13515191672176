#include "session/view/captions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "rules/vocabulary/words.h"

namespace umpire::session {

std::string PhaseCaption(const Situation& now) {
  if (now.state.phase == Phase::kTurn)
    return now.state.baton ? now.game.rules.set->phases.at(now.state.set_phase) : "In play";
  constexpr std::array kWords{"Setting up", "Command",   "Uncontested",
                              "Contested",  "Arguments", "Game over"};
  return kWords.at(static_cast<std::size_t>(now.state.phase));
}

std::string TurnCaption(const Situation& now) {
  const MatchState& state = now.state;
  if (state.round == 0 || state.phase == Phase::kEnded) return PhaseCaption(now);
  return fmt::format("Round {} · {}{}", state.round, PhaseCaption(now),
                     state.baton ? " · " + now.game.players[*state.baton].name : "");
}

std::string HeadlineOf(const Ruling& ruling) {
  if (ruling.verdict == Verdict::kLegal || ruling.findings.empty()) return ruling.summary;
  return ruling.remedy ? ruling.remedy->text : ruling.findings.front().text;
}

const Finding& DecidingFinding(const Ruling& ruling) {
  for (const Finding& finding : ruling.findings) {
    if (ruling.remedy && finding.stop_poses == ruling.remedy->poses) return finding;
  }
  return ruling.findings.front();
}

std::string FaultInBrief(const Ruling& ruling, DisplayUnit display) {
  if (ruling.findings.empty()) return "ruled illegal";
  const Finding& finding = DecidingFinding(ruling);
  std::string words(NameOf(finding.rule));
  std::ranges::replace(words, '-', ' ');
  if (finding.rule == Rule::kCriticalDistanceStop) words = "too close";
  if (words.starts_with("deploy too")) words.erase(0, std::string_view("deploy ").size());
  if (!finding.by) return words;
  const std::string by = FormatLength(*finding.by, display);
  return words.starts_with("too ") ? by + " " + words : fmt::format("{}, by {}", words, by);
}

std::string MarchAdvice(const Situation& now) {
  const MatchState& state = now.state;
  if (state.phase == Phase::kEnded) return "The game is over.";
  if (state.phase == Phase::kSetup && state.contact) {
    return "There is contact. Start the battle, and bring on the units that have arrived.";
  }
  if (state.phase == Phase::kSetup) {
    return now.to_march.empty() ? "No counter can move. Try another march turn; or start the "
                                  "battle, and allow that there is no contact."
                                : "Roll and march until real counters of both sides have arrived.";
  }
  if (state.round > state.marched_in_round && !now.to_march.empty()) {
    return "Roll and march once in this round, and then go back to the table.";
  }
  const auto waiting = std::ranges::count(state.units, UnitStatus::kArrived, &UnitState::status);
  if (waiting == 0) return "Nothing more to do here in this round. Go back to the table.";
  return fmt::format("Go back to the table, and bring on what has arrived: {}.",
                     CountInWords(waiting, "unit"));
}

std::string ScoreCaption(const Situation& now) {
  if (!now.game.rules.set || !now.game.rules.set->objectives || now.game.objectives.empty())
    return "";
  return fmt::format("{} {}, {} {}", now.game.sides.front().name, ScoreOf(now.state, SideId{0}),
                     now.game.sides.back().name, ScoreOf(now.state, SideId{1}));
}

}  // namespace umpire::session
