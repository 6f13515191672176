#include "rules/game/play/ruling_context.h"

#include <algorithm>

#include "rules/vocabulary/input_error.h"

namespace umpire::play {

Finding& RulingContext::Fault(Rule rule, std::string text, std::optional<Subject> with) {
  return ruling.findings.emplace_back(Finding{.rule = rule, .with = with, .text = std::move(text)});
}

Finding& RulingContext::Note(Rule rule, std::string text, std::optional<Subject> with) {
  return ruling.notes.emplace_back(Finding{.rule = rule, .with = with, .text = std::move(text)});
}

int RulingContext::UseDie(const std::optional<Die>& die, std::string purpose) {
  const Die used = die.value_or(Die{1, true});
  if (used.face < 1 || used.face > 6) {
    throw InputError(
        fmt::format("the die for {} shows {}: give a number from 1 to 6", purpose, used.face));
  }
  ruling.dice.push_back({std::move(purpose), used});
  return used.face;
}

Verdict RulingContext::OwnVerdict() const {
  Verdict verdict = unsure ? Verdict::kClose : Verdict::kLegal;
  for (const Finding& finding : ruling.findings) {
    if (TreatmentOf(game, finding.rule) != Treatment::kFoul) continue;
    verdict = std::max(verdict, finding.in_doubt ? Verdict::kClose : Verdict::kIllegal);
  }
  return verdict;
}

void RulingContext::Conclude() {
  ruling.verdict = OwnVerdict();
  for (const Finding& finding : ruling.findings) {
    if (TreatmentOf(game, finding.rule) == Treatment::kNote) ruling.notes.push_back(finding);
  }
  const auto waived = std::erase_if(ruling.findings, [&](const Finding& finding) {
    return TreatmentOf(game, finding.rule) != Treatment::kFoul;
  });
  if (waived > 0) ruling.remedy.reset();
  if (waived > 0 && ruling.findings.empty()) ruling.recorded = true;
}

bool RulingContext::SummariseIfIllegal(std::string_view attempt) {
  if (Allowed()) return false;
  ruling.summary = fmt::format("{} is refused, and nothing changes.", attempt);
  return true;
}

std::vector<UnitId> Distinct(const std::vector<UnitId>& units) {
  std::vector<UnitId> distinct;
  for (const UnitId unit : units) {
    if (std::ranges::count(distinct, unit) == 0) distinct.push_back(unit);
  }
  return distinct;
}

}  // namespace umpire::play
