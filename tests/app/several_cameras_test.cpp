#include <gmock/gmock.h>

#include "record/game_file.h"
#include "record/match.h"
#include "tests/app/setup/pick_file.h"
#include "tests/support/desktop.h"
#include "tests/support/films.h"
#include "tests/support/sample_match.h"
#include "vision/stills/photo.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;

// The sample film, cut into two pictures that overlap.
class SampleInHalves : public testing::Test {
 protected:
  // `options` say which stretch.
  std::string Half(const std::string& name, bool is_left,
                   std::vector<std::string> options = {}) const {
    options.insert(options.end(),
                   {"-i", SampleVideo(), "-vf",
                    is_left ? "fps=15,crop=iw*0.6:ih:0:0" : "fps=15,crop=iw*0.6:ih:iw*0.4:0",
                    "-preset", "ultrafast", "-crf", "20", scratch_ / name});
    RunFfmpeg(options);
    return scratch_ / name;
  }

  Scratch scratch_;
  std::string match_ = scratch_ / "game.match";
};

TEST_F(SampleInHalves, GiveTheWholeStoryThoughOneBeganLateAndReplayAsOneTable) {
  const Finished run = RunUmpire({"analyse", SampleGame(), Half("a.mp4", true), "--view",
                                  Half("b.mp4", false, {"-ss", "1"}), "--json", "-o", match_});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(StoryOf(JsonLinesOf(run.out)), StoryOf(TrueRulings()));
  const record::Match match = record::Match::OpenReadOnly(match_);
  EXPECT_NEAR(match.Videos(1).at(0).start.value, 1, 0.3);
  const cv::Mat table = vision::DecodePhoto(match.Picture(match.LastStep()), "").pixels;
  for (const int x : {table.cols / 10, table.cols * 9 / 10})
    EXPECT_GT(cv::mean(table.col(x))[1], 60);

  Desktop desktop;
  desktop.Start({"replay", match_});
  desktop.Press("End");
  desktop.WaitFor("Steps: " + std::to_string(match.LastStep()));
  desktop.Screenshot("replay-two-cameras");
}

TEST_F(SampleInHalves, WithNoPlayInCommonAreRefused) {
  const Finished run = RunUmpire({"analyse", SampleGame(), Half("a.mp4", true, {"-t", "12"}),
                                  "--view", Half("b.mp4", false, {"-sseof", "-12"}), "-o", match_});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("b.mp4: this film has no play in common with"));
  EXPECT_FALSE(std::filesystem::exists(match_));
}

TEST_F(SampleInHalves, AreSetUpTogetherAndPlayedLive) {
  Desktop desktop;
  record::SaveGame(desktop.Home() / "game.yaml", record::ReadGame(SampleGame()));
  desktop.Start({});
  PickFile(desktop, "Open a game or a match", "game.yaml");
  desktop.Click("Camera");
  desktop.Click("Video file");
  PickFile(desktop, "Choose a video…", Half("a.mp4", true, {"-t", "15"}));
  desktop.WaitFor("of the table is outside the picture");
  desktop.Click("Coverage");
  desktop.Screenshot("setup-coverage-half");
  desktop.Click("Add a camera");
  desktop.Click("Video file");
  PickFile(desktop, "Choose a video…", Half("b.mp4", false, {"-t", "15"}));
  desktop.WaitFor("8 of 8 anchors");
  EXPECT_FALSE(desktop.Shows("outside the picture"));
  desktop.Screenshot("setup-coverage-whole");
  desktop.Click("Picture");
  desktop.Screenshot("setup-second-camera");
  desktop.Click("Play");
  desktop.Click("Save and play");
  desktop.WaitFor("1st Foot moves");
  desktop.Screenshot("play-two-cameras");
  for (const char* at_an_end : {"Jaegers", "Town guard"})
    EXPECT_TRUE(desktop.Shows(at_an_end)) << at_an_end;
}

TEST(SeveralPhotos, NeedOneLensForAllOrOneEach) {
  const std::string photo = SourcePath("samples/table/photo.jpg");
  const Finished run = RunUmpire({"locate", SourcePath("samples/table/game.yaml"), photo, photo,
                                  photo, "--lens", "a.yaml", "--lens", "none"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("2 were given, for 3 views"));
}

TEST(LongTable, HasFourMoreAnchorsButForMarkersInUse) {
  const auto count = [](const std::string& game) {
    return AnchorsOf(ModelOf(record::ParseGame(game, "")).table).size();
  };
  EXPECT_EQ(count("table: {size: 6x4 ft}"), 8U);
  EXPECT_EQ(count("table: {size: 12x6 ft}"), 12U);
  EXPECT_EQ(count("{table: {size: 12x6 ft}, tokens: {baton: 19}}"), 12U);
  EXPECT_EQ(
      count("{table: {size: 12x6 ft}, tokens: {baton: 19}, entry_points: {name: A, marker: 17}}"),
      11U);
}

}  // namespace
}  // namespace umpire::test
