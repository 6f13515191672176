// `umpire print` and `umpire calibrate`, run as a player runs them.
#include <gmock/gmock.h>

#include <opencv2/core.hpp>

#include "app/board_option.h"
#include "calibration/lens_file.h"
#include "record/game_file.h"
#include "rules/vocabulary/input_error.h"
#include "tests/support/painted_board.h"
#include "tests/support/process.h"
#include "vision/stills/photo.h"

namespace umpire::app {
namespace {

std::string TextOfPdf(const std::filesystem::path& pdf) {
  return test::RunProgram({"pdftotext", pdf, "-"}).out;
}

// Returns the start of a command line that calibrates from them.
std::vector<std::string> PhotographBoard(const test::Scratch& scratch,
                                         const std::vector<std::size_t>& which) {
  const calibration::Board board = calibration::KitBoard();
  const auto views = test::ViewsOfBoard(board, calibration::PlainLens(960, 540, {800}));
  std::vector<std::string> command{"calibrate", "-o", scratch / "lens.yaml"};
  for (const std::size_t i : which) {
    std::string jpeg = vision::EncodeJpeg(test::PaintTable(views.at(i), test::BoardFlats(board)));
    // The phone was pointing down, and tagged each photo as lying a different way.
    std::string tag(
        "\xFF\xE1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0",
        36);
    tag[tag.find('?')] = "\x06\x01\x03\x08"[i % 4];
    command.push_back(scratch.Write(std::to_string(i) + ".jpg", jpeg.insert(2, tag)));
  }
  return command;
}

TEST(PrintCommand, NeedsOnlyTheTablesSize) {
  const test::Scratch scratch;
  const auto done = test::RunUmpire(
      {"print", scratch.Write("game.yaml", "display: in\ntable: {size: [6 ft, 4 ft]}"), "--paper",
       "Letter", "-o", scratch / "kit.pdf"});
  EXPECT_EQ(done.status, 0);
  EXPECT_EQ(done.err, "");
  EXPECT_THAT(done.out, testing::HasSubstr("of Letter"));
  EXPECT_THAT(TextOfPdf(scratch / "kit.pdf"), testing::HasSubstr("4: middle of the south edge"));
}

TEST(PrintCommand, ReprintsOneUnit) {
  const test::Scratch scratch;
  const std::string game = test::SourcePath("samples/elm-ford/game.yaml");
  EXPECT_THAT(test::RunUmpire({"print", game, "-o", scratch / "kit.pdf", "--unit", "hussars"}).out,
              testing::HasSubstr("1 page of"));
  EXPECT_THAT(
      TextOfPdf(scratch / "kit.pdf"),
      testing::AllOf(testing::HasSubstr("Hussars"), testing::Not(testing::HasSubstr("Lancers"))));
  EXPECT_THAT(test::RunUmpire({"print", game, "-o", scratch / "kit.pdf", "--unit", "Husars"}).err,
              testing::HasSubstr("Did you mean"));
}

TEST(PrintCommand, RefusesBadOptionsAndKeepsTheGameFile) {
  const test::Scratch scratch;
  const std::string game = scratch.Write("game.yaml", "table: {size: [900, 600]}");
  for (const auto& [option, value] : {std::pair("--paper", "a3"),
                                      {"--only", "tabs"},
                                      {"--only", "dice"},
                                      {"--names", "over"},
                                      {"--labels", "L1"}}) {
    EXPECT_EQ(test::RunUmpire({"print", game, "-o", scratch / "kit.pdf", option, value}).status, 2)
        << value;
  }
  EXPECT_FALSE(std::filesystem::exists(scratch / "kit.pdf"));
  EXPECT_EQ(test::RunUmpire({"print", game, "-o", game}).status, 2);
  EXPECT_EQ(test::ReadWhole(game), "table: {size: [900, 600]}");
}

TEST(PrintCommand, SaysWhereAMarkerOnTheBaseGoesAndThatABatonIsLacking) {
  const test::Scratch scratch;
  const auto print = [&](const std::string& base) {
    const std::string game = scratch.Write(
        "game.yaml",
        "table: {size: 6x4 ft}\nunits: [{name: Foot, side: Blue, base: {size: 60x40, marker: 20" +
            base + "}}]");
    EXPECT_THAT(test::RunUmpire({"print", game, "-o", scratch / "kit.pdf"}).err,
                testing::HasSubstr("no baton"));
    return TextOfPdf(scratch / "kit.pdf");
  };
  const auto in_the_corner = testing::HasSubstr("rear left corner");
  EXPECT_THAT(print(", mount: flat"), in_the_corner);
  EXPECT_THAT(print(""),
              testing::AllOf(testing::HasSubstr("in the middle"), testing::Not(in_the_corner)));
  EXPECT_THAT(print(", marker_at: [10, -5]"), testing::HasSubstr("10 right, 5 back"));
}

TEST(MusterCommand, KeepsTheGamesOwnRuleSetAndTheBoundsOfItsUnits) {
  const test::Scratch scratch;
  create_directory(scratch / "club");
  scratch.Write("club/ours.yaml", "title: Ours\nmoves: [{name: walk, allowance: move}]");
  const std::string game = scratch.Write(
      "club/game.yaml",
      "table: {size: 6x4 ft}\nrules: {set: ours.yaml}\n"
      "units: [{name: Foot, side: Blue, base: {size: 60x40, marker: 20, mount: sabot}}]");
  const std::string army = scratch.Write(
      "host.army",
      "army: Host\nunits: [{name: Orcs, base: {size: 60x40, marker: 30, mount: flat}}]");
  ASSERT_EQ(
      test::RunUmpire({"muster", game, army, "--side", "Red", "-o", scratch / "big.yaml"}).status,
      0);
  const Game mustered = record::ReadGame(scratch / "big.yaml", {});
  EXPECT_EQ(mustered.rules.set->title, "Ours");
  EXPECT_EQ(ModelOf(mustered).units[UnitId{0}].bases[0].tab_error, 0.3_mm);
  EXPECT_EQ(ModelOf(mustered).units[UnitId{1}].bases[0].tab_error, 0.7_mm);
}

TEST(MusterCommand, PrintsOnlyTheMarkersThatClash) {
  const test::Scratch scratch;
  const std::string game = scratch.Write("game.yaml", "table: {size: [900, 600]}");
  const auto make_army = [&](const std::string& name, const std::string& list, const char* first) {
    const std::string army = scratch / (name + ".army");
    EXPECT_EQ(test::RunUmpire({"import", scratch.Write(name + ".csv", "Name,Base\n" + list),
                               "--side", name, "--first-marker", first, "-o", army})
                  .status,
              0);
    return test::RunUmpire(
               {"muster", game, army, "--side", name, "--spares", scratch / "spares.pdf"})
        .out;
  };
  EXPECT_THAT(make_army("Blue", "Foot,60x40\nGuns,40x40\n", "20"),
              testing::HasSubstr("nothing to print"));
  EXPECT_THAT(make_army("Red", "Guard,60x40\nLancers,80x40\n", "21"),
              testing::HasSubstr("1 spare marker"));
  EXPECT_THAT(TextOfPdf(scratch / "spares.pdf"),
              testing::AllOf(testing::HasSubstr("Guard"), testing::HasSubstr("no. 23"),
                             testing::Not(testing::HasSubstr("Lancers"))));
  EXPECT_THAT(test::RunUmpire({"check", game}).out, testing::HasSubstr("4 units"));
  EXPECT_THAT(test::RunUmpire({"check", scratch / "Red.army"}).err, testing::HasSubstr("muster"));
  EXPECT_THAT(test::RunUmpire({"print", scratch / "Red.army", "-o", scratch / "red.pdf"}).out,
              testing::HasSubstr("1 page"));
}

TEST(CalibrateCommand, FindsTheLensOfTheSampleVideoWithNoWarning) {
  const test::Scratch scratch;
  const auto done = test::RunUmpire({"calibrate", test::SourcePath("samples/calibration/board.mp4"),
                                     "-o", scratch / "lens.yaml"});
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.out + done.err, testing::Not(testing::HasSubstr("warning")));
  const calibration::Lens lens = calibration::ReadLens(scratch / "lens.yaml");
  EXPECT_NEAR(lens.fx.value, 1050, 2);
  EXPECT_NEAR(lens.centre.u, 646, 2);
}

TEST(CalibrateCommand, UsesPhotosHoweverTheyAreTaggedAndNamesThoseLeftOut) {
  const test::Scratch scratch;
  std::vector<std::string> command = PhotographBoard(scratch, {0, 1, 2, 3, 5, 6, 8, 9, 10, 11});
  command.push_back(
      scratch.Write("cat.png", vision::EncodePng(cv::Mat(540, 960, CV_8U, cv::Scalar(90)))));
  const auto done = test::RunUmpire(command);
  EXPECT_THAT(done.out, testing::HasSubstr("540 x 960, from 10 views"));
  EXPECT_THAT(done.err, testing::AllOf(testing::HasSubstr("cat.png: left out"),
                                       testing::Not(testing::HasSubstr("warning"))));
  const calibration::Lens lens =
      AdaptLensToPicture(calibration::ReadLens(scratch / "lens.yaml"), {960, 540, 0});
  EXPECT_NEAR(lens.fx.value, 800, 1);
  EXPECT_NEAR(lens.centre.u, 479.5, 1);
}

TEST(CalibrateCommand, WarnsOfFewViewsAndRefusesFewer) {
  const test::Scratch scratch;
  const auto two = test::RunUmpire(PhotographBoard(scratch, {0, 11}));
  EXPECT_EQ(two.status, 2);
  EXPECT_THAT(two.err, testing::HasSubstr("views"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "lens.yaml"));
  const auto four = test::RunUmpire(PhotographBoard(scratch, {0, 3, 8, 11}));
  EXPECT_EQ(four.status, 0);
  EXPECT_THAT(four.err, testing::HasSubstr("warning: Only 4"));
}

TEST(CalibrateCommand, NeverWritesOverAPhoto) {
  const test::Scratch scratch;
  PhotographBoard(scratch, {0, 3, 8, 11});
  EXPECT_EQ(test::RunUmpire({"calibrate", "-o", scratch / "0.jpg", scratch / "3.jpg",
                             scratch / "8.jpg", scratch / "11.jpg"})
                .status,
            2);
  EXPECT_TRUE(vision::IsPhotoFile(scratch / "0.jpg"));
}

TEST(KitCommands, ReplaceOnlyTheirOwnKindOfFile) {
  const test::Scratch scratch;
  const std::string game = scratch.Write("game.yaml", "table: {size: [900, 600]}");
  std::vector<std::string> calibrate = PhotographBoard(scratch, {0, 3, 8, 11});
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(test::RunUmpire(calibrate).status, 0);
    EXPECT_EQ(test::RunUmpire({"print", game, "--only", "board", "-o", scratch / "kit.pdf"}).status,
              0);
  }
  EXPECT_EQ(test::RunUmpire({"print", game, "-o", scratch / "lens.yaml"}).status, 2);
  calibrate[2] = game;
  EXPECT_EQ(test::RunUmpire(calibrate).status, 2);
  EXPECT_EQ(test::ReadWhole(game), "table: {size: [900, 600]}");
}

TEST(CalibrateCommand, ReadsAWhiteOnBlackBoardAndNamesTheRightFamily) {
  const test::Scratch scratch;
  std::vector<std::string> command = PhotographBoard(scratch, {0, 3, 8, 11});
  EXPECT_THAT(test::RunUmpire({"calibrate", command[3], "-o", command[2], "--board",
                               "charuco:7x9:24:16.8:aruco_4x4_1000:969"})
                  .err,
              testing::HasSubstr("the family aruco_5x5_1000"));
  command.resize(3);
  const calibration::Board board = calibration::KitBoard();
  const auto views = test::ViewsOfBoard(board, calibration::PlainLens(960, 540, {800}));
  for (const int i : {0, 3, 8, 11}) {
    const cv::Mat negative = ~test::PaintTable(views.at(i), test::BoardFlats(board));
    command.push_back(scratch.Write(std::to_string(i) + ".png", vision::EncodePng(negative)));
  }
  ASSERT_EQ(test::RunUmpire(command).status, 0);
  EXPECT_NEAR(calibration::ReadLens(scratch / "lens.yaml").fx.value, 800, 4);
}

TEST(BoardOption, CountsSquaresOrInnerCorners) {
  const calibration::Board charuco = ParseBoard("charuco:8x5:1in:19.05:aruco_4x4_250:7");
  EXPECT_EQ(std::pair(charuco.columns, charuco.rows), std::pair(8, 5));
  EXPECT_EQ(charuco.square, 25.4_mm);
  EXPECT_EQ(charuco.markers.value().first.value, 7);
  const calibration::Board chess = ParseBoard("chessboard:9x6:25");
  EXPECT_EQ(std::pair(chess.columns, chess.rows), std::pair(10, 7));
  for (const char* bad : {"", "circles:4x11:20", "chessboard:9:25", "chessboard:1x6:25",
                          "chessboard:9x6:0", "charuco:8x8:20:25:aruco_4x4_250",
                          "charuco:20x20:25:19:aruco_4x4_50", "charuco:8x8:25:19:qr"}) {
    EXPECT_THROW((void)ParseBoard(bad), InputError) << bad;
  }
}

}  // namespace
}  // namespace umpire::app
