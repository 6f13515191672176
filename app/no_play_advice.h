// Why a video that was followed to its end gave no game to rule on.
#pragma once

#include <optional>
#include <string>

#include "rules/history/history.h"
#include "rules/table/table_event.h"

namespace umpire::app {

class NoPlayAdvice {
 public:
  explicit NoPlayAdvice(const Game& game) : baton_(game.tokens.baton) {}

  void Note(const TableEvent& event);
  [[nodiscard]] bool HasSeenTable() const { return has_seen_table_; }

  // The cause and its remedy, or nullopt if there was play to judge. It never advises an option
  // that was given, since with either of them a game always starts.
  [[nodiscard]] std::optional<std::string> Explain(const History& history, Seconds video_end) const;

 private:
  std::optional<MarkerId> baton_;
  bool has_seen_table_ = false;
  bool has_seen_baton_ = false;
  bool has_seen_unit_ = false;
};

}  // namespace umpire::app
