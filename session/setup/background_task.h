#pragma once

#include <functional>
#include <future>
#include <string>

namespace umpire::session {

// Runs a function on another thread, and then has the window drawn again.
using Executor = std::function<void(std::function<void()>)>;

using Completion = std::function<void()>;

// Slow work whose result is taken up on its owner's thread. The work must own all that it uses,
// since nothing waits for it. The completion that it returns is run only by Poll, so that may refer
// to the task's owner.
class BackgroundTask {
 public:
  explicit BackgroundTask(const Executor& executor) : executor_(executor) {}

  // Abandons any work that is under way.
  void Start(std::function<Completion()> work);
  void Abandon() { result_ = {}; }
  // From Start until the completion has run.
  [[nodiscard]] bool Busy() const { return result_.valid(); }

  // Runs the completion if the work is over. If either threw, `error` gets the first few lines.
  void Poll(std::string& error);

 private:
  const Executor& executor_;
  std::future<Completion> result_;
};

}  // namespace umpire::session
