// Telling one question from another, so that an answer goes only to its own.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "rules/interpreter/questions.h"

namespace umpire {

// As a match keeps it: "close-call".
[[nodiscard]] std::string_view NameOf(Question::Kind kind);

// What that answer does. None unless a question of this kind is still open at this step: play may
// have overtaken it since it was shown, or have raised another in its place.
[[nodiscard]] std::optional<std::vector<Command>> CommandsOfAnswer(
    const std::vector<Question>& open, StepNumber step, Question::Kind kind, std::size_t answer);

}  // namespace umpire
