#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "calibration/table_fit/anchor_layout.h"
#include "calibration/table_fit/fit_diagnosis.h"
#include "calibration/table_fit/lens_ripple.h"
#include "tests/support/aimed_camera.h"

namespace umpire::calibration {
namespace {

Lens Webcam() {
  Lens lens = PlainLens(1920, 1080, {1300});
  lens.distortion = {0.08, -0.15};
  return lens;
}

bool BlamesNothing(const FitDiagnosis& diagnosis) {
  return diagnosis.misplaced_anchors.empty() && !diagnosis.height_is_wrong &&
         !diagnosis.lens_is_wrong && !diagnosis.table_size_is_wrong &&
         !diagnosis.print_scale_is_wrong;
}

// Views of the kit's anchors and of forty bases, with just the noise that they claim.
class NoisyTable {
 public:
  explicit NoisyTable(unsigned seed, const Lens& lens = Webcam(), Millimetres laid_sigma = 0.5_mm)
      : random_(seed) {
    camera = AimCamera(lens, {880_mm, 520_mm}, 1550_mm, {900_mm, 600_mm}, 2_deg);
    evidence = {.lens = GuessedLens(1920, 1080), .camera_height = 1550_mm + 10_mm * Noise()};
    for (const Anchor& anchor : stated) {
      const Pose laid{anchor.pose.at + TableVector{laid_sigma * Noise(), laid_sigma * Noise()},
                      kAnchorTurnSigma * Noise()};
      evidence.anchors.push_back(
          {anchor, See(anchor.marker, laid, anchor.size, kCardThickness), 0.5_mm});
    }
    for (int i = 0; i < 40; ++i) {
      const int row = i / 8;
      const Pose pose{{110_mm + 225_mm * (i % 8), 150_mm + 225_mm * row}, 37_deg * i};
      evidence.pieces.push_back({See({20 + i}, pose, 16_mm, 3_mm), 16_mm, 3_mm});
    }
  }

  MarkerDetection See(MarkerId marker, Pose pose, Millimetres size, Millimetres height) {
    constexpr Millimetres kSigma{0.03};
    const auto pixel = [&](double right, double forward) {
      const LocalPoint local{size * right + kSigma * Noise(), size * forward + kSigma * Noise()};
      return *Project(camera, ToTable(pose, local), height);
    };
    return {.marker = marker,
            .centre = pixel(0, 0),
            .edges = {pixel(0, 0.5), pixel(0.5, 0), pixel(0, -0.5), pixel(-0.5, 0)},
            .place_sigma = kSigma / size,
            .size_sigma = kSigma / size,
            .facing_sigma = FromRadians(kSigma / size)};
  }

  [[nodiscard]] std::optional<AnchorLayout> Match() const {
    std::vector<MarkerDetection> views;
    views.reserve(evidence.anchors.size());
    for (const AnchorEvidence& anchor : evidence.anchors) views.push_back(anchor.view);
    return MatchAnchors(views, stated, evidence.lens, evidence.lens_trust, false);
  }

  [[nodiscard]] FitDiagnosis Diagnosis() const {
    return DiagnoseFit(evidence, Match().value().camera).value();
  }

  // The largest error over the table, `height` above it, in its own standard deviations.
  [[nodiscard]] double WorstError(const FittedCamera& fitted, Millimetres height = {}) const {
    double worst = 0;
    for (const Anchor& anchor : stated) {
      const TablePoint spot = anchor.pose.at + (TablePoint{900_mm, 600_mm} - anchor.pose.at) * 0.2;
      const TableVector error =
          *Locate(fitted.camera, *Project(camera, spot, height), height) - spot;
      const PositionJacobian sway = PositionJacobianAt(fitted.camera, spot, height);
      worst = std::max(worst,
                       Length(error).value / std::sqrt(Covariance(fitted, sway.east, sway.east) +
                                                       Covariance(fitted, sway.north, sway.north)));
    }
    return worst;
  }

  const std::vector<Anchor> stated = AnchorsOf(BareTable(1800_mm, 1200_mm).table);
  Camera camera;
  TableEvidence evidence;

 private:
  double Noise() { return normal_(random_); }

  std::mt19937 random_;
  std::normal_distribution<double> normal_;
};

TEST(TableFit, ItsCovarianceIsAsLargeAsItsErrorAndItSuspectsNothing) {
  double squares = 0;
  int count = 0;
  for (unsigned seed = 1; seed <= 40; ++seed) {
    const NoisyTable table(seed);
    const FitDiagnosis diagnosis = table.Diagnosis();
    EXPECT_TRUE(BlamesNothing(diagnosis)) << "seed " << seed;
    const FittedCamera& fitted = diagnosis.fit.fitted;
    for (const TablePoint spot :
         {TablePoint{200_mm, 200_mm}, {900_mm, 600_mm}, {1600_mm, 900_mm}}) {
      const TableVector error = *Locate(fitted.camera, *Project(table.camera, spot)) - spot;
      const PositionJacobian sway = PositionJacobianAt(fitted.camera, spot, 0_mm);
      squares += error.x.value * error.x.value / Covariance(fitted, sway.east, sway.east) +
                 error.y.value * error.y.value / Covariance(fitted, sway.north, sway.north);
      count += 2;
    }
  }
  EXPECT_NEAR(std::sqrt(squares / count), 1, 0.25);
}

NoisyTable CrowdedTable(unsigned seed) {
  NoisyTable table(seed);
  for (int i = 0; i < 120; ++i) {
    const int row = i / 15;
    const Pose pose{{80_mm + 117_mm * (i % 15), 90_mm + 145_mm * row}, 53_deg * i};
    table.evidence.pieces.push_back({table.See({100 + i}, pose, 16_mm, 3_mm), 16_mm, 3_mm});
  }
  return table;
}

TEST(TableFit, SeldomFindsARippleWhereThereIsNone) {
  int found = 0;
  for (unsigned seed = 1; seed <= 200; ++seed) {
    const NoisyTable table = CrowdedTable(seed);
    found += EstimateLensRipple(table.evidence.pieces, table.camera) > 0_mm ? 1 : 0;
  }
  EXPECT_LE(found, 4);
}

TEST(TableFit, NoticesARippleThatNoLensModelHolds) {
  NoisyTable table = CrowdedTable(1);
  const auto ripple = [](PixelPoint& at) {
    at = {at.u + 0.7 * std::sin(at.u / 120), at.v + 0.7 * std::sin(at.v / 120)};
  };
  for (PieceEvidence& piece : table.evidence.pieces) {
    ripple(piece.view.centre);
    std::ranges::for_each(piece.view.edges, ripple);
  }
  // A pixel is 1.2 mm here, so the ripple's standard deviation is 0.6 mm.
  EXPECT_NEAR(table.Diagnosis().fit.fitted.ripple.value, 0.6, 0.3);
}

TEST(TableFit, NamesTheOneAnchorThatIsFiveMillimetresOut) {
  NoisyTable table(1);
  table.evidence.anchors[5].view = table.See({5}, {{1760_mm, 605_mm}}, 50_mm, kCardThickness);
  EXPECT_EQ(table.Diagnosis().misplaced_anchors, std::vector<MarkerId>{{5}});
}

TEST(TableFit, SetsAsideTheLensFileOfAnotherCamera) {
  NoisyTable table(2);
  table.evidence.lens_trust = LensTrust::kMeasured;
  table.evidence.lens = table.camera.lens;
  EXPECT_FALSE(table.Diagnosis().lens_is_wrong);
  table.evidence.lens.distortion = {-0.1, 0.02};
  const FitDiagnosis diagnosis = table.Diagnosis();
  EXPECT_TRUE(diagnosis.lens_is_wrong);
  EXPECT_TRUE(diagnosis.misplaced_anchors.empty());
}

TEST(TableFit, SetsAsideAHeightThatTheLensFileContradicts) {
  NoisyTable table(3);
  table.evidence.lens_trust = LensTrust::kMeasured;
  table.evidence.lens = table.camera.lens;
  table.evidence.camera_height = 1300_mm;
  const FitDiagnosis diagnosis = table.Diagnosis();
  EXPECT_TRUE(diagnosis.height_is_wrong);
  EXPECT_NEAR(diagnosis.fit.fitted.camera.height.value, 1550, 10);
}

TEST(TableFit, CoversBothWhenAHeightAndALensFileDisagreeAndEitherMayBeWrong) {
  NoisyTable table(5, PlainLens(1920, 1080, {1300}));
  table.evidence.lens_trust = LensTrust::kMeasured;
  table.evidence.lens = PlainLens(1920, 1080, {1300 * 1.15});
  const FitDiagnosis diagnosis = table.Diagnosis();
  EXPECT_TRUE(diagnosis.lens_is_wrong || diagnosis.lens_may_be_wrong);
  EXPECT_LT(table.WorstError(diagnosis.fit.fitted, 60_mm), 3);
}

TEST(TableFit, FindsTheShapeOfThePixelsAndBlamesNothing) {
  for (const double aspect : {0.75, 0.995, 1.023}) {
    Lens lens = Webcam();
    lens.fy = lens.fy * aspect;
    const NoisyTable table(6, lens);
    const FitDiagnosis diagnosis = table.Diagnosis();
    const FittedCamera& fitted = diagnosis.fit.fitted;
    EXPECT_TRUE(BlamesNothing(diagnosis)) << aspect;
    EXPECT_NEAR(fitted.camera.lens.fy / fitted.camera.lens.fx, aspect, 0.002);
    EXPECT_LT(table.WorstError(fitted), 3) << aspect;
  }
}

TEST(TableFit, BlamesNothingForAWideLensFarOffCentre) {
  Lens lens = PlainLens(1920, 1080, {1100});
  lens.centre = {820, 450};
  lens.distortion = {-0.3, 0.1, 0.002, -0.001, -0.015};
  const NoisyTable table(7, lens);
  const FitDiagnosis diagnosis = table.Diagnosis();
  EXPECT_TRUE(BlamesNothing(diagnosis));
  EXPECT_FALSE(diagnosis.anchor_scatter);
  EXPECT_LT(table.WorstError(diagnosis.fit.fitted), 3);
}

TEST(TableFit, WidensItsBoundsAndSinglesOutNoAnchorWhenAllAreCareless) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    const NoisyTable table(seed, Webcam(), 4_mm);
    const FitDiagnosis diagnosis = table.Diagnosis();
    EXPECT_TRUE(BlamesNothing(diagnosis)) << seed;
    EXPECT_NEAR(diagnosis.anchor_scatter.value_or(0_mm).value, 4, 2) << seed;
    EXPECT_LT(table.WorstError(diagnosis.fit.fitted), 3) << seed;
  }
}

TEST(AnchorLayout, SeesThatTheAnchorsWereLaidClockwise) {
  NoisyTable table(4);
  const std::array<std::size_t, 8> places{0, 3, 2, 1, 7, 6, 5, 4};
  for (std::size_t i = 0; i < places.size(); ++i) {
    table.evidence.anchors[i].view =
        table.See(table.stated[i].marker, table.stated[places[i]].pose, 50_mm, kCardThickness);
  }
  const auto layout = table.Match();
  ASSERT_TRUE(layout);
  for (std::size_t i = 0; i < places.size(); ++i)
    EXPECT_EQ(layout->anchors[i].place, table.stated[places[i]]);
}

}  // namespace
}  // namespace umpire::calibration
