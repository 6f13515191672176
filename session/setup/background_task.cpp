#include "session/setup/background_task.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <string_view>

namespace umpire::session {
namespace {

// A file may have a hundred faults, and a banner has room for a few.
std::string FirstLines(std::string_view text) {
  constexpr int kMostLines = 4;
  std::size_t end = 0;
  for (int line = 0; line < kMostLines; ++line) {
    end = text.find('\n', end + 1);
    if (end == std::string_view::npos) return std::string(text);
  }
  return fmt::format("{}\nAnd {} more.", text.substr(0, end),
                     std::ranges::count(text.substr(end), '\n'));
}

}  // namespace

void BackgroundTask::Start(std::function<Completion()> work) {
  const auto task = std::make_shared<std::packaged_task<Completion()>>(std::move(work));
  result_ = task->get_future();
  executor_([task] { (*task)(); });
}

void BackgroundTask::Poll(std::string& error) {
  if (!Busy() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  try {
    if (const Completion completion = result_.get()) completion();
  } catch (const std::exception& failure) {
    error = FirstLines(failure.what());
  }
}

}  // namespace umpire::session
