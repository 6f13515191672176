#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <opencv2/core.hpp>
#include <random>
#include <thread>

#include "app/progress.h"
#include "record/match.h"
#include "tests/support/process.h"
#include "tests/support/sample_match.h"
#include "vision/sources/recording.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;

// A stretch of the sample from one of its key frames.
std::string CutSample(const Scratch& scratch, const std::string& from, const std::string& length) {
  const std::string file = scratch / ("from-" + from + ".mp4");
  EXPECT_EQ(RunProgram({"ffmpeg", "-v", "error", "-ss", from, "-i", SampleVideo(), "-t", length,
                        "-c", "copy", file})
                .status,
            0);
  return file;
}

void AwaitLines(const Process& process, long count) {
  ASSERT_TRUE(Eventually([&] { return std::ranges::count(process.OutputSoFar(), '\n') >= count; }));
}

TEST(Analyse, GivesTheSampleGameItsTrueRulingsAndKeepsThem) {
  const Scratch scratch;
  const std::string match = scratch / "elm.match";
  const Finished run = RunUmpire({"analyse", SampleGame(), SampleVideo(), "-o", match, "--json"});
  ASSERT_EQ(run.status, 0) << run.err;
  std::vector<nlohmann::json> rulings = JsonLinesOf(run.out);
  const std::vector<nlohmann::json> truth = TrueRulings();
  ASSERT_EQ(StoryOf(rulings), StoryOf(truth));

  rulings.erase(rulings.begin(), rulings.end() - std::ssize(truth));
  const record::Match kept = record::Match::OpenReadOnly(match);
  for (std::size_t i = 0; i < truth.size(); ++i) {
    SCOPED_TRACE(truth[i].dump());
    EXPECT_EQ(rulings[i]["verdict"], truth[i]["findings"].empty() ? "legal" : "illegal");
    EXPECT_NEAR(rulings[i]["time_s"], truth[i]["time_s"], 3);
    EXPECT_FALSE(kept.Picture(rulings[i]["step"]).empty());
    if (!truth[i].contains("at")) continue;
    for (const int axis : {0, 1}) EXPECT_NEAR(rulings[i]["at"][axis], truth[i]["at"][axis], 2);
  }
  EXPECT_EQ(RunUmpire({"log", match, "--json"}).out, run.out);

  const std::string before = ReadWhole(match);
  const Finished again = RunUmpire({"analyse", SampleGame(), SampleVideo(), "-o", match});
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr("never overwritten"));
  EXPECT_EQ(ReadWhole(match), before);
}

TEST(Analyse, KeepsAllThatItShowedThroughKillsAndGoesOnToTheSameEnd) {
  const Scratch scratch;
  const std::string match = scratch / "elm.match";
  std::mt19937 random(1);
  std::string source = SampleGame();
  for (const int signal : {SIGKILL, SIGINT, SIGKILL, SIGKILL}) {
    const long lines = std::uniform_int_distribution<long>(1, 3)(random);
    const std::chrono::milliseconds delay(std::uniform_int_distribution(0, 60)(random));
    SCOPED_TRACE(testing::Message()
                 << "signal " << signal << ", " << delay.count() << " ms after line " << lines);
    if (source == match &&
        StoryOf(JsonLinesOf(RunUmpire({"log", match, "--json"}).out)).size() > 14)
      break;
    Process process({ProgramPath(), "analyse", source, SampleVideo(), "-o", match, "--json"});
    AwaitLines(process, lines);
    std::this_thread::sleep_for(delay);
    process.Signal(signal);
    const std::string shown = process.Wait().out;

    const Finished log = RunUmpire({"log", match, "--json"});
    ASSERT_EQ(log.status, 0) << log.err;
    EXPECT_THAT(log.out, HasSubstr(shown));
    source = match;
  }
  ASSERT_EQ(RunUmpire({"analyse", match, SampleVideo()}).status, 0);
  EXPECT_EQ(StoryOf(JsonLinesOf(RunUmpire({"log", match, "--json"}).out)), StoryOf(TrueRulings()));
}

TEST(Analyse, ShowsNoRulingThatAFullDiskKeptOutOfTheMatch) {
  const Scratch scratch;
  const std::string match = scratch / "elm.match";
  const Finished run = RunProgram({"prlimit", "--fsize=900000", ProgramPath(), "analyse",
                                   SampleGame(), SampleVideo(), "-o", match, "--json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr(match));
  EXPECT_FALSE(StoryOf(JsonLinesOf(run.out)).empty());
  EXPECT_EQ(RunUmpire({"log", match, "--json"}).out, run.out);
}

TEST(Analyse, MergesTypedActionsByTimeAndRefusesOneWithNone) {
  const Scratch scratch;
  const std::string video = CutSample(scratch, "0", "17");
  const std::string timed = scratch.Write("timed.yaml", "- {time: 12, next: {}}\n");
  const Finished run = RunUmpire({"analyse", SampleGame(), video, "--actions", timed, "--json"});
  EXPECT_THAT(StoryOf(JsonLinesOf(run.out)),
              testing::ElementsAre("start", "move 1st Foot", "next", "move 2nd Foot too-far"));

  const std::string untimed = scratch.Write("untimed.yaml", "# No time\n- next\n");
  const Finished refused = RunUmpire({"analyse", SampleGame(), video, "--actions", untimed});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("untimed.yaml:2: this action has no time"));
}

TEST(Analyse, NamesTheOptionsForVideoWithNoBatonAndHonoursThem) {
  const Scratch scratch;
  std::string text = ReadWhole(SampleGame());
  text.replace(text.find("baton: 8"), 8, "baton: 77");
  const std::string game = scratch.Write("game.yaml", text);
  const std::string video = CutSample(scratch, "0", "17");

  const Finished unstarted = RunUmpire({"analyse", game, video, "--json"});
  EXPECT_EQ(unstarted.status, 0);
  EXPECT_THAT(unstarted.err, testing::AllOf(HasSubstr("nothing was judged"),
                                            HasSubstr("marker 77, was never seen"),
                                            HasSubstr("--sequence free"), HasSubstr("--start")));
  const Finished free =
      RunUmpire({"analyse", game, video, "--sequence", "free", "--start", "12", "--json"});
  EXPECT_THAT(StoryOf(JsonLinesOf(free.out)),
              testing::ElementsAre("start", "move 2nd Foot too-far"));
}

TEST(Analyse, StartsOnceAtTheTimeGivenThoughABatonIsPutDownBefore) {
  const Scratch scratch;
  const Finished run = RunUmpire({"analyse", SampleGame(), CutSample(scratch, "0", "8"),
                                  "--sequence", "free", "--start", "7", "--json"});
  const std::vector<nlohmann::json> rulings = JsonLinesOf(run.out);
  ASSERT_THAT(StoryOf(rulings), testing::ElementsAre("start"));
  EXPECT_EQ(rulings.back()["time_s"], 7);
}

TEST(Analyse, GivesTheTrueReasonWhyAFreeGameHadNothingToJudge) {
  const Scratch scratch;
  const std::string video = CutSample(scratch, "0", "2");
  const Finished late =
      RunUmpire({"analyse", SampleGame(), video, "--sequence", "free", "--start", "90"});
  EXPECT_THAT(late.err, testing::AllOf(HasSubstr("start at 1:30, but the video ends at 0:02"),
                                       testing::Not(HasSubstr("--s"))));

  const std::string game =
      scratch.Write("game.yaml",
                    "table: {size: [1829, 1219]}\ncamera: {height: 1520}\nrules: {sequence: free}\n"
                    "units: [{name: Foot, side: Blue, base: {marker: 99, size: [60, 40]}}]\n");
  EXPECT_THAT(RunUmpire({"analyse", game, video}).err,
              testing::AllOf(HasSubstr("no unit's marker"), testing::Not(HasSubstr("--s"))));
}

TEST(Analyse, TakesThePlayersOwnDieForTheNeutralsAtOnceOrAfterwards) {
  const Scratch scratch;
  const std::string video = CutSample(scratch, "0", "7");
  const std::string match = scratch / "elm.match";
  const auto entry_round = [](const Finished& run) {
    return JsonLinesOf(run.out).back()["state"]["neutral_entry_round"];
  };
  const Finished given =
      RunUmpire({"analyse", SampleGame(), video, "--neutral-die", "2", "--json"});
  EXPECT_EQ(entry_round(given), 8);
  EXPECT_THAT(StoryOf(JsonLinesOf(given.out)), testing::ElementsAre("neutral_entry", "start"));

  EXPECT_THAT(RunUmpire({"analyse", SampleGame(), video, "-o", match}).err,
              HasSubstr("--neutral-die"));
  const Finished corrected = RunUmpire({"analyse", match, video, "--neutral-die", "5", "--json"});
  EXPECT_EQ(entry_round(corrected), 5);
  EXPECT_THAT(corrected.err, testing::Not(HasSubstr("--neutral-die")));
  EXPECT_EQ(RunUmpire({"analyse", match, video, "--neutral-die", "5"}).out, "");
  EXPECT_EQ(RunUmpire({"analyse", match, video, "--neutral-die", "7"}).status, 2);
}

TEST(Analyse, GoesOnWithANewVideoThoughTheFirstWasRenamed) {
  const Scratch scratch;
  const std::string first = CutSample(scratch, "0", "6"), next = CutSample(scratch, "6", "6");
  const std::string match = scratch / "elm.match", twin = scratch / "twin.match",
                    renamed = scratch / "friday.mp4";
  ASSERT_EQ(RunUmpire({"analyse", SampleGame(), first, "-o", match}).status, 0);
  std::filesystem::copy_file(match, twin);
  std::filesystem::rename(first, renamed);
  EXPECT_THAT(RunUmpire({"analyse", match, next, renamed}).err,
              HasSubstr("can only follow the old"));
  for (const Finished& run : {RunUmpire({"analyse", match, next, "--json"}),
                              RunUmpire({"analyse", twin, renamed, next, "--json"})}) {
    const std::vector<nlohmann::json> rulings = JsonLinesOf(run.out);
    ASSERT_THAT(StoryOf(rulings), testing::ElementsAre("move 1st Foot")) << run.err;
    EXPECT_NEAR(rulings.back()["time_s"], TrueRulings().at(1)["time_s"], 1);
  }
  EXPECT_EQ(record::Match::OpenReadOnly(twin).Videos().at(0).file.filename(), "friday.mp4");
}

TEST(Analyse, RefusesAVideoThatIsNamedTwiceOrCopied) {
  const Scratch scratch;
  const std::string video = CutSample(scratch, "0", "1");
  for (const std::string& again : {video, scratch.Write("copy.mp4", ReadWhole(video)).string()}) {
    const Finished run = RunUmpire({"analyse", SampleGame(), video, again});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("judged twice"));
  }
}

TEST(Analyse, FailsOnAVideoThatIsCutOffAndGoesOnWithAWholeCopy) {
  const Scratch scratch;
  const std::string whole = scratch / "whole.mkv", match = scratch / "elm.match";
  RunProgram({"ffmpeg", "-v", "error", "-i", SampleVideo(), "-t", "17", "-c", "copy", whole});
  const std::string bytes = ReadWhole(whole);
  const std::string video = scratch.Write("game.mkv", bytes.substr(0, bytes.size() / 2));
  const Finished cut = RunUmpire({"analyse", SampleGame(), video, "-o", match, "--json"});
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.err, HasSubstr("game.mkv is cut off"));
  EXPECT_THAT(StoryOf(JsonLinesOf(cut.out)), testing::Contains("start"));

  EXPECT_EQ(RunUmpire({"analyse", match, whole}).status, 0);
  EXPECT_THAT(StoryOf(JsonLinesOf(RunUmpire({"log", match, "--json"}).out)),
              testing::ElementsAre("start", "move 1st Foot", "move 2nd Foot too-far"));
}

TEST(Analyse, WritesADebugFilmThatReplacesOnlyAnother) {
  const Scratch scratch;
  const std::string video = CutSample(scratch, "0", "1");
  for (const std::string name : {"debug.mp4", "debug.mp4", "debug.mkv"}) {
    const Finished run =
        RunUmpire({"analyse", SampleGame(), video, "--debug-film", scratch / name});
    ASSERT_EQ(run.status, 0) << run.err;
    vision::Recording film({scratch / name});
    EXPECT_GT(film.Duration(), 0.3_s);
    EXPECT_GT(cv::mean(film.Next().value().Grey())[0], 40);
  }
  const std::string bytes = ReadWhole(video);
  for (const std::string& precious : {video, scratch.Write("last-week.mp4", bytes).string()}) {
    EXPECT_EQ(RunUmpire({"analyse", SampleGame(), video, "--debug-film", precious}).status, 2);
    EXPECT_EQ(ReadWhole(precious), bytes);
  }
}

TEST(Analyse, RefusesFilesThatAreNoVideoOfTheTableAndLeavesNoMatch) {
  const Scratch scratch;
  const std::string blank = scratch / "blank.mp4";
  RunProgram({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=gray:s=640x360:d=2", blank});
  const std::string match = scratch / "none.match";
  for (const std::string& video : {(scratch / "missing.mp4").string(),
                                   scratch.Write("empty.mp4", "").string(), SampleGame(), blank}) {
    const Finished run = RunUmpire({"analyse", SampleGame(), video, "-o", match});
    EXPECT_EQ(run.status, 2) << video;
    EXPECT_THAT(run.err, HasSubstr(video == blank ? "anchor" : video));
    EXPECT_FALSE(std::filesystem::exists(match));
  }
}

TEST(Progress, EstimatesTheTimeLeftFromThisRunAlone) {
  EXPECT_EQ(app::ProgressText(600_s, 1800_s, 7200_s, 20_s),
            "30:00 of 2:00:00 (25%), about 1:30 left");
  EXPECT_EQ(app::ProgressText(600_s, 600_s, 7200_s, 2_s), "10:00 of 2:00:00");
}

}  // namespace
}  // namespace umpire::test
