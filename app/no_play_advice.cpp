#include "app/no_play_advice.h"

#include <fmt/core.h>

#include <variant>

#include "rules/vocabulary/lengths.h"

namespace umpire::app {

void NoPlayAdvice::Note(const TableEvent& event) {
  const auto* token = std::get_if<event::TokenRested>(&event.what);
  has_seen_baton_ = has_seen_baton_ || (token != nullptr && token->marker == baton_);
  has_seen_table_ = has_seen_table_ || std::holds_alternative<event::FirstViewRead>(event.what);
  has_seen_unit_ = has_seen_unit_ || std::holds_alternative<event::UnitRested>(event.what);
}

std::optional<std::string> NoPlayAdvice::Explain(const History& history, Seconds video_end) const {
  if (!has_seen_table_) return std::nullopt;  // A match that had no video left to read.
  bool has_units = has_seen_unit_;
  for (const StepNumber step : history.PlayOrder()) {
    const Ruling& ruling = history.RulingAt(step);
    has_units = has_units || ruling.unit;
    if (ruling.action == action::Start::kName && ruling.time > video_end) {
      return fmt::format(
          "The game was to start at {}, but the video ends at {}, so nothing was judged.",
          FormatClock(*ruling.time), FormatClock(video_end));
    }
  }
  const std::string no_units =
      "The anchors were found, but no unit's marker was ever seen at rest. Try `umpire locate` on "
      "a "
      "photo from the same place, which tells what is wrong.";
  if (history.State().phase != Phase::kSetup) {
    return has_units ? std::nullopt : std::optional("Nothing was judged. " + no_units);
  }
  std::string cause = "It starts when the baton is put down at a player's seat, and ";
  if (!baton_) {
    cause += "the game file has no `tokens.baton`.";
  } else if (has_seen_baton_) {
    cause += "the baton never lay within reach of a `seat`.";
  } else {
    cause += fmt::format("the baton, marker {}, was never seen.", baton_->value);
  }
  return fmt::format(
      "The game never started, so nothing was judged. {} For video with no baton, add --sequence "
      "free, and --start SECONDS if the armies are still being set up at first.{}",
      cause, has_units ? "" : " " + no_units);
}

}  // namespace umpire::app
