// `umpire export`, and what the report says of the end.
#include <gmock/gmock.h>

#include "session/film/film_stretch.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "vision/sources/recording.h"

namespace umpire::app {
namespace {

using testing::HasSubstr;

class Export : public testing::Test {
 protected:
  void SetUp() override {
    const auto game = scratch_.Write(
        "game.yaml",
        "table: {size: [900, 600]}\nunits: [{name: Foot, side: Blue, base: {size: [60, 40]}}]");
    const auto actions = scratch_.Write("actions.yaml", R"(
- {time: 0, place: {unit: Foot, at: [450, 100]}}
- {time: 1, start: {}}
- {time: 600, move: {unit: Foot, to: [450, 400]}}
- {time: 900, end: {winner: Red}})");
    ASSERT_EQ(test::RunUmpire({"judge", game, actions, "-o", match_}).status, 0);
  }

  const test::Scratch scratch_;
  const std::string match_ = scratch_ / "game.match";
  const std::string film_ = scratch_ / "film.mp4";
};

TEST_F(Export, CutsOutTheWaitingAndDrawsTheFoul) {
  ASSERT_EQ(
      test::RunUmpire({"export", match_, "--moves", "--from", "5", "--to", "12:00", "-o", film_})
          .status,
      0);
  vision::Recording film({film_});
  EXPECT_NEAR(film.Duration().value, 4.5, 0.1);
  const auto foul_ink = [&](Seconds time) {
    film.Seek(time);
    cv::Mat pink;
    cv::inRange(film.Next().value().Colour(), cv::Scalar(110, 60, 210), cv::Scalar(190, 140, 255),
                pink);
    return cv::countNonZero(pink);
  };
  EXPECT_EQ(foul_ink(2_s), 0);
  EXPECT_GT(foul_ink(3_s), 500);
}

TEST_F(Export, ReplacesOnlyItsOwnFilmsAndRefusesAnEmptyStretch) {
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(test::RunUmpire({"export", match_, "--to", "0.2", "-o", film_}).status, 0);
  }
  const std::string board = test::ReadWhole(test::SourcePath("samples/calibration/board.mp4"));
  const std::string own = scratch_.Write("own.mp4", board);
  EXPECT_EQ(test::RunUmpire({"export", match_, "--to", "0.2", "-o", own}).status, 2);
  EXPECT_TRUE(test::ReadWhole(own) == board);
  EXPECT_THAT(test::RunUmpire({"export", match_, "--from", "1:00:00", "-o", film_}).err,
              HasSubstr("0:00 to 15:02"));
  EXPECT_THAT(test::RunUmpire({"export", match_, "-o", scratch_ / "film.gif"}).err,
              HasSubstr(".mp4"));
}

TEST_F(Export, TheReportHasTheDateAndTheResult) {
  const std::string year = test::RunProgram({"date", "+%Y"}).out.substr(0, 4);
  EXPECT_THAT(test::RunUmpire({"report", match_}).out,
              testing::AllOf(HasSubstr(year + "</p><h1>"), HasSubstr("Red won in round 1.")));
}

TEST(FilmShots, JoinWhereMovesComeClose) {
  const auto shots = session::ShotsOf({.moves_only = true}, 100_s, {1_s, 4_s, 50_s, 99_s});
  ASSERT_EQ(shots.size(), 3U);
  EXPECT_EQ(shots[0].from, 0_s);
  EXPECT_EQ(shots[0].to, 6_s);
  EXPECT_EQ(shots[2].to, 100_s);
}

}  // namespace
}  // namespace umpire::app
