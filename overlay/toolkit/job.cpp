#include "overlay/toolkit/job.h"

#include <utility>

#include "overlay/toolkit/ui_state.h"
#include "overlay/toolkit/window.h"

namespace umpire::overlay {

void BackgroundWork::Start(std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(running_, [](const std::future<void>& done) {
    return done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  running_.push_back(std::async(std::launch::async, [this, work = std::move(work)]() mutable {
    try {
      work();
    } catch (const std::exception&) {
      const std::scoped_lock failed(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
    work = nullptr;  // What it holds is let go here, and not on the window's thread.
    WakeWindow();
  }));
}

std::exception_ptr BackgroundWork::Finish() {
  std::unique_lock lock(mutex_);
  while (!running_.empty()) {
    const std::vector<std::future<void>> waiting = std::exchange(running_, {});
    lock.unlock();
    for (const std::future<void>& work : waiting) work.wait();
    lock.lock();
  }
  return std::exchange(failure_, nullptr);
}

void RunInBackground(std::function<void()> work) { Ui().background.Start(std::move(work)); }

}  // namespace umpire::overlay
