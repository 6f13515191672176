#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/support/process.h"
#include "vision/stills/photo.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;

std::string SampleTableFile(const std::string& name) { return SourcePath("samples/table/" + name); }

Finished LocateSample(const std::string& photo, const std::vector<std::string>& options) {
  std::vector<std::string> arguments{"locate", SampleTableFile("game.yaml"), photo, "--lens",
                                     SampleTableFile("lens.yaml")};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return RunUmpire(arguments);
}

double JsonDistance(const nlohmann::json& a, const nlohmann::json& b) {
  return std::hypot(a[0].get<double>() - b[0].get<double>(),
                    a[1].get<double>() - b[1].get<double>());
}

void ExpectTheSampleTruth(const Finished& run) {
  ASSERT_EQ(run.status, 0) << run.err;
  const auto answer = nlohmann::json::parse(run.out);
  const auto truth = nlohmann::json::parse(ReadWhole(SampleTableFile("truth.json")));
  std::map<int, nlohmann::json> true_bases;
  for (const auto& base : truth["bases"]) true_bases[base["marker"]] = base;
  EXPECT_GE(answer["bases"].size(), 78);
  EXPECT_EQ(answer["bases"].size() + answer["missing"].size(), 100);
  int outside = 0;
  for (const auto& base : answer["bases"]) {
    ASSERT_TRUE(true_bases.contains(base["marker"])) << base;
    const auto& true_base = true_bases[base["marker"]];
    EXPECT_EQ(base["unit"], true_base["unit"]);
    const double error = JsonDistance(base["at"], true_base["at"]);
    EXPECT_LT(error, 1.5) << base;
    EXPECT_LT(base["plus_minus_mm"].get<double>(), 2) << base;
    outside += error > base["plus_minus_mm"].get<double>() ? 1 : 0;
  }
  EXPECT_LE(outside, 8);
  ASSERT_EQ(answer["entry_points"].size(), 3);
  for (int i = 0; i < 3; ++i)
    EXPECT_LT(JsonDistance(answer["entry_points"][i]["at"], truth["entry_points"][i]["at"]), 1);
  EXPECT_THAT(answer["warnings"], testing::IsEmpty());
}

TEST(Locate, FindsTheSampleTablesBasesWithinTheirBounds) {
  ExpectTheSampleTruth(LocateSample(SampleTableFile("photo.jpg"), {"--json"}));
}

TEST(Locate, GivesTheSameAnswerForALargerCopyOfThePhoto) {
  const Scratch scratch;
  cv::Mat larger;
  cv::resize(vision::LoadPhoto(SampleTableFile("photo.jpg")).pixels, larger, {}, 3, 3,
             cv::INTER_CUBIC);
  scratch.Write("large.jpg", vision::EncodeJpeg(larger, 92));
  ExpectTheSampleTruth(LocateSample(scratch / "large.jpg", {"--json"}));
}

TEST(Locate, WritesForPeopleAndDrawsWhatItFound) {
  const Scratch scratch;
  const Finished run =
      LocateSample(SampleTableFile("photo.jpg"), {"--picture", scratch / "found.png"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex(
                           "Blue 1 +\\([0-9.]+, [0-9.]+\\) ± 0\\.[0-9] mm, facing [0-9]+°"));
  EXPECT_THAT(run.out, HasSubstr("Reserve 1 (marker 100)"));
  const cv::Mat picture = vision::LoadPhoto(scratch / "found.png").pixels;
  ASSERT_EQ(picture.cols, 1920);
  ASSERT_GT(picture.rows, 1080);
  EXPECT_GT(cv::norm(picture.rowRange(0, 1080),
                     vision::LoadPhoto(SampleTableFile("photo.jpg")).pixels, cv::NORM_INF),
            100);
}

TEST(Locate, RefusesAPhotoWithNoAnchorsAndSaysWhatToDo) {
  const Scratch scratch;
  const cv::Mat photo = vision::LoadPhoto(SampleTableFile("photo.jpg")).pixels;
  scratch.Write("middle.png", vision::EncodePng(photo({500, 300, 900, 500})));
  const Finished run = RunUmpire({"locate", SampleTableFile("game.yaml"), scratch / "middle.png"});
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(run.err, testing::AllOf(HasSubstr("middle.png"), HasSubstr("anchor"),
                                      HasSubstr("umpire print")));
}

}  // namespace
}  // namespace umpire::test
