#pragma once

#include <string>

#include "rules/game/model/action.h"
#include "rules/game/model/game.h"

namespace umpire {

class History;

// Whoever keeps the history that table events are read into.
class StepSink {
 public:
  virtual ~StepSink() = default;

  [[nodiscard]] virtual const History& GetHistory() const = 0;

  // Appends the step at once, since what the next event means depends on it.
  virtual void Take(Step step) = 0;

  // The camera has seen where an entry point or an objective lies.
  virtual void AmendGame(Game game) = 0;

  // Something that the players should know, and that is no ruling.
  virtual void Mention(const std::string& text) = 0;

  void TakeSeen(Command command, Seconds time, Millimetres plus_minus) {
    Take({.command = std::move(command),
          .time = time,
          .origin = Origin::kCamera,
          .plus_minus = plus_minus});
  }
};

}  // namespace umpire
