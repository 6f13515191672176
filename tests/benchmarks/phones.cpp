// Twenty phones on loopback: how soon a ruling reaches them all, and what they cost the camera.
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <httplib.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <ctime>
#include <thread>

#include "overlay/phones/broadcast.h"
#include "overlay/phones/phone_server.h"
#include "tests/support/process.h"
#include "tests/support/sample_match.h"

namespace umpire::test {
namespace {

using overlay::phones::SteadyNow;

constexpr int kPhones = 20;

// Phones that watch, and note when each was first sent each step.
class Audience {
 public:
  explicit Audience(const std::shared_ptr<session::Session>& running)
      : server_(std::in_place, running,
                overlay::phones::ListenAddress{"127.0.0.1", 0, "127.0.0.1"}) {
    for (int phone = 0; phone < kPhones; ++phone) phones_.emplace_back([this] { Watch(); });
    if (!Eventually([&] { return server_->OpenPages() == kPhones; }))
      throw std::runtime_error("The phones did not join.");
  }
  ~Audience() { server_.reset(); }
  Audience(const Audience&) = delete;
  Audience& operator=(const Audience&) = delete;

  // When the last of them had it.
  Seconds WaitForAll(StepNumber step) {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [&] { return arrivals_[step].size() == kPhones; });
    return arrivals_[step].back();
  }

 private:
  void Watch() {
    const std::string url = server_->Url();
    const std::size_t path = url.find('/', std::string_view("http://").size());
    std::string event;
    StepNumber last = 0;
    httplib::Client(url.substr(0, path))
        .Get(url.substr(path) + "events", [&](const char* data, std::size_t size) {
          constexpr std::string_view kKey = "\"seen\":";
          if (!event.append(data, size).ends_with("\n\n")) return true;
          if (const std::size_t at = event.rfind(kKey); at != std::string::npos) {
            const std::scoped_lock lock(mutex_);
            for (const StepNumber seen = std::stoul(event.substr(at + kKey.size(), 9));
                 last < seen;)
              arrivals_[++last].push_back(SteadyNow());
            arrived_.notify_all();
          }
          event.clear();
          return true;
        });
  }

  std::optional<overlay::phones::PhoneServer> server_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::map<StepNumber, std::vector<Seconds>> arrivals_;
  std::vector<std::jthread> phones_;
};

// From asking for an action, through judging and saving it, to the last phone. The table has 70
// units.
void RulingToEveryPhone(benchmark::State& state) {
  const Scratch scratch;
  const std::shared_ptr running = session::StartPlay(
      {.match = {.game = SourcePath("samples/table/game.yaml"), .match = scratch / "a.match"}}, {});
  const std::size_t units =
      running->SnapshotFor(session::kSharedScreen).view.situation->game.units.size();
  Audience audience(running);
  std::vector<Seconds> delays;
  for ([[maybe_unused]] auto iteration : state) {
    const std::size_t unit = delays.size() % units;
    const auto [rank, file] = std::div(static_cast<int>(unit), 12);
    const TablePoint at{100_mm + 140_mm * file + 0.1_mm * static_cast<double>(delays.size()),
                        100_mm + 140_mm * rank};
    const Seconds asked = SteadyNow();
    running->Submit({session::kSharedScreen,
                     session::request::Do{action::Place{{unit}, {.at = at, .facing = 0_deg}}}});
    delays.push_back(audience.WaitForAll(delays.size() + 1) - asked);
  }
  std::ranges::sort(delays);
  state.counters["median_ms"] = 1000 * delays[delays.size() / 2].value;
  state.counters["worst_ms"] = 1000 * delays.back().value;
}

// The processor time of all threads, the phones' own too, while the sample film is followed live.
double CostOfFollowing(bool with_phones) {
  const Scratch scratch;
  const std::shared_ptr running = session::StartPlay(
      {.match = {.game = SampleGame(), .match = scratch / "a.match"}, .cameras = {SampleVideo()}},
      {});
  std::optional<Audience> audience;
  if (with_phones) audience.emplace(running);
  const std::clock_t start = std::clock();
  std::this_thread::sleep_for(std::chrono::seconds(30));
  return static_cast<double>(std::clock() - start);
}

void FollowingWithPhones(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    state.counters["cost_over_none"] = CostOfFollowing(true) / CostOfFollowing(false);
  }
}

BENCHMARK(RulingToEveryPhone)->Iterations(300);
BENCHMARK(FollowingWithPhones)->Iterations(1);

}  // namespace
}  // namespace umpire::test

BENCHMARK_MAIN();
