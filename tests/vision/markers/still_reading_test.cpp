// Markers as people make and light them, through the survey that `locate` and `measure` run.
#include <gmock/gmock.h>

#include <cmath>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "calibration/marker_family.h"
#include "tests/vision/markers/small_table.h"

namespace umpire::vision {
namespace {

using testing::HasSubstr;
using testing::Not;

class StillTest : public testing::Test {
 protected:
  void Run(const cv::Mat& grey) { survey = SurveyTable(stated, grey); }

  [[nodiscard]] std::string Warnings() const {
    std::string all;
    for (const SetupWarning& warning : survey.warnings) all += warning.text + "\n";
    return all;
  }

  // At least `count` bases are placed, each of them on the table and within twice its bound.
  void ExpectHonest(std::size_t count, Millimetres worst_error) const {
    EXPECT_GE(survey.bases.size(), count) << Warnings();
    for (const LocatedBase& base : survey.bases) {
      ASSERT_LT(base.base.unit.index, table.poses.size());
      EXPECT_LT(table.ErrorOf(base).value, std::min(2 * base.place.plus_minus, worst_error).value)
          << "unit " << base.base.unit.index;
    }
  }

  // Gives a misread marker many ids to be taken for.
  void ListAbsentUnits() {
    for (int id = 32; id < 120; ++id) stated.units.push_back({.bases = {{.markers = {{{id}}}}}});
  }

  void Use(Millimetres marker_size) {
    table = test::SmallTable(marker_size);
    stated = table.model;
  }

  test::SmallTable table;
  TableModel stated = table.model;
  Survey survey;
};

cv::Mat Overexposed(const cv::Mat& grey, double gain) {
  cv::Mat burnt;
  grey.convertTo(burnt, CV_8U, std::pow(gain, 1 / 2.2));
  return burnt;
}

TEST_F(StillTest, ReadsBurntOutMarkersOrLeavesThemOutAndNamesTheExposure) {
  Use(15_mm);
  ListAbsentUnits();
  const cv::Mat grey = table.Picture({}, {.blur = {0.85}});
  Run(grey);
  EXPECT_EQ(Warnings(), "");
  for (const auto& [gain, least] : {std::pair{3.0, 11U}, {5.0, 0U}, {8.0, 0U}}) {
    SCOPED_TRACE(gain);
    cv::Mat burnt = Overexposed(grey, gain);
    Run(burnt);
    ExpectHonest(least, 2_mm);
    EXPECT_THAT(Warnings(), HasSubstr("overexposed"));
    burnt.convertTo(burnt, CV_8U, 219.0 / 255, 16);  // The limited range of video.
    Run(burnt);
    ExpectHonest(least, 2_mm);
    EXPECT_THAT(Warnings(), HasSubstr("overexposed"));
  }
}

// Every edge wanders by about `ragged` pixels, and the ink spreads by `spread`.
cv::Mat HomeMade(const cv::Mat& grey, int spread, double ragged) {
  cv::Mat2f wander(grey.size() / 7);
  cv::RNG(3).fill(wander, cv::RNG::NORMAL, 0, ragged);
  cv::resize(wander, wander, grey.size(), 0, 0, cv::INTER_CUBIC);
  wander.forEach(
      [](cv::Vec2f& from, const int* at) { from += cv::Vec2f(cv::Vec2i(at[1], at[0])); });
  cv::Mat flawed;
  cv::erode(grey, flawed, cv::Mat(), {-1, -1}, spread);
  cv::remap(flawed.clone(), flawed, wander, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return flawed;
}

TEST_F(StillTest, ReadsLargeMarkersWithSpreadInkAndRaggedEdgesInAFilmToo) {
  Use(45_mm);
  table.camera = test::CameraOver(table.model.table, 1600, 1125, 1000_mm);
  const cv::Mat grey = HomeMade(table.Picture(), 2, 0.8);
  Run(grey);
  ExpectHonest(12, 2_mm);
  const MarkerReader reader(stated);
  const std::vector<Sighting> sightings = reader.Search(grey, survey.fitted);
  EXPECT_EQ(sightings.size(), 20);
  for (const Sighting& seen : sightings)
    EXPECT_TRUE(reader.Reread(grey, survey.fitted, seen)) << seen.marker.value;
}

TEST_F(StillTest, ReadsMarkersWhoseMarginsAreCutThin) {
  Use(42_mm);
  ListAbsentUnits();
  stated.terrain.clear();
  table.model.terrain.clear();
  test::Flats cloth;
  for (std::size_t i = 0; i < table.poses.size(); ++i) {
    const TablePoint marker = ToTable(table.poses[i], table.BaseOf(i).markers[0].at);
    for (int quarter = 0; quarter < 4; ++quarter) {
      const Pose side{marker, table.poses[i].facing + 90_deg * quarter};
      cloth += test::Slab({ToTable(side, {0_mm, 26.5_mm}), side.facing}, 60_mm, 7_mm, 3.1_mm,
                          {50, 60, 50});
    }
  }
  Run(table.Picture(cloth));
  ExpectHonest(12, 1.5_mm);
}

TEST_F(StillTest, ReadsWhateverOpenCvReads) {
  Use(40_mm);
  table.model.marker_family = stated.marker_family = "aruco_6x6_250";
  // A spot of white in the middle of a black border, which OpenCV puts up with.
  test::Flats spots;
  for (std::size_t i = 1; i < table.poses.size(); ++i) {
    const Pose marker{ToTable(table.poses[i], table.BaseOf(i).markers[0].at),
                      table.poses[i].facing};
    for (const LocalPoint at : {LocalPoint{16.5_mm, 2.5_mm}, {-2.5_mm, 16.5_mm}})
      spots += test::Blob(ToTable(marker, at), 4_mm, 3.1_mm, {235, 235, 235});
  }
  const cv::Mat grey = table.Picture(spots);
  Run(grey);
  const auto stock = DetectWithOpenCv(grey, calibration::MarkerFamily(stated.marker_family));
  ASSERT_GE(stock.size(), 16);
  for (const calibration::ArucoDetection& marker : stock)
    EXPECT_EQ(std::ranges::count(survey.sightings, marker.id, &Sighting::marker), 1);
  ExpectHonest(8, 2_mm);
}

TEST_F(StillTest, FindsMarkersOnTopOfTallPiecesInAFilmToo) {
  table.poses.resize(8);
  for (std::size_t i = 1; i < 8; ++i) table.BaseOf(i).height = 40_mm * static_cast<double>(i % 6);
  stated = table.model;
  const cv::Mat grey = table.Picture();
  Run(grey);
  ExpectHonest(8, 2_mm);
  EXPECT_EQ(MarkerReader(stated).Search(grey, table.Exact()).size(), 16);
}

TEST_F(StillTest, AMarkerAFewPerCentOffItsSizeLiesOnTheTable) {
  for (const double scale : {0.95, 0.98, 1.02, 1.05}) {
    SCOPED_TRACE(scale);
    table.BaseOf(7).marker_size = 20_mm * scale;
    stated.units[UnitId{7}].bases[0].marker_size = 20.1_mm;
    Run(table.Picture());
    ExpectHonest(12, 1_mm);
    EXPECT_THAT(Warnings(), HasSubstr("Marker 27 (Unit 7)"));
    EXPECT_THAT(Warnings(), Not(HasSubstr("left out")));
  }
}

TEST_F(StillTest, SaysThatAMarkerIsOfQuiteAnotherSize) {
  table.BaseOf(7).marker_size = 32_mm;
  Run(table.Picture());
  ExpectHonest(11, 1_mm);
  EXPECT_THAT(survey.missing, testing::ElementsAre(MarkerId{27}));
  EXPECT_THAT(Warnings(), HasSubstr("mm across, where the game says 20 mm"));
}

TEST_F(StillTest, NoBaseOnAHillThatTheGameLacksIsBeyondTwiceItsBound) {
  // A ramp that rises to the east from the middle of the table.
  const auto ground = [](TablePoint at) { return std::max(0_mm, (at.x - 500_mm) * 0.15); };
  const std::vector<Pose> poses = std::exchange(table.poses, {});
  test::Flats bases;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    for (test::Flat flat : test::BaseFlats(table.model, table.BaseOf(i), poses[i])) {
      // A flat is level, so each corner is put where the camera would see it if it were raised.
      const Millimetres drop = table.camera.height - flat.height;
      for (TablePoint& corner : flat.outline)
        corner = table.camera.eye + (corner - table.camera.eye) * (drop / (drop - ground(corner)));
      bases.push_back(flat);
    }
  }
  const cv::Mat grey = table.Picture(bases);
  table.poses = poses;
  Run(grey);
  ExpectHonest(12, 5_mm);
  EXPECT_THAT(Warnings(), HasSubstr("ground that is higher than the game says"));
  EXPECT_LT(survey.bases.at(4).place.plus_minus, 1.5_mm);
}

TEST_F(StillTest, SaysWhenAHiddenMarkerCouldBeAnother) {
  for (int id = 32; id < 250; ++id) stated.units.push_back({.bases = {{.markers = {{{id}}}}}});
  for (TableUnit& unit : stated.units) unit.bases[0].marker_size = table.model.marker_size;
  test::Flats figures;
  for (std::size_t i = 1; i < table.poses.size(); ++i) {
    const Pose marker{ToTable(table.poses[i], table.BaseOf(i).markers[0].at),
                      table.poses[i].facing};
    figures += test::Slab({ToTable(marker, {0_mm, 13.5_mm}), marker.facing}, 40_mm, 20_mm, 3.5_mm,
                          {25, 25, 25});
  }
  Run(table.Picture(figures));
  ExpectHonest(1, 3_mm);
  EXPECT_THAT(Warnings(), HasSubstr("to be sure which marker it is"));
}

}  // namespace
}  // namespace umpire::vision
