#include "tests/benchmarks/night/scorecard.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "rules/vocabulary/input_error.h"

namespace umpire::night {
namespace {

// The unit that a step moves or removes.
std::optional<UnitId> UnitOf(const History& history, StepNumber step) {
  const auto* removal = std::get_if<action::Remove>(history.ActionAt(step));
  return removal ? std::optional(removal->units.at(0)) : history.RulingAt(step).unit;
}

bool AreInOnePlace(const Ruling& a, const Ruling& b) {
  return std::ranges::equal(
      a.poses, b.poses, [](const Pose& p, const Pose& q) { return Distance(p.at, q.at) <= 3_mm; });
}

std::string InWords(const Ruling& ruling) {
  std::string text = ruling.summary;
  for (const Finding& finding : ruling.findings) text += fmt::format(" [{}]", NameOf(finding.rule));
  return text;
}

}  // namespace

Score& Score::operator+=(const Score& other) {
  for (int Score::* count : {&Score::actions, &Score::missed, &Score::late, &Score::false_calls,
                             &Score::false_illegal, &Score::withdrawn}) {
    this->*count += other.*count;
  }
  return *this;
}

Scorecard::Scorecard(const Script& script, Seconds from)
    : script_(script), from_(from), history_(script.truth.GetGame()) {
  for (StepNumber number = 1; from > 0_s && number <= script.truth.LastStep(); ++number) {
    Step step = script.truth.StepAt(number);
    step.origin = Origin::kCamera;
    if (step.time < from) history_.Append(std::move(step), dice_);
  }
}

void Scorecard::Take(Step step) {
  try {
    calls_.push_back({history_.Append(std::move(step), dice_).ruling, now_});
  } catch (const InputError& error) {
    fmt::print("    a step at {:.1f} s made no sense: {}\n", now_.value, error.what());
  }
}

bool Scorecard::IsTrueFoul(const Ruling& ruling) const {
  return std::ranges::any_of(script_.actions, [&](const TrueAction& action) {
    const Ruling& truth = script_.truth.RulingAt(action.step);
    return truth.verdict == Verdict::kIllegal && truth.unit == ruling.unit &&
           AreInOnePlace(truth, ruling);
  });
}

bool Scorecard::IsCallOf(const Call& call, const TrueAction& action) const {
  const StepNumber step = call.ruling.step;
  if (!history_.Stands(step) || !history_.ActionAt(step)) return false;
  const Ruling& truth = script_.truth.RulingAt(action.step);
  const Ruling& ruling = history_.RulingAt(step);
  return call.made > action.from - 5_s && call.made < action.until + (truth.unit ? 300_s : 45_s) &&
         ruling.action == truth.action && AreInOnePlace(ruling, truth) &&
         UnitOf(history_, step) == UnitOf(script_.truth, action.step) &&
         (ruling.verdict == Verdict::kIllegal) == (truth.verdict == Verdict::kIllegal);
}

Score Scorecard::Tally(std::vector<Miscall>& miscalls) const {
  Score score;
  const auto count = [&](int& faults, Seconds time, const std::string& text) {
    ++faults;
    miscalls.push_back({time, text});
  };
  std::set<StepNumber> matched;
  for (const TrueAction& action : script_.actions) {
    const Ruling& truth = script_.truth.RulingAt(action.step);
    const Seconds due = action.until + (truth.action == action::Remove::kName ? 12_s : 5_s);
    const auto call = std::ranges::find_if(calls_, [&](const Call& made) {
      return !matched.contains(made.ruling.step) && IsCallOf(made, action);
    });
    if (action.from < from_ || (call == calls_.end() && due > now_)) continue;
    ++score.actions;
    const std::string what =
        InWords(truth) + (action.manner.empty() ? "" : " (" + action.manner + ")");
    if (call == calls_.end()) {
      count(score.missed, action.from, "missed: " + what);
      continue;
    }
    matched.insert(call->ruling.step);
    const Seconds timed = call->ruling.time.value_or(call->made);
    if (call->made > due || timed < action.from - 3_s || timed > action.until + 3_s) {
      count(score.late, action.from,
            fmt::format("late, made at {:.1f} and timed {:.1f}: {}", call->made.value, timed.value,
                        what));
    }
  }
  for (const auto& [ruling, made] : calls_) {
    if (!history_.ActionAt(ruling.step)) continue;
    const bool is_set_up = ruling.action == action::Place::kName;
    if (ruling.verdict == Verdict::kIllegal && !IsTrueFoul(ruling))
      count(score.false_illegal, made, "FALSE ILLEGAL: " + InWords(ruling));
    if (!history_.Stands(ruling.step)) {
      ++score.withdrawn;
    } else if (!is_set_up && !matched.contains(ruling.step)) {
      count(score.false_calls, made, "false: " + InWords(history_.RulingAt(ruling.step)));
    }
  }
  std::ranges::stable_sort(miscalls, {}, &Miscall::time);
  return score;
}

}  // namespace umpire::night
