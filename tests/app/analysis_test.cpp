#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <random>
#include <thread>

#include "app/progress.h"
#include "record/match.h"
#include "tests/support/process.h"
#include "tests/support/sample_match.h"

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
  std::mt19937 random(std::random_device{}());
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
                                            HasSubstr("--sequence free"), HasSubstr("--start")));
  const Finished free =
      RunUmpire({"analyse", game, video, "--sequence", "free", "--start", "12", "--json"});
  EXPECT_THAT(StoryOf(JsonLinesOf(free.out)),
              testing::ElementsAre("start", "move 2nd Foot too-far"));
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
