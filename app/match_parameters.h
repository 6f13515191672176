// The command-line parameters that `analyse` and `play` have in common.
#pragma once

#include <vector>

#include "app/subcommand.h"
#include "session/match_options.h"

namespace umpire::app {

// GAME, -o, --lens, --actions, --seed, --neutral-die, --sequence and --start.
[[nodiscard]] std::vector<Parameter> MatchParameters();

// Throws InputError for a value that cannot be used.
[[nodiscard]] session::MatchOptions ReadMatchOptions(const Arguments& arguments,
                                                     std::size_t cameras);

}  // namespace umpire::app
