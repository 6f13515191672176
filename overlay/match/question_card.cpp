#include "overlay/match/question_card.h"

#include <fmt/core.h>

#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay {

void DrawQuestion(const MatchContext& context) {
  const std::vector<Question>& questions = context.view.questions;
  if (questions.empty() || context.ReadOnly()) return;
  std::size_t& back = context.work.question;
  back %= questions.size();
  const Question& question = questions[questions.size() - 1 - back];

  VerdictMark(Verdict::kClose);
  Text(questions.size() == 1 ? "Your call"
                             : fmt::format("Your call, {} of {}", back + 1, questions.size()),
       colour::kClose, Font::kStrong);
  Paragraph(question.text);
  for (std::size_t i = 0; i < question.answers.size(); ++i) {
    const WithId id(i);
    const std::string key = i < 9 ? std::to_string(i + 1) : "";
    const bool pressed = !key.empty() && Pressed(key.front()) && !context.work.draft;
    if (Button(question.answers[i].label, {.key = key, .width = -1}) || pressed) {
      context.Ask(request::AnswerQuestion{question.step, question.kind, i});
    }
  }
  if (questions.size() > 1 && Button("Next question", {.width = -1})) ++back;
  Hint("Play goes on. Unanswered, the table stands.");
  ImGui::Separator();
}

}  // namespace umpire::overlay
