#include "vision/markers/marker_reader.h"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "tests/support/locate_bases.h"
#include "tests/support/paths.h"
#include "tests/vision/markers/small_table.h"
#include "vision/markers/identify.h"
#include "vision/markers/marker_catalogue.h"
#include "vision/stills/photo.h"

namespace umpire::vision {
namespace {

using test::SmallTable;

std::vector<LocatedBase> ReadBases(const SmallTable& table, const cv::Mat& grey) {
  return LocateBases(table.model, table.Exact(),
                     MarkerReader(table.model).Search(grey, table.Exact()));
}

void ExpectAllWithin(const SmallTable& table, const std::vector<LocatedBase>& bases,
                     Millimetres limit) {
  EXPECT_EQ(bases.size(), table.poses.size());
  for (const LocatedBase& base : bases)
    EXPECT_LT(table.ErrorOf(base).value, limit.value) << base.base.unit.index;
}

TEST(MarkerReader, ReadsMarkersOfTenPixelsInNoiseAndInVideoLevels) {
  const SmallTable table(10_mm);
  ASSERT_LT(10_mm / *PixelSpan(table.camera, {450_mm, 300_mm}), 11);
  cv::Mat grey = table.Picture({}, {.noise = 3});
  ExpectAllWithin(table, ReadBases(table, grey), 0.6_mm);
  grey.convertTo(grey, CV_8U, 219.0 / 255, 16);  // The limited range of video.
  ExpectAllWithin(table, ReadBases(table, grey), 0.6_mm);
}

// The picture is ray-traced. Two figures hide half of marker 51, and the rest is like 106, turned.
TEST(MarkerReader, DoesNotTakeDarkFiguresForAnotherMarkersInk) {
  SmallTable table;
  for (int id = 32; id < 120; ++id) table.model.units.push_back({.bases = {{.markers = {{{id}}}}}});
  const MarkerCatalogue catalogue(table.model);
  const std::vector<Code>& codes = catalogue.listed_codes;
  const cv::Matx33d to_pixel(0.774, -4.091, 32.25, 3.222, 0.177, 32.84, 0, 0, 1);
  const CellMapping mapping{[&](CellPoint at) {
                              const cv::Vec3d pixel = to_pixel * cv::Vec3d(at.x, at.y, 1);
                              return calibration::PixelPoint{pixel[0], pixel[1]};
                            },
                            [&](calibration::PixelPoint pixel) {
                              const cv::Vec3d at = to_pixel.inv() * cv::Vec3d(pixel.u, pixel.v, 1);
                              return CellPoint{at[0], at[1]};
                            }};
  const auto reading = Identify(
      test::Grey(LoadPhoto(test::SourcePath("tests/vision/markers/behind_figures.png")).pixels),
      mapping,
      std::array{CodeGuess{&*std::ranges::find(codes, MarkerId{106}, &Code::marker), 0.9F}},
      {codes, catalogue.family}, WarpModel::kSquare);
  ASSERT_TRUE(reading);
  EXPECT_FALSE(reading->rivals.empty());
}

TEST(MarkerReader, AMarkerThatLooksLargeIsNotAtABrinkFarFromAnyHill) {
  SmallTable table;
  table.BaseOf(11).marker_size = 20.6_mm;
  const cv::Mat grey = table.Picture();
  table.BaseOf(11).marker_size.reset();
  const std::vector<Sighting> sightings = MarkerReader(table.model).Search(grey, table.Exact());
  ASSERT_EQ(sightings.back().marker, MarkerId{31});
  EXPECT_GT(sightings.back().height_sigma, 0_mm);
  EXPECT_FALSE(sightings.back().is_at_a_brink);
}

TEST(MarkerReader, ReadsInPoorLight) {
  const SmallTable table;
  ExpectAllWithin(
      table,
      ReadBases(table, table.Picture({}, {.blur = {1.2}, .noise = 3, .light = 0.08, .shade = 0.6})),
      0.6_mm);
}

TEST(MarkerReader, ReadsMarkersUnderHardShadowsThatAreAsDarkAsInk) {
  SmallTable table(24_mm);
  for (int id = 32; id < 120; ++id) table.model.units.push_back({.bases = {{.markers = {{{id}}}}}});
  cv::Mat grey = table.Picture();
  cv::Mat1f light(grey.size(), 1);
  for (std::size_t i = 0; i < table.poses.size(); ++i) {
    const TablePoint marker = ToTable(table.poses[i], table.BaseOf(i).markers[0].at);
    const auto pixel =
        *Project(table.camera, marker, GroundHeight(table.model.terrain, table.poses[i].at) + 3_mm);
    light(cv::Rect(cvRound(pixel.u) - 2, cvRound(pixel.v) - 30, 40, 60)) = 0.45F;
  }
  cv::GaussianBlur(light, light, {}, 1.5);
  cv::multiply(grey, light, grey, 1, CV_8U);
  const auto bases = ReadBases(table, grey);
  EXPECT_GE(bases.size(), 10);
  for (const LocatedBase& base : bases) {
    ASSERT_LT(base.base.unit.index, table.poses.size());
    EXPECT_LT(table.ErrorOf(base), 2 * base.place.plus_minus);
  }
}

class EveryFamily : public testing::TestWithParam<const char*> {};

TEST_P(EveryFamily, ReadsItsOwnIdsAndNoStranger) {
  SmallTable table;
  table.model.marker_family = GetParam();
  for (std::size_t i = 0; i < 12; ++i)
    table.BaseOf(i).markers[0].id.value -= 12;  // 16h5 has 30 ids.
  const cv::Mat grey = table.Picture();
  ExpectAllWithin(table, ReadBases(table, grey), 0.3_mm);

  const int count = calibration::MarkerFamily(GetParam()).Count();
  table.model.units.clear();
  for (int id = 20; id < std::min(count, 250); ++id) {
    table.model.units.push_back({.bases = {{.markers = {{{id}}}}}});
  }
  for (const LocatedBase& base : ReadBases(table, grey))
    ADD_FAILURE() << "read marker " << base.place.seen.marker.value << ", of which "
                  << base.place.seen.visible << " shows";
}

INSTANTIATE_TEST_SUITE_P(MarkerReader, EveryFamily,
                         testing::Values("aruco_4x4_50", "aruco_4x4_1000", "aruco_5x5_250",
                                         "aruco_6x6_250", "aruco_7x7_1000", "aruco_original",
                                         "apriltag_16h5", "apriltag_25h9", "apriltag_36h11"),
                         [](const auto& row) { return std::string(row.param); });

TEST(MarkerReader, FindsNothingInClutter) {
  SmallTable table(12_mm);
  for (int id = 32; id < 250; ++id) table.model.units.push_back({.bases = {{.markers = {{{id}}}}}});
  cv::RNG random(7);
  for (const int grain : {2, 3, 5}) {
    cv::Mat blots(720 / grain, 1024 / grain, CV_8U);
    random.fill(blots, cv::RNG::UNIFORM, 0, 2);
    cv::resize(blots * 170 + 50, blots, {1024, 720}, 0, 0, cv::INTER_NEAREST);
    cv::GaussianBlur(blots, blots, {}, 0.8);
    EXPECT_EQ(MarkerReader(table.model).Search(blots, table.Exact()).size(), 0)
        << "grain " << grain;
  }
}

TEST(MarkerReader, ReadsMostMarkersWithAQuarterHiddenAndNoneWrongly) {
  for (const test::Paint& coat : {test::Paint{40, 40, 150}, {25, 25, 25}, {150, 170, 170}}) {
    SmallTable table;
    for (int id = 32; id < 120; ++id)
      table.model.units.push_back({.bases = {{.markers = {{{id}}}}}});
    for (const auto& [hidden, least] : {std::pair{0.25, 6U}, {0.5, 0U}}) {
      test::Flats figures;
      for (std::size_t i = 0; i < table.poses.size(); ++i) {
        const Pose marker{ToTable(table.poses[i], table.BaseOf(i).markers[0].at),
                          table.poses[i].facing};
        figures +=
            test::Slab({ToTable(marker, {0_mm, 20_mm * (1 - hidden)}), marker.facing}, 40_mm, 20_mm,
                       GroundHeight(table.model.terrain, table.poses[i].at) + 3.5_mm, coat);
      }
      const auto bases = ReadBases(table, table.Picture(figures));
      EXPECT_GE(bases.size(), least) << "coat " << coat;
      for (const LocatedBase& base : bases) {
        ASSERT_LT(base.base.unit.index, table.poses.size())
            << "coat " << coat << ", hidden " << hidden;
        EXPECT_LT(table.ErrorOf(base), 2 * base.place.plus_minus) << "coat " << coat;
        EXPECT_LT(base.place.seen.visible, 0.9);
      }
    }
  }
}

TEST(MarkerReader, TellsABaseInTheAirFromOneOnTheTable) {
  SmallTable table;
  const Pose held = table.poses.back();
  table.poses.pop_back();
  const auto bases =
      ReadBases(table, table.Picture(test::BaseFlats(table.model, table.BaseOf(11), held, 55_mm)));
  ASSERT_EQ(bases.size(), 12);
  for (const LocatedBase& base : bases)
    EXPECT_EQ(SeemsLifted(base.place.seen), base.base.unit.index == 11);
  EXPECT_NEAR(bases.back().place.seen.lift.value, 55, 8);
  EXPECT_EQ(bases.front().place.seen.height, 43_mm);
}

TEST(MarkerReader, SearchesOnlyTheRegionItIsGiven) {
  SmallTable table;
  const cv::Mat grey = table.Picture();
  const MarkerReader reader(table.model);
  const auto pixel =
      *Project(table.camera, ToTable(table.poses[5], table.BaseOf(5).markers[0].at), 3_mm);
  const auto found =
      reader.Search(grey, table.Exact(), {cvRound(pixel.u) - 2, cvRound(pixel.v) - 2, 5, 5});
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].marker, MarkerId{25});
  EXPECT_TRUE(reader.Search(grey, table.Exact(), {-500, -500, 100, 100}).empty());
}

TEST(MarkerReader, RereadsAMarkerThatWasNudgedButNotOneThatWasChanged) {
  SmallTable table;
  const MarkerReader reader(table.model);
  const Sighting before = ReadBases(table, table.Picture()).at(5).place.seen;
  table.poses[5].at.x += 2_mm;
  const auto nudged = reader.Reread(table.Picture(), table.Exact(), before);
  ASSERT_TRUE(nudged);
  EXPECT_NEAR((nudged->pose.at - before.pose.at).x.value, 2, 0.1);
  std::swap(table.poses[5], table.poses[6]);
  EXPECT_FALSE(reader.Reread(table.Picture(), table.Exact(), before));
}

TEST(LocateBase, TwoMarkersAreBetterThanOneAndEitherWillDo) {
  SmallTable table(12_mm);
  Base& base = table.BaseOf(5);
  base.markers.push_back({{60}, {0_mm, 24_mm}});
  auto sightings = MarkerReader(table.model).Search(table.Picture({}, {.noise = 4}), table.Exact());
  const auto by_both = LocateBase(base, table.Exact(), sightings);
  ASSERT_TRUE(by_both);
  EXPECT_LT(Distance(by_both->pose.at, table.poses[5].at), 0.15_mm);
  EXPECT_LT(Abs(TurnBetween(by_both->pose.facing, table.poses[5].facing)), 0.2_deg);

  Base misdescribed = base;
  misdescribed.markers[1].at.forward = 40_mm;
  EXPECT_FALSE(LocateBase(misdescribed, table.Exact(), sightings));

  std::erase_if(sightings, [](const Sighting& seen) { return seen.marker == MarkerId{25}; });
  const auto by_second = LocateBase(base, table.Exact(), sightings);
  ASSERT_TRUE(by_second);
  EXPECT_LT(Distance(by_second->pose.at, table.poses[5].at), 0.5_mm);
  EXPECT_LT(by_both->plus_minus, by_second->plus_minus);
}

}  // namespace
}  // namespace umpire::vision
