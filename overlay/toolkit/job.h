// Slow work, kept off the window's thread.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace umpire::overlay {

// The threads that a window has started.
class BackgroundWork {
 public:
  void Start(std::function<void()> work);
  // Waits for all of them. Returns the first thing that any threw, or null.
  std::exception_ptr Finish();

 private:
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::vector<std::future<void>> running_;
};

// Runs `work` on a thread of its own, and then wakes the window. If it throws, so does Window::Run
// as it ends.
void RunInBackground(std::function<void()> work);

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
