// Keeps the calls that Umpire makes in one game, and compares them with the script's.
#pragma once

#include <string>
#include <vector>

#include "rules/interpreter/step_sink.h"
#include "tests/benchmarks/night/script.h"

namespace umpire::night {

// A call is right if its action, unit and verdict are, and its place is within 3 mm.
struct Score {
  int actions = 0;
  int missed = 0;         // True actions for which no right call stands at the end.
  int late = 0;           // Right, but timed over 3 s out, or made over 5 s after (12 for a loss).
  int false_calls = 0;    // They stand at the end, and nothing of the kind happened.
  int false_illegal = 0;  // Shown as illegal when they were not, even if withdrawn later.
  int withdrawn = 0;      // Calls that Umpire took back by itself.

  Score& operator+=(const Score& other);
};

struct Miscall {
  Seconds time;
  std::string text;
};

class Scorecard : public StepSink {
 public:
  // The game is taken up at `from`, with the true history until then, as a kept match would be.
  Scorecard(const Script& script, Seconds from);

  void SetClock(Seconds now) { now_ = now; }  // The time of the newest frame.

  [[nodiscard]] const History& GetHistory() const override { return history_; }
  void Take(Step step) override;
  void AmendGame(Game /*game*/) override {}  // The game has no entry cards.
  void Mention(const std::string&) override {}

  // Of the actions until the clock's time. `miscalls` gets each fault, in time order.
  [[nodiscard]] Score Tally(std::vector<Miscall>& miscalls) const;

 private:
  struct Call {
    Ruling ruling;  // As it was first shown.
    Seconds made;
  };

  [[nodiscard]] bool IsTrueFoul(const Ruling& ruling) const;
  [[nodiscard]] bool IsCallOf(const Call& call, const TrueAction& action) const;

  const Script& script_;
  Seconds from_, now_;
  History history_;
  DiceSource dice_ = SeededDice(1);
  std::vector<Call> calls_;
};

}  // namespace umpire::night
