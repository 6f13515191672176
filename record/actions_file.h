// The actions file, and one action as text. docs/actions.md describes both.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "record/diagnostics.h"
#include "rules/game/model/action.h"
#include "rules/game/model/game.h"

namespace umpire::record {

struct StepWithLine {
  Step step;
  int line = 0;  // In its file, from 1.
};

// Both throw InputError with every fault in the file, one to a line: "NAME:LINE: cause. Remedy."
[[nodiscard]] std::vector<StepWithLine> ReadActions(const std::filesystem::path& file,
                                                    const Game& game, const WarningSink& warn = {});
[[nodiscard]] std::vector<StepWithLine> ParseActions(std::string_view bytes, std::string_view name,
                                                     const Game& game,
                                                     const WarningSink& warn = {});

// One item of an actions file, on one line and without its dash. Every field reads back exactly,
// so two steps are equal when their texts are.
[[nodiscard]] std::string StepToText(const Step& step, const Game& game);

// Throws InputError.
[[nodiscard]] Step ParseStep(std::string_view text, const Game& game);

}  // namespace umpire::record
