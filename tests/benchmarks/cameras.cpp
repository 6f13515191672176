// One, two and three cameras, followed live with no window.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <ctime>
#include <thread>

#include "platform/process.h"
#include "session/session.h"
#include "tests/support/films.h"
#include "tests/support/sample_match.h"

namespace umpire::test {
namespace {

constexpr Seconds kWatched{40};

// Each camera sees the whole sample game at 1080p, which is the most work for joining them.
void FollowLive(benchmark::State& state) {
  static double cost_of_one = 0;
  const Scratch scratch;
  std::vector<std::string> cameras;
  for (int camera = 0; camera < state.range(); ++camera) {
    cameras.push_back(scratch / (std::to_string(camera) + ".mp4"));
    RunFfmpeg({"-t", "45", "-i", SampleVideo(), "-vf", "fps=30,scale=1920:1080", "-preset",
               "veryfast", "-crf", std::to_string(21 + camera), cameras.back()});
  }
  for ([[maybe_unused]] auto iteration : state) {
    const std::clock_t start = std::clock();
    const auto running = session::StartPlay(
        {.match = {.game = SampleGame(), .match = scratch / "a.match"}, .cameras = cameras}, {});
    std::this_thread::sleep_for(std::chrono::duration<double>(kWatched.value));
    const session::View view = running->SnapshotFor(session::kSharedScreen).view;
    const double cost = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (cameras.size() == 1) cost_of_one = cost;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["cores"] = cost / kWatched.value;
    state.counters["cost_over_one"] = cost / cost_of_one;
    state.counters["seconds_behind"] = (kWatched - view.time).value;
    state.counters["steps"] = static_cast<double>(view.situation->LastStep());
    state.counters["peak_mb"] = static_cast<double>(usage.ru_maxrss) / 1024;
  }
}

BENCHMARK(FollowLive)->DenseRange(1, 3)->Iterations(1);

}  // namespace
}  // namespace umpire::test

int main(int count, char** arguments) {
  umpire::platform::PrepareProcess();
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
