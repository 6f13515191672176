#include "calibration/lens_fit/calibrator.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "rules/vocabulary/input_error.h"
#include "tests/support/painted_board.h"

namespace umpire::calibration {
namespace {

const Lens kWebcam{960, 540, {800}, {800}, {486, 262}, {-0.12, 0.06, 0.001, -0.0005}};
const cv::Size kWebcamSize(960, 540);

PixelPoint TruePlace(const Camera& camera, BoardPoint point) {
  return Project(camera, {point.right, -point.down}).value();
}

double WorstMiss(const Camera& camera, const BoardView& view) {
  double worst = 0;
  for (const BoardCorner& corner : view) {
    const PixelPoint truth = TruePlace(camera, corner.on_board);
    worst = std::max(worst, std::hypot(truth.u - corner.seen.u, truth.v - corner.seen.v));
  }
  return worst;
}

BoardView FindPainted(const Board& board, const Camera& camera, const test::Flats& flats) {
  return FindBoard(test::Grey(test::PaintTable(camera, flats)), board);
}

// The kit's corners, with no picture made.
BoardView ScatteredCorners(const Camera& camera, double scatter, std::mt19937& random) {
  const Board board = KitBoard();
  std::normal_distribution<double> noise(0, scatter);
  BoardView view;
  for (int row = 1; row < board.rows; ++row) {
    for (int column = 1; column < board.columns; ++column) {
      const BoardPoint point{board.square * column, board.square * row};
      const PixelPoint seen = TruePlace(camera, point);
      if (InPicture(camera.lens, seen))
        view.push_back({point, {seen.u + noise(random), seen.v + noise(random)}});
    }
  }
  return view;
}

LensCalibrator CalibratorWith(const std::vector<Camera>& views, unsigned seed = 1) {
  std::mt19937 random(seed);
  LensCalibrator calibrator;
  for (const Camera& view : views)
    calibrator.Add(ScatteredCorners(view, 0.1, random), kWebcamSize, "good", 1);
  return calibrator;
}

TEST(FindBoard, PlacesEveryCornerOfAnEvenBoardInEitherLayout) {
  const Board board{6, 6, 30_mm, BoardMarkers{MarkerFamily("aruco_4x4_50"), 22_mm}};
  const Camera camera = test::ViewsOfBoard(board, kWebcam)[5];
  for (const bool top_left_white : {false, true}) {
    const BoardView view = FindPainted(board, camera, test::BoardFlats(board, top_left_white));
    EXPECT_EQ(view.size(), 25U);
    EXPECT_LT(WorstMiss(camera, view), 0.1);
  }
}

TEST(FindBoard, LeavesOutCornersUnderAThumb) {
  const Camera camera = test::ViewsOfBoard(KitBoard(), kWebcam)[6];
  test::Flats flats = test::BoardFlats(KitBoard());
  flats += test::Blob({46_mm, -60_mm}, 30_mm, 1_mm, {135, 160, 210});
  const BoardView view = FindPainted(KitBoard(), camera, flats);
  EXPECT_THAT(view.size(), testing::AllOf(testing::Ge(40U), testing::Le(46U)));
  EXPECT_LT(WorstMiss(camera, view), 0.2);
}

TEST(FindBoard, FindsNothingInABoardThatIsDescribedWrongly) {
  Board sideways = KitBoard();
  std::swap(sideways.columns, sideways.rows);
  EXPECT_THAT(FindPainted(sideways, test::ViewsOfBoard(KitBoard(), kWebcam)[5],
                          test::BoardFlats(KitBoard())),
              testing::IsEmpty());
}

TEST(LensCalibrator, RecoversALensFromPicturesOfEachKindOfBoard) {
  for (const Board& board : {KitBoard(), Board{6, 7, 30_mm}}) {
    SCOPED_TRACE(board.markers ? "ChArUco" : "chessboard");
    LensCalibrator calibrator(board);
    for (const Camera& view : test::ViewsOfBoard(board, kWebcam))
      calibrator.Add(test::PaintTable(view, test::BoardFlats(board)));
    const LensReport report = calibrator.Fit();
    EXPECT_THAT(report.warnings, testing::IsEmpty());
    EXPECT_NEAR(report.lens.fx.value, 800, 1);
    EXPECT_NEAR(report.lens.centre.u, 486, 1);
    EXPECT_NEAR(report.lens.centre.v, 262, 1);
    EXPECT_NEAR(report.lens.distortion[0], -0.12, 0.003);
  }
}

TEST(LensCalibrator, FollowsAWideLensIntoThePicturesCorners) {
  const Lens wide{960, 540, {520}, {520}, {480, 270}, {-0.3, 0.11, 0, 0, -0.015}};
  const LensReport report = CalibratorWith(test::ViewsOfBoard(KitBoard(), wide)).Fit();
  const TablePoint far = Locate({.lens = wide, .height = 1000_mm}, {90, 60}).value();
  const PixelPoint seen = Project({.lens = report.lens, .height = 1000_mm}, far).value();
  EXPECT_LT(std::hypot(seen.u - 90, seen.v - 60), 1.5);
}

TEST(LensCalibrator, WarnsOfViewsThatFitWellAndFixNothing) {
  const std::vector<Camera> good = test::ViewsOfBoard(KitBoard(), kWebcam);
  const LensReport few = CalibratorWith({good[0], good[3], good[8], good[11]}).Fit();
  EXPECT_LT(few.residual.value, 0.2);
  EXPECT_THAT(few.warnings, testing::Contains(testing::HasSubstr("Only 4 different views")));

  const LensReport flat = CalibratorWith(test::ViewsOfBoard(KitBoard(), kWebcam, 3_deg)).Fit();
  EXPECT_LT(flat.residual.value, 0.2);
  EXPECT_THAT(flat.warnings, testing::Contains(testing::HasSubstr("tilted")));

  Lens middle =
      kWebcam;  // Views that are made for a smaller picture stay in the middle of this one.
  middle.width = middle.height = 300;
  std::vector<Camera> huddled = test::ViewsOfBoard(KitBoard(), middle);
  for (Camera& view : huddled) view.lens = kWebcam;
  EXPECT_THAT(CalibratorWith(huddled).Fit().warnings,
              testing::Contains(testing::HasSubstr("edges")));
}

TEST(LensCalibrator, CountsRepeatsOfAViewOnce) {
  const Camera view = test::ViewsOfBoard(KitBoard(), kWebcam)[5];
  const LensCalibrator calibrator = CalibratorWith(std::vector(20, view));
  EXPECT_EQ(calibrator.Covered().views, 1);
  EXPECT_THAT([&] { (void)calibrator.Fit(); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("views")));
}

TEST(LensCalibrator, DropsAViewThatDisagrees) {
  LensCalibrator calibrator = CalibratorWith(test::ViewsOfBoard(KitBoard(), kWebcam));
  std::mt19937 random(2);
  const BoardView shaken =
      ScatteredCorners(test::ViewsOfBoard(KitBoard(), kWebcam, 20_deg, 0.8)[6], 1.5, random);
  EXPECT_EQ(calibrator.Add(shaken, {1920, 1080}, "large", 1), ViewUse::kOtherSize);
  EXPECT_EQ(calibrator.Add(shaken, kWebcamSize, "shaken", 1), ViewUse::kKept);
  const LensReport report = calibrator.Fit();
  EXPECT_THAT(report.dropped, testing::ElementsAre("shaken"));
  EXPECT_NEAR(report.lens.fx.value, 800, report.focal_plus_minus.value * 1.5);
}

TEST(LensCalibrator, AsksForWhatIsMissingUntilNothingIs) {
  const std::vector<Camera> views = test::ViewsOfBoard(KitBoard(), kWebcam);
  EXPECT_THAT(NextAdvice(CalibratorWith({views[0], views[1], views[2], views[3]}).Covered()),
              testing::HasSubstr("bottom"));
  EXPECT_THAT(NextAdvice(CalibratorWith(test::ViewsOfBoard(KitBoard(), kWebcam, 3_deg)).Covered()),
              testing::HasSubstr("Tilt"));
  EXPECT_EQ(NextAdvice(CalibratorWith(views).Covered()), "");
}

TEST(LensCalibrator, KnowsWhichEdgeLeansAway) {
  const TablePoint middle{84_mm, -108_mm};
  const Camera from_the_east =
      AimCamera(kWebcam, middle + TableVector{250_mm, 0_mm}, 450_mm, middle);
  EXPECT_THAT(CalibratorWith({from_the_east}).Covered().tilts,
              testing::ElementsAre(true, false, false, false));
}

}  // namespace
}  // namespace umpire::calibration
