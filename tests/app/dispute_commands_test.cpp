// `umpire measure` and `umpire sheet` on the samples, whose true gaps are known from their making.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>

#include "rules/vocabulary/input_error.h"
#include "session/output_kinds.h"
#include "tests/support/process.h"
#include "vision/stills/photo.h"

namespace umpire::app {
namespace {

test::Finished MeasureSample(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"measure", test::SourcePath("samples/table/game.yaml"),
                                       test::SourcePath("samples/table/photo.jpg"), "--lens",
                                       test::SourcePath("samples/table/lens.yaml")});
  return test::RunUmpire(arguments);
}

test::Finished SheetSample(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"sheet", test::SourcePath("samples/sheet/photo.jpg")});
  return test::RunUmpire(arguments);
}

TEST(MeasureCommand, GivesTheGapBothVerdictsAndThePicture) {
  const test::Scratch scratch;
  const auto done = MeasureSample({"blue 31", "unit:Red 27", "--limit", "12in", "--json",
                                   "--picture", scratch / "evidence.png"});
  ASSERT_EQ(done.status, 0) << done.err;
  const auto json = nlohmann::json::parse(done.out);
  EXPECT_NEAR(json["gap_mm"].get<double>(), 302.26, json["plus_minus_mm"].get<double>());
  EXPECT_EQ(json["within_critical_distance"], "no");
  EXPECT_EQ(json["within_limit"], "yes");
  EXPECT_THAT(test::ReadWhole(scratch / "evidence.png"), testing::StartsWith("\x89PNG"));
}

TEST(MeasureCommand, SaysWhereItsLimitCameFrom) {
  EXPECT_EQ(
      MeasureSample({"(10 cm, 20 cm)", "100,0;500"}).out,
      "(100, 200) mm to (100, 500) mm: 300.0 ± 0.0 mm\n"
      "Too close to call. The limit is 300 mm: the Critical Distance, set in the game file.\n");
}

TEST(MeasureCommand, TestsAZoneWithItsTwoNamesInEitherOrder) {
  const auto json =
      nlohmann::json::parse(MeasureSample({"South road", "Red 7", "--zone", "--json"}).out);
  EXPECT_EQ(json["within_zone"], "no");
  EXPECT_NEAR(json["zone"]["width"]["by_mm"].get<double>(), 50.1, 1.5);
  EXPECT_EQ(json["zone"]["depth"]["within"], "yes");
  EXPECT_THAT(MeasureSample({"Red 19", "South road", "--zone"}).out,
              testing::HasSubstr("Inside its zone"));
}

TEST(SheetCommand, FindsTheSheetAndMeasuresBesideIt) {
  const test::Scratch scratch;
  const auto done = SheetSample({"613,841", "979,678", "--height", "3", "--limit", "20cm", "--json",
                                 "--picture", scratch / "evidence.jpg"});
  ASSERT_EQ(done.status, 0) << done.err;
  const auto json = nlohmann::json::parse(done.out);
  EXPECT_NEAR(json["gap_mm"].get<double>(), 186.4, 1);
  EXPECT_EQ(json["within_limit"], "yes");
  EXPECT_EQ(json["paper"], "a4");
  EXPECT_TRUE(std::filesystem::exists(scratch / "evidence.jpg"));

  std::vector<std::string> typed{"613,841",   "979,678", "--height", "3",
                                 "--display", "in",      "--corners"};
  for (const auto& corner : json["corners"])
    typed.push_back(corner[0].dump() + "," + corner[1].dump());
  EXPECT_THAT(SheetSample(typed).out, testing::ContainsRegex("A to B: 7\\.3[0-9] ± 0\\.[0-9]+ in"));
}

TEST(MeasureCommand, AnswersInTheUnitOfDisplayOrElseOfTheLimit) {
  const auto answer = [](const std::vector<std::string>& options) {
    std::vector<std::string> arguments{"0,0", "10in,0"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return MeasureSample(arguments).out;
  };
  EXPECT_THAT(answer({"--limit", "12in"}), testing::HasSubstr("by 2 in. The limit is 12 in"));
  EXPECT_THAT(answer({"--limit", "1'", "--display", "cm"}), testing::HasSubstr("is 30.5 cm"));
}

TEST(SheetCommand, TakesABareLimitInTheUnitOfDisplayAndSaysSo) {
  const auto done = SheetSample({"613,841", "979,678", "--display", "in", "--limit", "8"});
  EXPECT_THAT(done.out, testing::ContainsRegex("Within the limit by .* The limit is 8 in"));
  EXPECT_THAT(done.err, testing::HasSubstr("taken as 8 in"));
}

TEST(PictureOption, ReplacesOnlyAPictureThatUmpireDrew) {
  const test::Scratch scratch;
  const cv::Mat drawn(40, 30, CV_8UC3, cv::Scalar(20, 90, 200));
  for (const char* name : {"out.PNG", "out.jpg", "out.webp"}) {
    for (int time = 0; time < 2; ++time) session::PictureFile(scratch / name, {}).Save(drawn);
    EXPECT_LT(cv::norm(vision::LoadPhoto(scratch / name).pixels, drawn, cv::NORM_INF), 4) << name;
  }
  EXPECT_THROW(session::PictureFile(scratch / "out.gif", {}), InputError);
  const std::string photo = vision::EncodeJpeg(drawn);
  const auto done = SheetSample({"10,10", "20,20", "--picture", scratch.Write("other.jpg", photo)});
  EXPECT_EQ(done.status, 2);
  EXPECT_EQ(test::ReadWhole(scratch / "other.jpg"), photo);
}

TEST(PictureOption, AFullDiskIsNotBadInput) {
  const test::Scratch scratch;
  std::filesystem::create_symlink("/dev/full", scratch / "out.jpg");
  EXPECT_EQ(SheetSample({"613,841", "979,678", "--picture", scratch / "out.jpg"}).status, 1);
}

TEST(DisputeCommands, RefuseBadInputWithARemedy) {
  const test::Scratch scratch;
  const std::string copy =
      scratch.Write("photo.jpg", test::ReadWhole(test::SourcePath("samples/sheet/photo.jpg")));
  const std::pair<test::Finished, const char*> cases[] = {
      {MeasureSample({"Blue 1", "Knol"}), "Did you mean 'Knoll'"},
      {MeasureSample({"Blue 1", "blue 1"}), "named twice"},
      {MeasureSample({"Blue 1", "600,1800"}), "off the table"},
      {MeasureSample({"Blue 1", "Knoll", "--zone"}), "one unit and one entry point"},
      {MeasureSample({"Blue 1", "Knoll", "--limit", "far"}), "--limit"},
      {MeasureSample({"Knoll", "Blue", "31"}), "in quotes"},
      {test::RunUmpire(
           {"sheet", test::SourcePath("samples/table/photo.jpg"), "613,841", "979,678"}),
       "no A4 or Letter sheet"},
      {SheetSample({"10,10", "5000,10"}), "outside the photo"},
      {SheetSample({"10,10", "left"}), "not a point"},
      {SheetSample({"10,10", "20,20", "--corners", "1,1", "9,9"}), "four points"},
      {test::RunUmpire({"sheet", copy, "10,10", "20,20", "--picture", copy}), "would be lost"},
  };
  for (const auto& [done, remedy] : cases) {
    EXPECT_EQ(done.status, 2) << remedy;
    EXPECT_THAT(done.err, testing::HasSubstr(remedy));
  }
}

}  // namespace
}  // namespace umpire::app
