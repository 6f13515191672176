#pragma once

#include <chrono>
#include <string>

#include "rules/vocabulary/units.h"

namespace umpire::app {

// "12:30 of 1:02:00 (20%), about 0:48 left", when `spent` has got from `first` to `reached`.
[[nodiscard]] std::string ProgressText(Seconds first, Seconds reached, Seconds last, Seconds spent);

// Shows on standard error how far through a video the work is: on a terminal as one line that is
// rewritten, and elsewhere as a line now and then. Short work shows nothing.
class Progress {
 public:
  Progress(Seconds first, Seconds last, std::string verb = "Read");
  ~Progress() { Clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void Reached(Seconds time);

  // Makes way for other output.
  void Clear();

 private:
  Seconds first_, last_;
  std::string verb_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  Seconds next_shown_;
  std::size_t shown_width_ = 0;
};

}  // namespace umpire::app
