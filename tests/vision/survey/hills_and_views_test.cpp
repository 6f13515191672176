#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "calibration/bundle/bundle.h"
#include "tests/support/aimed_camera.h"
#include "tests/support/painted_table.h"
#include "vision/stills/dispute.h"
#include "vision/survey/several_photos.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;

// Forty bases, and a hill under the cloth that the game knows nothing of.
class HillyTable : public testing::Test {
 protected:
  HillyTable() {
    model_.marker_size = 20_mm;
    for (int i = 0; i < 40; ++i) {
      const int rank = i / 8;
      model_.units.Add(
          {"Unit " + std::to_string(i),
           {},
           {{.frontage = 40_mm, .depth = 30_mm, .markers = {{{20 + i}, {0_mm, -30_mm}}}}}});
      poses_.push_back({{150_mm + 128_mm * (i % 8), 150_mm + 125_mm * rank}, 47_deg * i});
    }
  }

  [[nodiscard]] Millimetres GroundAt(TablePoint at) const {
    const double out = std::min(1., Distance(at, {930_mm, 500_mm}) / 260_mm);
    return rise_ * std::pow(std::cos(out * std::numbers::pi / 2), 2);
  }

  [[nodiscard]] vision::SurveyPicture PictureFrom(const std::string& name, TablePoint eye,
                                                  TablePoint target = {600_mm, 400_mm},
                                                  double focal = 1500) const {
    Flats flats = TableFlats(model_);
    for (const UnitId unit : model_.units.Ids()) {
      const TablePoint at = poses_[unit.index].at;
      const auto rise = [&](TableVector step) {
        return (GroundAt(at + step) - GroundAt(at - step)) / (2 * Length(step));
      };
      flats += OnSlope(BaseFlats(model_, model_.units[unit].bases[0], poses_[unit.index]), at,
                       GroundAt(at), {rise({1_mm, 0_mm}), rise({0_mm, 1_mm})});
    }
    return {name,
            Grey(PaintTable(calibration::AimCamera(calibration::PlainLens(1920, 1080, {focal}), eye,
                                                   1300_mm, target),
                            flats))};
  }

  // Every base is found, and none is far outside its bound.
  void ExpectTruth(const vision::Survey& survey, Millimetres most_error,
                   Millimetres most_height_error) const {
    ASSERT_EQ(survey.bases.size(), poses_.size())
        << (survey.warnings.empty() ? "" : survey.warnings.back().text);
    for (const auto& [base, place] : survey.bases) {
      const TablePoint at = poses_[base.unit.index].at;
      EXPECT_LT(Distance(place.pose.at, at), std::min(most_error, 1.3 * place.plus_minus))
          << base.unit.index;
      EXPECT_LT(Abs(place.seen.height - 3_mm - GroundAt(at)), most_height_error) << base.unit.index;
    }
  }

  TableModel model_ = BareTable(1200_mm, 800_mm);
  std::vector<Pose> poses_;
  Millimetres rise_{45};
};

TEST_F(HillyTable, OneCameraMeasuresTheHillAndLosesNothingOnTheLevel) {
  model_.camera_height = 1300_mm;
  const vision::Survey hilly = vision::SurveyTable(model_, PictureFrom("", {560_mm, 350_mm}).grey);
  ExpectTruth(hilly, 2_mm, 5_mm);
  EXPECT_NEAR(hilly.relief.At({930_mm, 500_mm}).Height().value, 45, 5);
  rise_ = {};
  const vision::Survey level = vision::SurveyTable(model_, PictureFrom("", {560_mm, 350_mm}).grey);
  EXPECT_TRUE(level.relief.IsFlat());
  const auto gap = [&](const vision::Survey& survey) {
    return Measure(model_, survey, UnitId{9}, UnitId{10}).evidence;
  };
  EXPECT_NEAR(gap(hilly).length.value, gap(level).length.value, 0.1);
  EXPECT_LT(gap(hilly).plus_minus, 1.2 * gap(level).plus_minus);
}

TEST_F(HillyTable, TwoCamerasGiveEachHeightDirectly) {
  const vision::Survey survey = SurveyPictures(
      model_, std::array{PictureFrom("a", {600_mm, 0_mm}), PictureFrom("b", {600_mm, 800_mm})});
  ExpectTruth(survey, 0.5_mm, 1_mm);
  EXPECT_THAT(survey.warnings, testing::IsEmpty());
}

TEST_F(HillyTable, ACameraThatSeesNoAnchorIsFoundByTheBases) {
  const vision::SurveyPicture close_up =
      PictureFrom("close-up", {500_mm, 300_mm}, {600_mm, 400_mm}, 2600);
  EXPECT_THROW(static_cast<void>(vision::SurveyTable(model_, close_up.grey)),
               vision::SurveyRefused);
  const vision::Survey survey =
      SurveyPictures(model_, std::array{close_up, PictureFrom("whole", {600_mm, 800_mm})});
  ExpectTruth(survey, 2_mm, 5_mm);
  EXPECT_NEAR(survey.fitted.camera.eye.x.value, 500, 15);
}

TEST_F(HillyTable, APieceThatMovedBetweenPhotosIsNamedAndLeftOut) {
  const vision::SurveyPicture first = PictureFrom("a", {600_mm, 0_mm});
  poses_[9].at.x += 8_mm;
  const vision::Survey survey =
      SurveyPictures(model_, std::array{first, PictureFrom("b", {600_mm, 800_mm})});
  EXPECT_THAT(survey.missing, testing::ElementsAre(MarkerId{29}));
  ASSERT_EQ(survey.warnings.size(), 1U);
  EXPECT_THAT(survey.warnings[0].text, HasSubstr("Unit 9 is not in the same place"));
}

TEST_F(HillyTable, PhotosOfDifferentTablesAreRefused) {
  const vision::SurveyPicture first = PictureFrom("a.jpg", {600_mm, 0_mm});
  std::ranges::reverse(poses_);
  EXPECT_THAT(
      [&] {
        static_cast<void>(
            SurveyPictures(model_, std::array{first, PictureFrom("b.jpg", {600_mm, 800_mm})}));
      },
      testing::ThrowsMessage<InputError>(
          HasSubstr("a.jpg, b.jpg: the pieces are not in the same places")));
}

TEST_F(HillyTable, WhatMovesBothEndsAlikeIsNoPartOfAGapsBound) {
  rise_ = {};
  model_.table.anchor_error = 4_mm;
  const vision::Survey survey = vision::SurveyTable(model_, PictureFrom("", {600_mm, 0_mm}).grey);
  EXPECT_GT(survey.bases[9].place.plus_minus, 3_mm);
  EXPECT_LT(Measure(model_, survey, UnitId{9}, UnitId{10}).evidence.plus_minus, 1_mm);
  EXPECT_GT(Measure(model_, survey, UnitId{9}, TablePoint{}).evidence.plus_minus, 2_mm);
}

// Slightly tilted on a hilltop, it looks much like a marker that has a shadow along its edge.
TEST(Footing, ALoneRaisedPieceIsDoubtedOnATableThatHasAnotherHill) {
  const calibration::Camera camera = calibration::AimCamera(
      calibration::PlainLens(3840, 2160, {2800}), {900_mm, 600_mm}, 1450_mm, {900_mm, 601_mm});
  const TablePoint truth{1475_mm, 850_mm};
  const auto pixel = [&](Millimetres east, Millimetres north) {
    return *Project(camera, truth + TableVector{east, north}, 33_mm + east * 0.04);
  };
  const calibration::PieceInViews piece{
      .readings = {{.view = {.centre = pixel(0_mm, 0_mm),
                             .edges = {pixel(0_mm, 8_mm), pixel(8_mm, 0_mm), pixel(0_mm, -8_mm),
                                       pixel(-8_mm, 0_mm)},
                             .place_sigma = 0.001,
                             .size_sigma = 0.0007,
                             .facing_sigma = 0.05_deg}}},
      .size = 16_mm,
      .height = 3_mm,
      .is_base = true};
  calibration::Relief relief;
  relief.Add({{300_mm, 800_mm}, calibration::GroundNear(40_mm, 2_mm, 0.02), true});
  const auto footing = FindFooting(piece, calibration::RigOf({camera}, 1), relief);
  ASSERT_TRUE(footing);
  EXPECT_LT(Distance(footing->pose.at, truth), PlaceBound(footing->errors));
}

TEST(Relief, GrowsSurerWithEachPieceAndIsKeptExactly) {
  calibration::Relief relief;
  const TablePoint spot{500_mm, 500_mm};
  Millimetres doubt = relief.At(spot).HeightSigma();
  for (int i = 0; i < 6; ++i) {
    relief.Add({ToTable({spot, 60_deg * i}, {0_mm, 40_mm}),
                calibration::GroundNear(30_mm, 5_mm, 0.02), true});
    EXPECT_LT(relief.At(spot).HeightSigma(), doubt);
    doubt = relief.At(spot).HeightSigma();
  }
  EXPECT_LT(doubt, 2.5_mm);
  EXPECT_NEAR(relief.At(spot).Height().value, 30, 2);
  EXPECT_EQ(calibration::ReliefFromBytes(ToBytes(relief)).At(spot).Height(),
            relief.At(spot).Height());
}

}  // namespace
}  // namespace umpire::test
