// Slow work, kept off the window's thread.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>

namespace umpire::overlay {

// Runs `work`, which must not throw, on a thread of its own, and then wakes the window.
void RunInBackground(std::function<void()> work);

// Waits for all such work. The window calls it as it closes.
void FinishBackgroundWork();

// One piece of work whose result a screen looks for each frame. Starting another, or destroying
// the job, abandons the result without waiting, so the work must own everything that it uses.
template <typename Result>
class Job {
 public:
  void Start(std::function<Result()> work) {
    auto task = std::make_shared<std::packaged_task<Result()>>(std::move(work));
    result_ = task->get_future();
    RunInBackground([task] { (*task)(); });
  }

  // From Start until the result has been taken.
  [[nodiscard]] bool Busy() const { return result_.valid(); }

  // The result, once, when it is ready. Throws whatever the work threw.
  [[nodiscard]] std::optional<Result> Take() {
    if (!Busy() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      return std::nullopt;
    }
    return result_.get();
  }

 private:
  std::future<Result> result_;
};

}  // namespace umpire::overlay
