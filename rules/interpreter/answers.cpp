#include "rules/interpreter/answers.h"

#include <array>

namespace umpire {

std::string_view NameOf(Question::Kind kind) {
  constexpr std::array kNames{"close-call", "forgotten-baton", "who-fired", "came-back",
                              "unreadable"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::optional<std::vector<Command>> CommandsOfAnswer(const std::vector<Question>& open,
                                                     StepNumber step, Question::Kind kind,
                                                     std::size_t answer) {
  for (const Question& question : open) {
    if (question.step == step && question.kind == kind && answer < question.answers.size()) {
      return question.answers[answer].commands;
    }
  }
  return std::nullopt;
}

}  // namespace umpire
