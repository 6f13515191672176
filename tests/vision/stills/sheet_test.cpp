#include "vision/stills/sheet.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "rules/vocabulary/input_error.h"
#include "tests/support/sheet_scene.h"

namespace umpire::vision {
namespace {

using calibration::Paper;

const cv::Size kSheetPhotoSize(1200, 900);

// A photo of which only the size and the tags matter.
Photo BlankPhoto(std::optional<calibration::Pixels> focal_length) {
  return {cv::Mat(kSheetPhotoSize, CV_8UC3), {}, focal_length};
}

SheetCorners TrueCorners(const test::SheetScene& scene) {
  SheetCorners corners{.doubt = {0.5}};
  for (std::size_t i = 0; i < 4; ++i)
    corners.at[i] = Project(scene.camera, scene.corners[i], scene.lift).value();
  return corners;
}

test::SheetScene SceneFrom(TablePoint eye, Paper paper = Paper::kA4) {
  const auto [width, height] = SizeOf(paper);
  return {AimCamera(calibration::PlainLens(1200, 900, {950}), eye, 800_mm, {}),
          {950},
          {{{-width / 2, -height / 2},
            {width / 2, -height / 2},
            {width / 2, height / 2},
            {-width / 2, height / 2}}},
          0.1_mm};
}

Evidence MeasureTruly(const Sheet& sheet, const test::SheetScene& scene, TablePoint a, TablePoint b,
                      Millimetres height) {
  return MeasureOnSheet(sheet, {*Project(scene.camera, a, height), height},
                        {*Project(scene.camera, b, height), height});
}

double WorstCornerMiss(const SheetCorners& found, const test::SheetScene& scene) {
  double worst = 0;
  for (const calibration::PixelPoint truth : TrueCorners(scene).at) {
    double nearest = HUGE_VAL;
    for (const calibration::PixelPoint at : found.at)
      nearest = std::min(nearest, std::hypot(at.u - truth.u, at.v - truth.v));
    worst = std::max(worst, nearest);
  }
  return worst;
}

TEST(FindSheet, FindsItOnClothWoodAndGrey) {
  std::mt19937 random(3);
  for (const test::Paint& ground : {test::Paint{70, 125, 85}, {110, 170, 225}, {175, 175, 175}}) {
    const test::SheetScene scene = test::RandomSheetScene(random, Paper::kA4, kSheetPhotoSize);
    const auto found = FindSheet(
        test::PaintTable(scene.camera, SheetFlats(scene, ground), {.noise = 3, .shade = 0.5}));
    ASSERT_TRUE(found);
    EXPECT_LT(WorstCornerMiss(*found, scene), 1);
  }
}

TEST(FindSheet, SeesPastPrintACoveredCornerAndOtherPaleThings) {
  const test::SheetScene scene = SceneFrom({100_mm, -300_mm});
  test::Flats flats = SheetFlats(scene);
  for (int line = -6; line <= 6; ++line)
    flats += test::Slab({{0_mm, 20_mm * line}}, 180_mm, 4_mm, 0.2_mm, {40, 40, 40});
  flats += test::Slab({scene.corners[2], 20_deg}, 60_mm, 40_mm, 3_mm, {55, 85, 110});
  flats += test::Slab({{-250_mm, 100_mm}}, 63_mm, 88_mm, 0.3_mm, {240, 240, 240});
  flats += test::Blob({300_mm, 0_mm}, 260_mm, 5_mm, {240, 240, 240});
  const auto found = FindSheet(test::PaintTable(scene.camera, flats));
  ASSERT_TRUE(found);
  EXPECT_LT(WorstCornerMiss(*found, scene), 1);
}

TEST(FindSheet, TakesNothingElseForOne) {
  const test::SheetScene scene = SceneFrom({0_mm, -100_mm});
  test::Flats flats = test::Slab({}, 1500_mm, 1500_mm, 0_mm, {70, 125, 85});
  flats += test::Blob({250_mm, 0_mm}, 260_mm, 5_mm, {240, 240, 240});
  flats += test::Slab({{-200_mm, 0_mm}}, 90_mm, 400_mm, 1_mm, {240, 240, 240});
  EXPECT_FALSE(FindSheet(test::PaintTable(scene.camera, flats)));
  EXPECT_FALSE(FindSheet(cv::Mat(1, 1, CV_8UC3, cv::Scalar::all(255))));
}

TEST(FitSheet, TellsA4FromLetterWithItsCornersInAnyOrder) {
  for (const Paper paper : {Paper::kA4, Paper::kLetter}) {
    const test::SheetScene scene = SceneFrom({200_mm, -300_mm}, paper);
    SheetCorners corners = TrueCorners(scene);
    std::swap(corners.at[0], corners.at[1]);
    const Sheet sheet = FitSheet(BlankPhoto(scene.tagged_focal_length), corners);
    EXPECT_EQ(sheet.paper, paper);
    EXPECT_THAT(sheet.rivals, testing::IsEmpty());
    EXPECT_NEAR(sheet.fitted.camera.height.value, 800, 1);
  }
}

TEST(FitSheet, RefusesCornersThatAreNotASheets) {
  const Photo photo = BlankPhoto({});
  EXPECT_THROW((void)FitSheet(photo, {{{{100, 100}, {300, 100}, {500, 100}, {300, 400}}}}),
               InputError);
  EXPECT_THROW((void)FitSheet(photo, {{{{400, 250}, {800, 250}, {800, 650}, {400, 650}}}}),
               InputError);
  EXPECT_THROW((void)FitSheet(photo, {}), InputError);
  EXPECT_THROW((void)FitSheet(photo, TrueCorners(SceneFrom({})), {Paper::kLetter}), InputError);
}

TEST(MeasureOnSheet, AllowsForEitherPaperWhereThePhotoCannotTell) {
  const test::SheetScene scene = SceneFrom({0_mm, -800_mm}, Paper::kLetter);
  const auto measure = [&](const SheetOptions& options) {
    return MeasureTruly(FitSheet(BlankPhoto({}), TrueCorners(scene), options), scene,
                        {0_mm, -100_mm}, {0_mm, 100_mm}, 0_mm);
  };
  const Evidence unsure = measure({});
  EXPECT_THAT(unsure.notes.back(), testing::HasSubstr("A4 or Letter"));
  EXPECT_LE(Abs(unsure.length - 200_mm), unsure.plus_minus);
  EXPECT_LT(measure({Paper::kLetter}).plus_minus, unsure.plus_minus / 2);
}

TEST(MeasureOnSheet, AllowsForHeightAndWidensItsBoundWithHeightAndDistance) {
  const test::SheetScene scene = SceneFrom({50_mm, -150_mm});
  const Sheet sheet = FitSheet(BlankPhoto(scene.tagged_focal_length), TrueCorners(scene));
  const Evidence near = MeasureTruly(sheet, scene, {-100_mm, 0_mm}, {100_mm, 0_mm}, 0_mm);
  const Evidence high = MeasureTruly(sheet, scene, {-100_mm, 0_mm}, {100_mm, 0_mm}, 60_mm);
  const Evidence far = MeasureTruly(sheet, scene, {280_mm, 0_mm}, {480_mm, 0_mm}, 0_mm);
  for (const Evidence& each : {near, high, far}) EXPECT_NEAR(each.length.value, 200, 0.1);
  EXPECT_GT(high.plus_minus, near.plus_minus * 1.1);
  EXPECT_GT(far.plus_minus, near.plus_minus * 1.5);
  EXPECT_THROW((void)MeasureOnSheet(sheet, {{10, 10}, 900_mm}, {{20, 20}}), InputError);
}

TEST(MeasureOnSheet, AllowsForAZoomThatTheTaggedFocalLengthLeavesOut) {
  for (const Millimetres back : {80_mm, 600_mm}) {
    test::SheetScene scene = SceneFrom({});
    scene.camera = AimCamera(calibration::PlainLens(1200, 900, {1900}), {0_mm, -back}, 1200_mm, {});
    Photo photo = BlankPhoto(scene.tagged_focal_length);
    const auto measure = [&] {
      return MeasureTruly(FitSheet(photo, TrueCorners(scene), {Paper::kA4}), scene, {-125_mm, 0_mm},
                          {125_mm, 0_mm}, 40_mm);
    };
    if (back > 500_mm) {  // From the side, the sheet's own shape shows the zoom.
      EXPECT_NEAR(measure().length.value, 250, 1);
      EXPECT_THAT(measure().notes.back(), testing::HasSubstr("set aside"));
    }
    photo.digital_zoom = 2;
    EXPECT_LT(Abs(measure().length - 250_mm), measure().plus_minus) << back.value;
  }
}

TEST(FitSheet, SetsAsideALensFileThatDoesNotFitAndLeavesNoTraceOfIt) {
  const test::SheetScene scene = SceneFrom({200_mm, -500_mm});
  const Photo photo = BlankPhoto(scene.tagged_focal_length);
  const Sheet sheet =
      FitSheet(photo, TrueCorners(scene), {.lens = calibration::PlainLens(1200, 900, {2500})});
  EXPECT_TRUE(sheet.lens_set_aside);
  EXPECT_EQ(sheet.fitted.camera, FitSheet(photo, TrueCorners(scene)).fitted.camera);
}

TEST(MeasureOnSheet, HasABoundThatHoldsAndIsNotPadded) {
  constexpr int kScenes = 400;
  std::mt19937 random(5);
  std::normal_distribution<double> scatter(0, 0.5);
  int held = 0;
  int held_by_half = 0;
  for (int i = 0; i < kScenes; ++i) {
    const test::SheetScene scene = test::RandomSheetScene(random, Paper::kA4, kSheetPhotoSize);
    SheetCorners corners = TrueCorners(scene);
    for (calibration::PixelPoint& at : corners.at)
      at = {at.u + scatter(random), at.v + scatter(random)};
    const Sheet sheet = FitSheet(BlankPhoto(scene.tagged_focal_length), corners, {Paper::kA4});
    const Millimetres height = 10_mm * (i % 4);
    const test::PointedAt a = RandomSpot(random, scene, 600_mm, height, sheet.pointing);
    const test::PointedAt b = RandomSpot(random, scene, 600_mm, height, sheet.pointing);
    const Evidence measured = MeasureOnSheet(sheet, {a.pixel, height}, {b.pixel, height});
    const Millimetres error = Abs(measured.length - Distance(a.truth, b.truth));
    held += error <= measured.plus_minus ? 1 : 0;
    held_by_half += error <= measured.plus_minus / 2 ? 1 : 0;
  }
  EXPECT_GE(held, 0.93 * kScenes);
  EXPECT_LE(held_by_half, 0.85 * kScenes);
}

}  // namespace
}  // namespace umpire::vision
