// What the umpire would like a person to decide. Questions never block play: unanswered, the table
// stands.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/game/model/action.h"
#include "rules/table/table_event.h"

namespace umpire {

class History;

struct Answer {
  std::string label;
  std::vector<Command> commands;  // Empty when the answer leaves things as they are.
};

struct Question {
  enum class Kind { kCloseCall, kForgottenBaton, kWhoFired, kCameBack, kUnreadable };

  Kind kind = Kind::kCloseCall;
  StepNumber step = 0;  // The step that raised it, which also identifies it.
  std::string text;
  std::vector<Answer> answers;  // The likeliest first.
  // Steps whose faults would go with the first answer, and so should not be shown as faults yet.
  std::vector<StepNumber> excused;
};

// The questions that play has not overtaken, oldest first. They are
// worked out from the history alone, so a resumed match has the same ones.
[[nodiscard]] std::vector<Question> OpenQuestions(const History& history);

// It is known by the step that last placed the unit. Nullopt for a base that is not in play.
[[nodiscard]] std::optional<Question> AskAboutUnreadable(const History& history, BaseRef base,
                                                         event::Unreadable why);

}  // namespace umpire
