#include "vision/stills/photo.h"

#include <gmock/gmock.h>

#include <opencv2/imgcodecs.hpp>

#include "rules/vocabulary/input_error.h"
#include "tests/support/films.h"
#include "tests/support/paths.h"
#include "vision/stills/exif.h"

namespace umpire::vision {
namespace {

// 64 x 48 and blue, with its top-left quarter red.
cv::Mat QuarteredPicture() {
  cv::Mat picture(48, 64, CV_8UC3, cv::Scalar(200, 0, 0));
  picture(cv::Rect(0, 0, 32, 24)) = cv::Scalar(0, 0, 200);
  return picture;
}

std::string EncodedAs(const char* ending, bool lossless = false) {
  const test::Scratch scratch;
  const bool is_webp = std::string_view(ending) == ".webp";
  const auto first = scratch / (std::string("a") + (is_webp ? ".png" : ending));
  cv::imwrite(first.string(), QuarteredPicture());
  if (!is_webp) return test::ReadWhole(first);
  test::RunFfmpeg(
      {"-i", first, "-quality", "90", "-lossless", lossless ? "1" : "0", scratch / "a.webp"});
  return test::ReadWhole(scratch / "a.webp");
}

std::string BigEndian(std::size_t number, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(number >> (8 * bytes));
  return text;
}

std::string JpegWithTags(int orientation, int width_as_taken = 64) {
  const auto tag = [](int id, int value) {
    return BigEndian(id, 2) + BigEndian(3, 2) + BigEndian(1, 4) + BigEndian(value, 2) +
           BigEndian(0, 2);
  };
  const std::string exif = "Exif" + BigEndian(0, 2) + "MM" + BigEndian(42, 2) + BigEndian(8, 4) +
                           BigEndian(2, 2) + tag(0x0112, orientation) + BigEndian(0x8769'0004, 4) +
                           BigEndian(1, 4) + BigEndian(38, 4) + BigEndian(0, 4) + BigEndian(3, 2) +
                           tag(0xA002, width_as_taken) + tag(0xA003, 48) + tag(0xA405, 26) +
                           BigEndian(0, 4);
  return EncodedAs(".jpg").insert(2, "\xFF\xE1" + BigEndian(exif.size() + 2, 2) + exif);
}

std::string PhotoRefusal(const std::string& bytes) {
  try {
    (void)DecodePhoto(bytes, "table.jpg");
  } catch (const InputError& error) {
    return error.what();
  }
  return "it was read";
}

TEST(Photo, IsKnownByItsContentAndNotItsName) {
  const test::Scratch scratch;
  for (const std::string& bytes :
       {EncodedAs(".jpg"), EncodedAs(".png"), EncodedAs(".webp"), EncodedAs(".webp", true)}) {
    const Photo photo = LoadPhoto(scratch.Write("photo.heic", bytes));
    EXPECT_LT(cv::norm(photo.pixels, QuarteredPicture(), cv::NORM_L1) / (64 * 48 * 3), 4);
    EXPECT_FALSE(photo.quarter_turns);
    EXPECT_FALSE(photo.focal_length);
  }
}

TEST(Photo, ReadsGreyDeepTransparentAndProgressiveFilesAsOpenCvDoes) {
  cv::Mat grey, deep, with_alpha;
  cv::extractChannel(QuarteredPicture(), grey, 0);
  QuarteredPicture().convertTo(deep, CV_16U, 257);
  cv::merge(std::vector{QuarteredPicture(), grey}, with_alpha);
  for (const auto& [ending, picture] : {std::pair(".png", grey),
                                        {".png", deep},
                                        {".png", with_alpha},
                                        {".jpg", grey},
                                        {".jpg", QuarteredPicture()}}) {
    std::vector<std::uint8_t> bytes;
    cv::imencode(ending, picture, bytes, {cv::IMWRITE_JPEG_PROGRESSIVE, 1});
    const cv::Mat pixels = DecodePhoto(std::string(bytes.begin(), bytes.end()), "photo").pixels;
    EXPECT_LE(cv::norm(pixels, cv::imdecode(bytes, cv::IMREAD_COLOR), cv::NORM_INF), 1)
        << ending << picture.type();
  }
}

TEST(Photo, IsRightedAsOpenCvRightsItForEveryOrientation) {
  for (int orientation = 1; orientation <= 8; ++orientation) {
    std::string bytes = JpegWithTags(orientation);
    const cv::Mat expected =
        cv::imdecode(std::vector<std::uint8_t>(bytes.begin(), bytes.end()), cv::IMREAD_COLOR);
    const cv::Mat pixels = DecodePhoto(bytes, "photo").pixels;
    ASSERT_EQ(pixels.size(), orientation > 4 ? cv::Size(48, 64) : cv::Size(64, 48));
    EXPECT_EQ(cv::norm(pixels, expected, cv::NORM_INF), 0) << orientation;
  }
  EXPECT_EQ(DecodePhoto(JpegWithTags(6), "photo").quarter_turns, 1);
}

TEST(Photo, GivesItsFocalLengthUnlessItWasCropped) {
  EXPECT_NEAR(DecodePhoto(JpegWithTags(6), "photo").focal_length.value().value, 26 / 43.267 * 80,
              0.01);
  EXPECT_FALSE(DecodePhoto(JpegWithTags(1, 96), "photo").focal_length);
}

TEST(Photo, ReadsHeicUprightAndTurnsItOnlyOnce) {
  // QuarteredPicture at twice the size, tagged to be turned clockwise in both of HEIC's ways.
  const Photo photo = LoadPhoto(test::SourcePath("tests/vision/stills/turned.heic"));
  ASSERT_EQ(photo.pixels.size(), cv::Size(96, 128));
  EXPECT_GT(photo.pixels.at<cv::Vec3b>(20, 80)[2], 150);
  EXPECT_GT(photo.pixels.at<cv::Vec3b>(20, 20)[0], 150);
  EXPECT_EQ(photo.quarter_turns, 1);
}

TEST(Photo, GivesItsDigitalZoom) {
  const std::string tags = "MM" + BigEndian(42, 2) + BigEndian(8, 4) + BigEndian(1, 2) +
                           BigEndian(0x8769'0004, 4) + BigEndian(1, 4) + BigEndian(26, 4) +
                           BigEndian(0, 4) + BigEndian(1, 2) + BigEndian(0xA404'0005, 4) +
                           BigEndian(1, 4) + BigEndian(44, 4) + BigEndian(0, 4);
  EXPECT_EQ(ReadExif(tags + BigEndian(250, 4) + BigEndian(100, 4)).digital_zoom, 2.5);
  EXPECT_EQ(ReadExif(tags + BigEndian(0, 8)).digital_zoom, 1);  // How cameras say "none".
}

// The sample's tags are the last 30 bytes of the file. Two lengths change with them.
TEST(Photo, FindsTheTagsOfAnAndroidHeicAfterTheirOffset) {
  std::string heic = test::ReadWhole(test::SourcePath("tests/vision/stills/turned.heic"));
  heic.replace(heic.size() - 30, 4,
               BigEndian(10, 4) + "\xFF\xE1" + BigEndian(34, 2) + "Exif" + BigEndian(0, 2));
  heic.replace(heic.find("iinf") - 8, 4, BigEndian(40, 4));
  heic.replace(heic.find("mdat") - 4, 4, BigEndian(heic.size() - heic.find("mdat") + 4, 4));
  EXPECT_EQ(DecodePhoto(heic, "photo").quarter_turns, 1);
}

TEST(Photo, IsRefusedWhereverItIsCutOff) {
  const std::string heic = test::ReadWhole(test::SourcePath("tests/vision/stills/turned.heic"));
  for (const std::string& whole : {JpegWithTags(1), EncodedAs(".png"), EncodedAs(".webp"), heic}) {
    for (std::size_t size = 12; size < whole.size() * 2 / 3; size += 7) {
      ASSERT_THAT(PhotoRefusal(whole.substr(0, size)),
                  testing::StartsWith("table.jpg: the picture is cut off"))
          << size;
    }
  }
  EXPECT_EQ(PhotoRefusal(JpegWithTags(1) + "a motion photo's video follows"), "it was read");
}

TEST(Photo, IsRefusedByItsHeaderIfTooLarge) {
  const std::string huge =
      EncodedAs(".png").replace(16, 8, BigEndian(12000, 4) + BigEndian(9000, 4));
  EXPECT_THAT(PhotoRefusal(huge),
              testing::HasSubstr("12000 x 9000 pixels, and the limit is 70 megapixels"));
}

TEST(Photo, SaysWhatElseIsWrong) {
  const test::Scratch scratch;
  const std::pair<std::filesystem::path, const char*> cases[] = {
      {scratch / "none.jpg", "no such file"},
      {scratch.Folder(), "folder"},
      {scratch.Write("empty.jpg", ""), "empty"},
      {scratch.Write("game.jpg", "table: {}"), "JPEG, PNG, WebP or HEIC"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { (void)LoadPhoto(bad.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(bad.second)));
    EXPECT_FALSE(IsPhotoFile(bad.first));
  }
  EXPECT_FALSE(IsPhotoFile(test::SourcePath("samples/elm-ford/game.mp4")));
}

}  // namespace
}  // namespace umpire::vision
