// Whole runs of the program, beside FFmpeg's: starting, and refereeing the sample's busy film.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "tests/support/films.h"
#include "tests/support/sample_match.h"

namespace umpire::test {
namespace {

// The two take turns, so that they meet the same load. Returns Umpire's last run.
Finished Race(benchmark::State& state, const Words& ours, const Words& ffmpegs) {
  std::chrono::duration<double> our_time{}, their_time{};
  Finished finished;
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    finished = RunProgram(ours);
    const auto between = std::chrono::steady_clock::now();
    if (RunProgram(ffmpegs).status != 0 || finished.status != 0)
      state.SkipWithError("a run failed");
    our_time += between - start;
    their_time += std::chrono::steady_clock::now() - between;
  }
  state.counters["share_of_ffmpeg"] = our_time / their_time;
  state.counters["MB"] = static_cast<double>(finished.peak_kilobytes) / 1024;
  return finished;
}

void Starting(benchmark::State& state) {
  Race(state, {ProgramPath(), "--version"}, {"ffmpeg", "-version"});
}

void Referee(benchmark::State& state, const std::filesystem::path& film) {
  const Finished run = Race(state, {ProgramPath(), "analyse", SampleGame(), film, "--json"},
                            {"ffmpeg", "-v", "error", "-nostdin", "-i", film, "-f", "null", "-"});
  state.counters["rulings"] = static_cast<double>(std::ranges::count(run.out, '\n'));
}

void BusyFilm(benchmark::State& state) { Referee(state, SampleVideo()); }

// As a phone leaves it: stored on its side, with a tag, and with frames missing here and there.
void RotatedFilmOfVariableRate(benchmark::State& state) {
  const Scratch scratch;
  RunFfmpeg({"-i", SampleVideo(), "-vf",
             "transpose=clock,select='gt(mod(n*n,11),0)*gt(mod(n,7),0)'", "-fps_mode", "vfr",
             "-preset", "veryfast", "-crf", "22", "-g", "60", scratch / "side.mp4"});
  TagAsRotated(scratch / "side.mp4", scratch / "phone.mp4", 90);
  Referee(state, scratch / "phone.mp4");
}

BENCHMARK(Starting)->Iterations(9)->Unit(benchmark::kMillisecond);
BENCHMARK(BusyFilm)->Iterations(3)->Unit(benchmark::kSecond);
BENCHMARK(RotatedFilmOfVariableRate)->Iterations(3)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace umpire::test

BENCHMARK_MAIN();
