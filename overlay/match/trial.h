#pragma once

#include "overlay/frame/job.h"
#include "overlay/match/situation.h"

namespace umpire::overlay {

// What an action would be ruled if it were done now, found in the background as it is edited.
class Trial {
 public:
  struct Outcome {
    std::optional<Ruling> ruling;
    std::string refusal;  // Why it cannot be done at all, when there is no ruling.
  };

  // Call it every frame. The outcome may be that of the action a few frames ago.
  const Outcome& Of(const Situation& now, const Action& action, bool changed) {
    if (std::optional<Outcome> ready = job_.Take()) outcome_ = std::move(*ready);
    stale_ = stale_ || changed || history_ != now.history;
    if (stale_ && !job_.Busy()) {
      stale_ = false;
      history_ = now.history;
      job_.Start([history = history_, action] {
        try {
          return Outcome{.ruling = history->Trial(action)};
        } catch (const std::exception& error) {
          return Outcome{.refusal = error.what()};
        }
      });
    }
    return outcome_;
  }

 private:
  std::shared_ptr<const History> history_;
  bool stale_ = true;
  Outcome outcome_;
  Job<Outcome> job_;
};

}  // namespace umpire::overlay
