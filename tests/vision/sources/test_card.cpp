#include "tests/vision/sources/test_card.h"

#include <gtest/gtest.h>

#include <opencv2/core.hpp>

#include "tests/support/films.h"

namespace umpire::test {

std::filesystem::path WriteTestCard(const std::filesystem::path& file,
                                    const std::vector<std::string>& options,
                                    const std::string& filter) {
  const std::string card =
      "color=s=128x64:r=10:d=6,format=yuv420p,geq="
      "lum='if(gte(X,W/2),40+3*N,if(lt(Y,H/2),81,200+30*sin(X*Y+N)))':"
      "cb='if(lt(X,W/2)*lt(Y,H/2),90,128)':cr='if(lt(X,W/2)*lt(Y,H/2),240,128)'," +
      filter;
  std::vector<std::string> arguments{"-f", "lavfi", "-i", card};
  arguments.insert(arguments.end(), options.begin(), options.end());
  arguments.push_back(file.string());
  RunFfmpeg(arguments);
  return file;
}

int NumberOnTestCard(const vision::Frame& frame) {
  const double coded = 16 + cv::mean(frame.FullRangeGrey({88, 16, 24, 32}))[0] * 219 / 255;
  return static_cast<int>(std::lround((coded - 40) / 3));
}

void ExpectUprightTestCard(const vision::Frame& frame) {
  ASSERT_EQ(frame.Size(), cv::Size(128, 64));
  const cv::Rect red(8, 8, 32, 16);
  EXPECT_NEAR(cv::mean(frame.Grey()(red))[0], 78.5, 5.5);  // 81 in video range, and 76 in full.
  EXPECT_NEAR(cv::mean(frame.FullRangeGrey(red))[0], 76, 3);
  const cv::Mat3b colour = frame.Colour({32, 16});
  ASSERT_EQ(colour.size(), cv::Size(32, 16));
  EXPECT_LT(cv::norm(cv::Vec3i(colour(3, 4)) - cv::Vec3i(0, 0, 255)), 20);
  const cv::Mat3f thumbnail = frame.Thumbnail(6);
  ASSERT_EQ(thumbnail.size(), cv::Size(21, 10));
  EXPECT_LT(cv::norm(thumbnail(2, 2) - cv::Vec3f(76, -43, 128)), 8);
}

}  // namespace umpire::test
