#include "overlay/frame/job.h"

#include <mutex>
#include <vector>

#include "overlay/frame/window.h"

namespace umpire::overlay {
namespace {

std::mutex running_mutex;
std::vector<std::future<void>> running_work;

}  // namespace

void RunInBackground(std::function<void()> work) {
  const std::scoped_lock lock(running_mutex);
  std::erase_if(running_work, [](const std::future<void>& done) {
    return done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  running_work.push_back(std::async(std::launch::async, [work = std::move(work)]() mutable {
    work();
    work = nullptr;  // What it holds is let go here, and not on the window's thread.
    WakeWindow();
  }));
}

void FinishBackgroundWork() {
  while (true) {
    std::vector<std::future<void>> waiting;
    {
      const std::scoped_lock lock(running_mutex);
      waiting.swap(running_work);
    }
    if (waiting.empty()) return;
    for (const std::future<void>& work : waiting) work.wait();
  }
}

}  // namespace umpire::overlay
