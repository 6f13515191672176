#include "rules/interpreter/questions.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "rules/game/queries/command.h"
#include "rules/history/history.h"
#include "rules/interpreter/baton.h"
#include "rules/interpreter/late_sighting.h"
#include "rules/interpreter/losses.h"
#include "rules/interpreter/seen_poses.h"

namespace umpire {
namespace {

// A question lapses after this many more actions, or when the round after its own has ended.
constexpr std::size_t kStepsToAnswer = 100;

// The steps in the order of play from the one in question on.
using Onwards = std::span<const StepNumber>;

Question AskCloseCall(const Ruling& ruling) {
  std::string text = ruling.summary;
  for (const Finding& finding : ruling.findings) text += " " + finding.text;
  const auto settle = [&](Verdict verdict) {
    return correction::Overrule{ruling.step, verdict, "The players settled a close call"};
  };
  return {.kind = Question::Kind::kCloseCall,
          .step = ruling.step,
          .text = text,
          .answers = {{"Let it stand", {settle(Verdict::kLegal)}},
                      {"It is a fault", {settle(Verdict::kIllegal)}}}};
}

Question AskWhoFired(const Game& game, StepNumber step, action::Fire fire) {
  const action::Casualty casualty = fire.casualties.front();
  Question question{.kind = Question::Kind::kWhoFired,
                    .step = step,
                    .text = fmt::format("{} was taken off with no impact token near. Who fired?",
                                        game.units[casualty.unit].name)};
  const SideId guess = std::get<SideId>(fire.by);
  fire.firer_assumed = false;
  for (const SideId side : {guess, Opponent(guess)}) {
    fire.by = side;
    question.answers.push_back({game.sides[side].name, {correction::Change{step, fire}}});
  }
  const action::Remove remove{.units = {casualty.unit}, .bases = casualty.bases};
  question.answers.push_back({"Nobody", {correction::Change{step, remove}}});
  return question;
}

// One question stands for all that the next player moved before the baton came to him.
Question AskForgottenBaton(const History& history, const MatchState& state, Onwards steps) {
  const auto& players = history.GetGame().players;
  const PlayerId next = *NextPlayer(state);
  Question question{
      .kind = Question::Kind::kForgottenBaton,
      .step = steps.front(),
      .text = fmt::format("{} moved without the baton. Had {} passed it?", players[next].name,
                          players[*state.baton].name),
      .answers = {{"Yes, put the pass in", {correction::Insert{steps.front(), action::Pass{}}}},
                  {"No, it was out of turn", {}}}};
  for (const StepNumber step : steps) {
    if (std::holds_alternative<action::Pass>(*history.ActionAt(step))) {
      question.answers.front().commands.emplace_back(correction::Strike{step});
      break;
    }
    if (LacksOnlyAPass(state, history.RulingAt(step))) question.excused.push_back(step);
  }
  return question;
}

// A step that would be illegal whatever the answer is not excused.
void DropSureFouls(const History& history, Question& question) {
  if (question.excused.empty()) return;
  const std::optional<History> if_so =
      Supposing(history, question.answers.front().commands.front());
  std::erase_if(question.excused, [&](StepNumber step) {
    return if_so && if_so->RulingAt(step).verdict == Verdict::kIllegal;
  });
}

std::optional<Question> AskCameBack(const History& history, const MatchState& state,
                                    const Ruling& ruling) {
  if (!ruling.unit || FindRule(ruling, Rule::kRemovedUnit) == nullptr) return std::nullopt;
  const std::vector<std::size_t> bases = BasesLeft(history.GetGame(), state, *ruling.unit);
  const auto loss =
      bases.empty() ? std::nullopt : StepThatTookOff(history, {*ruling.unit, bases.front()});
  if (!loss) return std::nullopt;
  return Question{.kind = Question::Kind::kCameBack,
                  .step = ruling.step,
                  .text = fmt::format("{} is back on the table. Was it really lost?",
                                      history.GetGame().units[*ruling.unit].name),
                  .answers = {{"No, it was only lifted", {correction::Strike{*loss}}},
                              {"Yes, it must go", {}}}};
}

std::optional<Question> AskAbout(const History& history, Onwards steps) {
  const StepNumber step = steps.front();
  const Ruling& ruling = history.RulingAt(step);
  if (ruling.verdict == Verdict::kLegal || ruling.overruled) return std::nullopt;
  const MatchState state = history.CorrectedStateAfter(step);
  if (state.round + 1 < history.State().round) return std::nullopt;

  const auto* fire = std::get_if<action::Fire>(history.ActionAt(step));
  if (fire != nullptr && fire->firer_assumed && fire->casualties.size() == 1 &&
      std::holds_alternative<SideId>(fire->by)) {
    return AskWhoFired(history.GetGame(), step, *fire);
  }
  const auto later = [&](StepNumber other) -> const Ruling& { return history.RulingAt(other); };
  const auto moves_it_again = [&](const Ruling& other) {
    return ruling.unit && other.unit == ruling.unit;
  };
  const auto puts_it_back = [&](const Ruling& other) {
    return moves_it_again(other) && FindRule(other, Rule::kPutBack) != nullptr;
  };
  const bool seen = history.StepAt(step).origin == Origin::kCamera;
  if (seen && LacksOnlyAPass(state, ruling) && history.State().turns <= state.turns + 1 &&
      std::ranges::none_of(steps.subspan(1), puts_it_back, later)) {
    return AskForgottenBaton(history, state, steps);
  }
  if (std::ranges::any_of(steps.subspan(1), moves_it_again, later)) return std::nullopt;
  if (ruling.verdict == Verdict::kClose) return AskCloseCall(ruling);
  return seen ? AskCameBack(history, state, ruling) : std::nullopt;
}

std::string WhyUnreadable(const std::string& name, event::Unreadable why) {
  switch (why) {
    case event::Unreadable::kPutDown:
      return name +
             " seems to have been put down where its marker cannot be read. Its move is "
             "judged once the camera can see the tab.";
    case event::Unreadable::kToppled:
      return name + " may have fallen over. Stand it up, so that the camera can see its tab.";
    case event::Unreadable::kLongHidden:
      break;
  }
  return name + " has been hidden from the camera for some time. Is it still there?";
}

}  // namespace

std::optional<Question> AskAboutUnreadable(const History& history, BaseRef base,
                                           event::Unreadable why) {
  const MatchState& state = history.State();
  const std::vector<StepNumber>& order = history.PlayOrder();
  const auto placed = std::find_if(order.rbegin(), order.rend(), [&](StepNumber step) {
    return history.RulingAt(step).unit == base.unit;
  });
  if (state.phase == Phase::kEnded || placed == order.rend() ||
      FindBase(state.units[base.unit].poses, base.base) == nullptr) {
    return std::nullopt;
  }
  const Unit& unit = history.GetGame().units[base.unit];
  const std::string name =
      unit.bases.size() == 1 ? unit.name : fmt::format("Base {} of {}", base.base + 1, unit.name);
  action::Remove remove{.units = {base.unit}};
  if (!IsWholeUnit(history.GetGame(), state, base.unit, {base.base})) remove.bases = {base.base};
  return Question{.kind = Question::Kind::kUnreadable,
                  .step = *placed,
                  .text = WhyUnreadable(name, why),
                  .answers = {{"It is still in play", {}}, {"It is lost", {Action(remove)}}}};
}

std::vector<Question> OpenQuestions(const History& history) {
  std::vector<Question> questions;
  std::set<StepNumber> covered;
  Onwards steps = history.PlayOrder();
  for (steps = steps.last(std::min(steps.size(), kStepsToAnswer)); !steps.empty();
       steps = steps.subspan(1)) {
    if (covered.contains(steps.front())) continue;
    if (std::optional<Question> question = AskAbout(history, steps)) {
      covered.insert(question->excused.begin(), question->excused.end());
      DropSureFouls(history, *question);
      questions.push_back(std::move(*question));
    }
  }
  return questions;
}

}  // namespace umpire
