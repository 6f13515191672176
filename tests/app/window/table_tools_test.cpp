// Open fouls, formations, groups, sharing, and photos in a match.
#include <gmock/gmock.h>

#include "rules/history/history.h"
#include "tests/app/window/window_test.h"
#include "vision/sources/recording.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;

class TableTools : public WindowTest {
 protected:
  [[nodiscard]] UnitPoses PosesOfUnit(std::size_t unit) const {
    return Kept().LoadHistory().State().units[UnitId{unit}].poses;
  }
};

TEST_F(TableTools, FoulsStayCountedUntilPutRightOrAllowed) {
  Open("play", kFordGame, std::string(kFordOpening) + R"(
- move: {unit: Foot, to: [500, 400]}
- move: {unit: Horse, to: [600, 400]}
- pass
)");
  desk_.WaitFor("Open fouls: 2");
  desk_.Screenshot("open-fouls");
  StepByDrag({500_mm, 400_mm}, {500_mm, 150_mm});
  desk_.WaitFor("Open fouls: 1");
  StepByKey("n");
  desk_.WaitFor("Verdict: Recorded");
  desk_.WaitFor("Open fouls: 1");
  StepByClick("Allow");
  desk_.WaitFor("Open fouls: None");
}

TEST_F(TableTools, AUnitChangesFormationAndAGroupMovesOnATurnedMap) {
  Open("play", kFordGame, kFordOpening);
  desk_.ClickAt({800_mm, 150_mm});
  StepByClick("Column");
  EXPECT_NEAR(PosesOfUnit(1)[1].pose.at.y.value, 130, 0.01);
  desk_.Press("Escape");
  desk_.Press("u");
  desk_.Xdotool({"keydown", "Control_L"});
  desk_.Drag({400_mm, 50_mm}, {950_mm, 250_mm});
  desk_.Xdotool({"keyup", "Control_L"});
  desk_.WaitFor("Drag any of the group");
  desk_.Screenshot("group-turned");
  desk_.Drag({500_mm, 150_mm}, {500_mm, 230_mm});
  desk_.WaitFor("Steps: 9.");
  EXPECT_NEAR(PosesOfUnit(0)[0].pose.at.y.value, 230, 4);
  EXPECT_NEAR(PosesOfUnit(1)[1].pose.at.y.value, 210, 4);
}

TEST_F(TableTools, AnEndedGameOffersItsReportAndItsFilm) {
  Open("play", kFordGame,
       std::string(kFordOpening) + "- {time: 1, move: {unit: Foot, to: [500, 250]}}");
  desk_.Press("a");
  desk_.Click("End the game");
  desk_.Click("A draw");
  StepByKey("Return");
  desk_.Click("Report");
  desk_.WaitFor("The report is saved");
  EXPECT_THAT(ReadWhole(desk_.Home() / "game-report.html"), HasSubstr("Drawn in round 1."));
  desk_.Click("Export a film");
  desk_.Fill("To", "0:02");
  desk_.Screenshot("film-panel");
  desk_.Click("Make the film");
  desk_.WaitFor("The film is saved");
  EXPECT_NEAR(vision::Recording({desk_.Home() / "game-film-1.mp4"}).Duration().value, 2, 0.1);
}

TEST_F(TableTools, APastedPhotoIsMeasuredWhileTheMatchGoesOn) {
  Open("play", ReadWhole(SourcePath("samples/table/game.yaml")), "- start");
  desk_.Press("ctrl+v");
  desk_.WaitFor("Nothing to paste");
  const std::string png = desk_.Home() / "copied.png";
  ASSERT_EQ(RunProgram({"ffmpeg", "-i", SourcePath("samples/table/photo.jpg"), png}).status, 0);
  desk_.Copy(png, "image/png");
  desk_.Press("ctrl+v");
  desk_.WaitFor("of 100 bases found");
  desk_.Copy(
      desk_.Home().Write("name.txt", "file://" + SourcePath("samples/sheet/photo.jpg").string()),
      "UTF8_STRING");
  desk_.Press("ctrl+v");
  desk_.WaitFor("The sheet of paper");
  desk_.Click("‹  Back to the game");
  desk_.WaitFor("Round: 1");
}

}  // namespace
}  // namespace umpire::test
