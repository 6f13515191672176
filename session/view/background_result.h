#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <thread>
#include <utility>

namespace umpire::session {

// A slow calculation whose inputs keep changing. At most one runs, and the last result stands
// meanwhile. One thread at a time may use it.
template <typename Result>
class BackgroundResult {
 public:
  // The inputs have changed.
  void MarkStale() { stale_ = true; }

  // As MarkStale, and no earlier result is shown meanwhile.
  void Forget() {
    stale_ = true;
    pending_is_wanted_ = false;
    result_.reset();
  }

  // The newest result, or null. If that is stale, `work` is started, and `on_ready` is called when
  // there is a newer. The work must own all that it uses, and must not throw.
  template <typename Work>
  std::shared_ptr<const Result> Get(Work work, std::function<void()> on_ready) {
    if (pending_.valid() &&
        pending_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      auto ready = std::make_shared<const Result>(pending_.get());
      if (pending_is_wanted_) result_ = std::move(ready);
    }
    if (!pending_.valid() && std::exchange(stale_, false)) {
      std::packaged_task<Result()> task(std::move(work));
      pending_ = task.get_future();
      pending_is_wanted_ = true;
      thread_ = std::jthread([task = std::move(task), on_ready = std::move(on_ready)]() mutable {
        task();
        on_ready();
      });
    }
    return result_;
  }

 private:
  bool stale_ = true, pending_is_wanted_ = false;
  std::shared_ptr<const Result> result_;
  std::future<Result> pending_;
  std::jthread thread_;
};

}  // namespace umpire::session
