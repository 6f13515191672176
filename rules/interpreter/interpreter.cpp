#include "rules/interpreter/interpreter.h"

#include <algorithm>
#include <limits>

#include "rules/history/history.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire {
namespace {

// How long a player may take between two bases of one unit. A base that is taken off is known to
// be so only five seconds after its lift.
constexpr Seconds kBetweenBases{10};

bool IsStart(const Step& step) { return NameOf(step.command) == action::Start::kName; }

}  // namespace

Interpreter::Interpreter(StepSink& sink, std::vector<Step> typed)
    : sink_(sink), tokens_(sink), units_(sink, tokens_) {
  std::ranges::stable_sort(typed, {}, &Step::time);
  typed_.assign(std::make_move_iterator(typed.begin()), std::make_move_iterator(typed.end()));
}

void Interpreter::Read(const TableEvent& event) {
  AdvanceTo(event.time);
  if (sink_.Played().State().phase == Phase::kEnded) return;
  std::visit(
      Overloaded{
          [&](const event::UnitRested& unit) { units_.Rested(unit, event.time); },
          [&](const event::BasesTakenOff& bases) { units_.TakenOff(bases, event.time); },
          [&](const event::TokenRested& token) {
            // A start that is typed for a later time takes the place of the baton's.
            if (token.marker == sink_.Played().GetGame().tokens.baton &&
                sink_.Played().State().phase == Phase::kSetup &&
                std::ranges::any_of(typed_, IsStart)) {
              return;
            }
            units_.Release();
            tokens_.Rested(token, event.time, units_.IsJudging());
          },
          [&](const event::TokenTakenOff& token) { tokens_.TakenOff(token.marker, event.time); },
          [&](const event::FirstViewRead&) { ReadFirstView(event.time); },
      },
      event.what);
}

void Interpreter::AdvanceTo(Seconds time) {
  if (first_view_) TakeTypedUntil(time);
  const std::optional<Seconds> held = units_.HeldSince();
  if (held && time > *held + kBetweenBases) units_.Release();
}

void Interpreter::Finish() {
  units_.Release();
  TakeTypedUntil({std::numeric_limits<double>::infinity()});
}

void Interpreter::ReadFirstView(Seconds time) {
  units_.Release();
  first_view_ = time;
  TakeTypedUntil(time);
  const History& history = sink_.Played();
  if (history.GetGame().rules.sequence == Sequence::kFree &&
      history.State().phase == Phase::kSetup && std::ranges::none_of(typed_, IsStart)) {
    sink_.TakeSeen(action::Start{}, time, 0_mm);
  }
  tokens_.ReadFirstView(time);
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
