#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "record/diagnostics.h"
#include "rules/game/model/game.h"

namespace umpire::session {

// How a match is to be played or read: what `analyse` and `play` have in common.
struct MatchOptions {
  std::filesystem::path game;                 // A game file, or a match to resume.
  std::filesystem::path match;                // Where to keep it; empty keeps nothing.
  std::vector<std::filesystem::path> lenses;  // For each camera; empty for one with none.
  std::filesystem::path actions;              // Timed actions to merge in.
  std::optional<std::uint64_t> seed;
  std::optional<Sequence> sequence;  // In place of the game's own.
  std::optional<Seconds> start;      // When the game starts, for video with no baton.
  std::optional<int> neutral_die;    // That the players threw for the neutrals' round of entry.
  record::WarningSink warn;          // Hears of doubts in the game file and the actions.
};

}  // namespace umpire::session
