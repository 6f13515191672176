// The soak: hours of random play under random hardships, through the tracker, the reading of events
// and the rules. Each game has a seed of its own, so any fault can be run again by itself.
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <opencv2/core/utility.hpp>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "rules/interpreter/interpreter.h"
#include "tests/benchmarks/night/film.h"
#include "tests/benchmarks/night/scorecard.h"
#include "vision/sources/video_writer.h"
#include "vision/tracking/tracker.h"

namespace umpire::night {
namespace {

constexpr const char* kOptions =
    "{help      |    | show this}"
    "{games     | 10 | how many games, each with the next seed}"
    "{minutes   | 60 | the length of each}"
    "{seed      | 1  | of the first}"
    "{mat       |    | green, grey, sand, snow or black, in place of the seed's}"
    "{hardships |    | in place of the seed's: none, or some of clutter,leaning,sunlight,flicker,"
    "automatic,focus,webcam,knocks,sway,steadied,trembling}"
    "{from      | 0  | take each game up at this second, when no hand is in view}"
    "{until     |    | stop each at this second}"
    "{film      |    | write the tracker's debug film of the last minute to this .mkv}"
    "{faults    | 5  | how many of each game's faults to list}";

constexpr const char* kSimplifications =
    "Simplified: a flat 1100 x 700 mm table with 16 units, painted at 960 x 640 and 10 frames a\n"
    "second with no video coding or lens distortion. Arms and clutter are flat shapes, and keep "
    "off\n"
    "a piece that is being played. There is no terrain, fire or neutral. A still table is crossed "
    "in\n"
    "leaps of 2 s, as `analyse` does between key frames.\n";

struct Run {
  Score score;
  std::vector<Miscall> miscalls;
  long frames = 0;
  double early_megabytes = 0,
         late_megabytes = 0;    // Of the heap, a tenth of the way in and at the end.
  Seconds painting, following;  // Of the processor's time.
};

Seconds ProcessorTime() { return {static_cast<double>(std::clock()) / CLOCKS_PER_SEC}; }

double HeapMegabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

vision::BelievedTable BelievedAt(const Script& script, Seconds time) {
  vision::BelievedTable believed;
  const std::vector<std::optional<Held>> places = script.PiecesAt(time);
  for (std::size_t i = 0; time > 0_s && i < places.size(); ++i) {
    if (places[i] && script.pieces[i].base)
      believed.bases[*script.pieces[i].base] = places[i]->pose;
  }
  return believed;
}

Run Play(const Script& script, const Hardships& hardships, const cv::CommandLineParser& options) {
  constexpr long kBetweenKeyFrames = 20;
  const Seconds from{options.get<double>("from")};
  const Seconds until =
      options.has("until") ? Seconds{options.get<double>("until")} : script.length;
  const Seconds film_from = std::max(from, until - 60_s);
  const Seconds began = ProcessorTime();
  Run run;
  Film film(script, hardships);
  const auto paint = [&](long number) {
    const Seconds before = ProcessorTime();
    vision::Frame frame = film.At(0.1_s * static_cast<double>(number));
    run.painting += ProcessorTime() - before;
    return frame;
  };
  vision::Tracker tracker(ModelOf(script.truth.GetGame()), std::nullopt, BelievedAt(script, from));
  Scorecard scorecard(script, from);
  Interpreter interpreter(scorecard, {});
  std::optional<vision::VideoWriter> writer;
  std::optional<long> refused_key;
  for (long number = std::lround(from / 0.1_s); number < std::lround(until / 0.1_s);
       ++number, ++run.frames) {
    std::optional<vision::Frame> frame;
    const long key = (number + kBetweenKeyFrames - 1) / kBetweenKeyFrames * kBetweenKeyFrames;
    if (run.frames > 0 && tracker.IsIdle() && key != refused_key) {
      frame = paint(key);
      if (tracker.SeesChange(*frame)) {
        refused_key = key;
        frame.reset();
      } else {
        number = key;
      }
    }
    if (!frame) frame = paint(number);
    scorecard.SetClock(frame->Time());
    for (const vision::TrackedEvent& tracked : tracker.Feed(*frame))
      interpreter.Read(tracked.event);
    interpreter.AdvanceTo(tracker.CompleteUntil());
    static_cast<void>(tracker.TakeWarnings());
    if (run.early_megabytes == 0 && frame->Time() > from + (until - from) / 10)
      run.early_megabytes = HeapMegabytes();
    if (!options.has("film") || frame->Time() < film_from) continue;
    const vision::Frame drawn(frame->Time(), tracker.DebugPicture());
    if (!writer) writer.emplace(options.get<std::string>("film"), drawn.Size());
    writer->Write(drawn, drawn.Time() - film_from);
  }
  if (writer) writer->Finish();
  run.late_megabytes = HeapMegabytes();
  run.score = scorecard.Tally(run.miscalls);
  run.following = ProcessorTime() - began - run.painting;
  return run;
}

Conditions ChooseConditions(int seed, const cv::CommandLineParser& options) {
  Conditions conditions = RandomConditions(seed);
  if (options.has("mat")) conditions.mat = options.get<std::string>("mat");
  if (std::ranges::count(kMatNames, conditions.mat) == 0)
    throw std::invalid_argument("no mat is called " + conditions.mat);
  if (!options.has("hardships")) return conditions;
  conditions.hardships.clear();
  std::istringstream names(options.get<std::string>("hardships"));
  for (std::string name; std::getline(names, name, ',') && name != "none";) {
    if (std::ranges::count(kHardshipNames, name) == 0)
      throw std::invalid_argument("no hardship is called " + name);
    conditions.hardships.insert(name);
  }
  return conditions;
}

void PrintRun(int seed, const Conditions& conditions, const Run& run, std::size_t most_faults) {
  std::string mix = conditions.mat;
  for (const std::string& hardship : conditions.hardships) mix += " " + hardship;
  const Score& score = run.score;
  fmt::print("{:4} {:7} {:6} {:4} {:5} {:7} {:9} {:6} {:5.0f} {:6.0f} {:5.1f} {:5.1f}  {}\n", seed,
             score.actions, score.missed, score.late, score.false_calls, score.false_illegal,
             score.withdrawn, run.frames, run.painting.value, run.following.value,
             run.early_megabytes, run.late_megabytes, mix);
  for (std::size_t i = 0; i < std::min(most_faults, run.miscalls.size()); ++i) {
    fmt::print("     {:7.1f} s  {}\n", run.miscalls[i].time.value, run.miscalls[i].text);
  }
  std::fflush(stdout);
}

void Soak(const cv::CommandLineParser& options) {
  const int first = options.get<int>("seed"), games = options.get<int>("games");
  const Seconds length = 60_s * options.get<double>("minutes");
  if (!options.check() || games < 1 || length < 180_s)
    throw std::invalid_argument("give at least one game, of at least 3 minutes");
  fmt::print("{}\n{:>70}{:>12}\n", kSimplifications, "core-seconds", "heap, MB");
  fmt::print(
      "seed actions missed late false illegal withdrawn frames paint follow early   end  "
      "conditions\n");
  Score total;
  for (int seed = first; seed < first + games; ++seed) {
    const Script script = WriteScript(seed, length);
    const Conditions conditions = ChooseConditions(seed, options);
    const Run run = Play(script, Hardships(script, conditions, seed), options);
    PrintRun(seed, conditions, run, options.get<int>("faults"));
    total += run.score;
  }
  if (options.has("until") || options.get<double>("from") > 0) return;
  const double hours = games * (length / 3600_s);
  fmt::print(
      "\nEach hour, over {:.1f}: {:.0f} actions, {:.1f} missed, {:.1f} late, {:.1f} false calls, "
      "{:.1f} false illegal verdicts.\n",
      hours, total.actions / hours, total.missed / hours, total.late / hours,
      total.false_calls / hours, total.false_illegal / hours);
  fmt::print(
      "The target, of no false illegal verdict and under one missed or late action an hour, is "
      "{}.\n",
      total.false_illegal == 0 && total.missed + total.late < hours ? "met" : "NOT MET");
}

}  // namespace
}  // namespace umpire::night

int main(int argc, char** argv) try {
  cv::CommandLineParser options(argc, argv, umpire::night::kOptions);
  options.about("Options are given as --games=2.");
  cv::setNumThreads(1);
  if (options.has("help")) {
    options.printMessage();
  } else {
    umpire::night::Soak(options);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "night: {}\n", error.what());
  return 2;
}
