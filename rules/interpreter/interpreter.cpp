#include "rules/interpreter/interpreter.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "rules/history/history.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire {
namespace {

// How long a player may take between two bases of one unit. A base that is taken off is known to
// be so only five seconds after its lift.
constexpr Seconds kBetweenBases{10};
constexpr Seconds kToFinishASquad{60};

bool IsStart(const Step& step) { return NameOf(step.command) == action::Start::kName; }

bool IsAnotherPlayers(const MatchState& state, UnitId unit) {
  const std::optional<PlayerId> commander = state.units[unit].commander;
  return state.baton && commander && commander != state.baton;
}

}  // namespace

Interpreter::Interpreter(StepSink& sink, std::vector<Step> typed)
    : sink_(sink), tokens_(sink), units_(sink, tokens_) {
  std::ranges::stable_sort(typed, {}, &Step::time);
  typed_.assign(std::make_move_iterator(typed.begin()), std::make_move_iterator(typed.end()));
}

void Interpreter::Read(const TableEvent& event) {
  AdvanceTo(event.time);
  if (sink_.GetHistory().State().phase == Phase::kEnded) return;
  // In live play, a piece that an arm lay beside is told of after later ones.
  std::optional<Seconds> there_since = event.there_since;
  if (!there_since && event.time < latest_event_) there_since = event.time;
  latest_event_ = std::max(latest_event_, event.time);
  std::visit(
      Overloaded{
          [&](const event::UnitRested& unit) {
            if (!first_view_ && IsAnotherPlayers(sink_.GetHistory().State(), unit.unit)) {
              after_the_baton_.push_back(unit);
            } else {
              units_.Rested(unit, event.time, there_since);
            }
          },
          [&](const event::BasesTakenOff& bases) { units_.TakenOff(bases, event.time); },
          [&](const event::TokenRested& token) {
            // A start that is typed for a later time takes the place of the baton's.
            if (token.marker == sink_.GetHistory().GetGame().tokens.baton &&
                sink_.GetHistory().State().phase == Phase::kSetup &&
                std::ranges::any_of(typed_, IsStart)) {
              return;
            }
            units_.Release();
            tokens_.Rested(token, event.time, there_since, units_.IsJudging());
          },
          [&](const event::TokenTakenOff& token) { tokens_.TakenOff(token.marker, event.time); },
          [&](const event::BaseUnreadable& base) { NoteUnreadable(base); },
          [&](const event::BaseReadable& base) { unreadable_.erase(base.base); },
          [&](const event::FirstViewRead&) { ReadFirstView(event.time); },
      },
      event.what);
}

void Interpreter::AdvanceTo(Seconds time) {
  if (first_view_) TakeTypedUntil(time);
  const std::optional<Seconds> held = units_.HeldSince();
  if (held && time > *held + (units_.HeldIsStrungOut() ? kToFinishASquad : kBetweenBases))
    units_.Release();
}

void Interpreter::Finish() {
  units_.Release();
  TakeTypedUntil({std::numeric_limits<double>::infinity()});
}

std::vector<Question> Interpreter::OpenQuestions() const {
  std::vector<Question> questions = umpire::OpenQuestions(sink_.GetHistory());
  std::optional<UnitId> asked;
  for (const auto& [base, why] : unreadable_) {
    if (asked == base.unit) continue;
    if (std::optional<Question> question = AskAboutUnreadable(sink_.GetHistory(), base, why)) {
      questions.push_back(std::move(*question));
      asked = base.unit;
    }
  }
  return questions;
}

void Interpreter::NoteUnreadable(const event::BaseUnreadable& unreadable) {
  const bool is_news = std::ranges::none_of(
      unreadable_, [&](const auto& other) { return other.first.unit == unreadable.base.unit; });
  unreadable_[unreadable.base] = unreadable.why;
  if (!is_news || shows_questions_) return;
  if (const auto question = AskAboutUnreadable(sink_.GetHistory(), unreadable.base, unreadable.why))
    sink_.Mention(question->text);
}

void Interpreter::ReadFirstView(Seconds time) {
  units_.Release();
  first_view_ = time;
  TakeTypedUntil(time);
  const History& history = sink_.GetHistory();
  if (history.GetGame().rules.sequence == Sequence::kFree &&
      history.State().phase == Phase::kSetup && std::ranges::none_of(typed_, IsStart)) {
    sink_.TakeSeen(action::Start{}, time, 0_mm);
  }
  tokens_.ReadFirstView(time);
  for (event::UnitRested& unit : std::exchange(after_the_baton_, {}))
    units_.Rested(std::move(unit), time, std::nullopt);
  units_.Release();
}

void Interpreter::TakeTypedUntil(Seconds time) {
  while (!typed_.empty() && typed_.front().time <= time) {
    units_.Release();
    Step step = std::move(typed_.front());
    typed_.pop_front();
    sink_.Take(std::move(step));
  }
}

}  // namespace umpire
