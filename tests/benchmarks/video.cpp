// Follows a painted game at 4K: against FFmpeg's decoding, against OpenCV's detector, for the delay
// before a move is known, and for memory. The game is still for nine tenths of its length.
#include <benchmark/benchmark.h>

#include <chrono>
#include <ctime>
#include <fstream>
#include <opencv2/core/utility.hpp>

#include "calibration/marker_family.h"
#include "platform/process.h"
#include "rules/game/model/game.h"  // Or clang-tidy takes its Counter for Google Benchmark's.
#include "tests/support/films.h"
#include "tests/support/process.h"
#include "tests/support/staged_table.h"
#include "vision/tracking/follow_recording.h"

namespace umpire::test {
namespace {

constexpr int kCrowd = 60;
constexpr int kRepeats = 10;

// The staged units, and sixty more that only stand there.
TableModel CrowdedModel() {
  TableModel model = StagedModel(1800_mm, 1200_mm);
  model.marker_size = 16_mm;
  model.camera_height = 1500_mm;
  for (int i = 0; i < kCrowd; ++i) {
    TableUnit unit = model.units[kFoot.unit];
    unit.bases[0].markers[0].id = {100 + i};
    model.units.Add(unit);
  }
  return model;
}

struct PaintedGame {
  Scratch scratch;
  std::filesystem::path once = scratch / "once.mp4", repeated = scratch / "repeated.mp4";
  std::vector<Seconds> hands_let_go;

  // It ends as it began, so that it can be repeated.
  PaintedGame() {
    const TableModel model = CrowdedModel();
    Film film;
    StagedTable table(model, CameraOver(model.table, 3840, 2160),
                      [&](Seconds time, const cv::Mat& picture) { film.Add(time, picture); });
    for (int i = 0; i < kCrowd; ++i) {
      const int rank = i / 20;
      table.bases[{{kReserve.unit.index + 1 + i}}] = {
          {{130_mm + 80_mm * (i % 20), 130_mm + 110_mm * rank}}};
    }
    const Pose home{{700_mm, 500_mm}};
    table.bases[kFoot] = {home};
    for (const Pose to : {Pose{{760_mm, 720_mm}, 20_deg}, home}) {
      table.Wait(7_s);
      hands_let_go.push_back(table.Move(kFoot, to));
      table.Wait(4.7_s);
    }
    film.Write(once, 30, {"-c:v", "libx264", "-preset", "veryfast", "-crf", "24", "-g", "60"});
    RunFfmpeg({"-stream_loop", std::to_string(kRepeats - 1), "-i", once, "-c", "copy", repeated});
  }
};

const PaintedGame& ThePaintedGame() {
  static const PaintedGame kGame;
  return kGame;
}

bool IsMoveOfFoot(const TableEvent& event) {
  const auto* rested = std::get_if<event::UnitRested>(&event.what);
  return rested && rested->unit == kFoot.unit && event.time > 2_s;
}

int CountMoves(const std::filesystem::path& file) {
  vision::Tracker tracker(CrowdedModel());
  int moves = 0;
  FollowRecording(vision::Recording({file}), tracker, 0_s,
                  {.on_event = [&](const vision::TrackedEvent& tracked) {
                    moves += IsMoveOfFoot(tracked.event);
                  }});
  return moves;
}

template <typename Job>
double WallSeconds(const Job& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Of this thread alone, so that the decoder's threads are left out.
template <typename Job>
double ThreadSeconds(const Job& job) {
  const auto now = [] {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  };
  const double start = now();
  job();
  return now() - start;
}

void AgainstDecoding(benchmark::State& state) {
  const PaintedGame& game = ThePaintedGame();
  for ([[maybe_unused]] auto iteration : state) {
    int moves = 0;
    const double following = WallSeconds([&] { moves = CountMoves(game.repeated); });
    const double decoding =
        WallSeconds([&] { RunFfmpeg({"-i", game.repeated, "-f", "null", "-"}); });
    if (moves != 2 * kRepeats) state.SkipWithError("the moves were not found");
    state.counters["share_of_ffmpeg"] = following / decoding;
    state.counters["key_frames_alone"] =
        WallSeconds(
            [&] { RunFfmpeg({"-skip_frame", "nokey", "-i", game.repeated, "-f", "null", "-"}); }) /
        decoding;
  }
}

// Every frame is fed, as in live play, and both sides have one thread.
void AgainstOpenCvAndDelay(benchmark::State& state) {
  const PaintedGame& game = ThePaintedGame();
  cv::setNumThreads(0);
  for ([[maybe_unused]] auto iteration : state) {
    vision::Recording recording({game.once});
    vision::Tracker tracker(CrowdedModel());
    const calibration::MarkerFamily family(CrowdedModel().marker_family);
    constexpr int kDetectEvery = 60;
    double following = 0;
    double detecting = 0;
    double delay = 0;
    int frames = 0;
    int detections = 0;
    std::size_t moves = 0;
    for (; const auto frame = recording.Next(); ++frames) {
      std::vector<vision::TrackedEvent> events;
      const double took = ThreadSeconds([&] { events = tracker.Feed(*frame); });
      following += took;
      for (const vision::TrackedEvent& tracked : events) {
        if (IsMoveOfFoot(tracked.event))
          delay = std::max(delay, (frame->Time() - game.hands_let_go.at(moves++)).value + took);
      }
      if (frames % kDetectEvery != 0) continue;
      detecting +=
          ThreadSeconds([&] { benchmark::DoNotOptimize(DetectWithOpenCv(frame->Grey(), family)); });
      ++detections;
    }
    if (moves != game.hands_let_go.size()) state.SkipWithError("the moves were not found");
    state.counters["ms_per_frame"] = 1000 * following / frames;
    state.counters["share_of_aruco"] = (following / frames) / (detecting / detections);
    state.counters["delay_s"] = delay;
  }
  cv::setNumThreads(-1);
}

// Each length is followed by a process of its own, which says how large it grew.
void PeakMemory(benchmark::State& state) {
  const PaintedGame& game = ThePaintedGame();
  const auto megabytes = [](const std::filesystem::path& file) {
    return std::stod(
               RunProgram({std::filesystem::read_symlink("/proc/self/exe"), "--peak-of", file})
                   .out) /
           1024;
  };
  for ([[maybe_unused]] auto iteration : state) {
    state.counters["MB"] = megabytes(game.once);
    state.counters["MB_ten_times_as_long"] = megabytes(game.repeated);
  }
}

// The first seven seconds of the game, in which nothing moves, are fed over and over at 1080p.
void StillTableLive(benchmark::State& state) {
  constexpr int kFramesASecond = 30, kSettling = 30 * kFramesASecond, kTimed = 120 * kFramesASecond;
  const PaintedGame& game = ThePaintedGame();
  const std::filesystem::path file = game.scratch / "still.mp4";
  RunFfmpeg({"-t", "6", "-i", game.once, "-vf", "scale=1920:1080,noise=alls=4:allf=t", "-preset",
             "veryfast", file});
  std::vector<vision::Frame> frames;
  for (vision::Recording recording({file}); const auto frame = recording.Next();)
    frames.push_back(*frame);
  cv::setNumThreads(0);
  for ([[maybe_unused]] auto iteration : state) {
    vision::Tracker tracker(CrowdedModel());
    const auto feed = [&](int from, int until) {
      for (int i = from; i < until; ++i)
        benchmark::DoNotOptimize(
            tracker.Feed(frames[i % frames.size()].At(1_s * i / kFramesASecond)));
    };
    feed(0, kSettling);
    state.counters["cores"] =
        ThreadSeconds([&] { feed(kSettling, kSettling + kTimed); }) * kFramesASecond / kTimed;
    if (tracker.PiecesInView().size() < kCrowd) state.SkipWithError("the bases were not read");
  }
  cv::setNumThreads(-1);
}

// The figure that wait4 gives would be no lower than the parent's.
void PrintPeakKilobytes() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) std::puts(line.substr(6).c_str());
  }
}

BENCHMARK(AgainstDecoding)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(AgainstOpenCvAndDelay)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(StillTableLive)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(PeakMemory)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace umpire::test

int main(int count, char** arguments) {
  umpire::platform::PrepareProcess();
  if (count == 3 && std::string_view(arguments[1]) == "--peak-of") {
    umpire::test::CountMoves(arguments[2]);
    umpire::test::PrintPeakKilobytes();
    return 0;
  }
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
