#include "app/progress.h"

#include <fmt/core.h>

#include <algorithm>

#include "platform/process.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::app {

std::string ProgressText(Seconds first, Seconds reached, Seconds last, Seconds spent) {
  reached = std::min(reached, last);
  std::string text = fmt::format("{} of {}", FormatClock(reached), FormatClock(last));
  if (reached <= first) return text;
  const Seconds left = spent * ((last - reached) / (reached - first));
  return fmt::format("{} ({:.0f}%), about {} left", text, 100 * (reached / last),
                     FormatClock(left));
}

Progress::Progress(Seconds first, Seconds last, std::string verb)
    : first_(first),
      last_(last),
      verb_(std::move(verb)),
      on_terminal_(platform::ErrorsGoToTerminal()),
      next_shown_(2_s) {}

void Progress::Reached(Seconds time) {
  const Seconds spent{
      std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count()};
  if (spent < next_shown_) return;
  next_shown_ = spent + (on_terminal_ ? 0.25_s : 10_s);
  Clear();
  const std::string text = verb_ + " " + ProgressText(first_, time, last_, spent);
  fmt::print(stderr, "{}{}", text, on_terminal_ ? '\r' : '\n');
  if (on_terminal_) shown_width_ = text.size();
}

void Progress::Clear() {
  if (shown_width_ > 0) fmt::print(stderr, "{:{}}\r", "", shown_width_);
  shown_width_ = 0;
}

}  // namespace umpire::app
