#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "overlay/voice/cues.h"
#include "tests/app/window/window_test.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;

class Companions : public WindowTest {
 protected:
  void MakeAFoul() {
    ASSERT_EQ(StepByDrag({500_mm, 150_mm}, {500_mm, 400_mm}).verdict, Verdict::kIllegal);
  }

  // For how long the sound output has been given anything but silence.
  [[nodiscard]] Seconds Sounded() const {
    const std::string bytes = ReadWhole(sound_);
    int samples = 0;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
      samples += bytes[i] != 0 || bytes[i + 1] != 0 ? 1 : 0;
    return {1. * samples / overlay::kSamplesASecond};
  }

  std::filesystem::path sound_ = desk_.Home().Write("sound.raw", "");
  std::vector<std::string> to_file_{"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + sound_.string()};
};

TEST_F(Companions, ALegalMoveTicksAndAFoulIsSpoken) {
  Open("play", kFordGame, kFordOpening, {}, to_file_);
  ASSERT_EQ(StepByDrag({800_mm, 150_mm}, {700_mm, 150_mm}).verdict, Verdict::kLegal);
  ASSERT_TRUE(Eventually([&] { return Sounded() > 0.04_s; }));
  EXPECT_LT(Sounded(), 0.1_s);
  MakeAFoul();
  // The two cues alone last half a second.
  EXPECT_TRUE(Eventually([&] { return Sounded() > 1.5_s; }));
}

TEST_F(Companions, TheSoundSettingsAreObeyedAndKept) {
  Open("play", kFordGame, kFordOpening, {}, to_file_);
  desk_.Click("Sound");
  desk_.Screenshot("sound");
  desk_.Click("Silent");
  desk_.Click("Close");
  MakeAFoul();
  desk_.Quit();
  EXPECT_EQ(Sounded(), 0_s);
  desk_.Start({"play", MatchFile().string()});
  desk_.Click("Sound");
  desk_.WaitFor("No sound at all.");
}

TEST_F(Companions, WithNoSoundItSaysSoOnceAndPlaysOn) {
  Open("play", kFordGame, kFordOpening, {}, {"SDL_AUDIODRIVER=none"});
  MakeAFoul();
  desk_.WaitFor("no sound output");
  EXPECT_EQ(StepByKey("p").action, "pass");
  const std::string text = desk_.AllText();
  EXPECT_EQ(text.find("no sound output"), text.rfind("no sound output"));
}

// The height of the tallest dark letter in the band at the foot of the picture.
int TallestLetter(const cv::Mat& screen) {
  cv::Mat grey, labels, boxes, centres;
  cv::cvtColor(
      screen(cv::Rect(screen.cols / 8, screen.rows * 6 / 7, screen.cols * 3 / 4, screen.rows / 7)),
      grey, cv::COLOR_BGR2GRAY);
  int tallest = 0;
  for (int i = cv::connectedComponentsWithStats(grey < 60, labels, boxes, centres) - 1; i > 0;
       --i) {
    if (boxes.at<int>(i, cv::CC_STAT_WIDTH) < screen.cols / 8)
      tallest = std::max(tallest, boxes.at<int>(i, cv::CC_STAT_HEIGHT));
  }
  return tallest;
}

TEST_F(Companions, TheFarViewShowsTheTurnAndTheOpenFoulInLargeLetters) {
  Open("play", kFordGame, kFordOpening);
  MakeAFoul();
  desk_.Press("F5");
  desk_.WaitFor("Far view: Blue. Foot, back 5");
  EXPECT_TRUE(
      Eventually([&] { return TallestLetter(desk_.Pixels()) > desk_.Pixels().rows * 0.075; }));
  desk_.Screenshot("far-foul");
  desk_.Press("p");
  desk_.WaitFor("Far view: Red. Foot, back 5");
  desk_.Press("F5");
  desk_.WaitFor("Open fouls");
}

TEST_F(Companions, ATelevisionGetsASecondWindow) {
  Open("play", kFordGame, kFordOpening);
  MakeAFoul();
  const cv::Rect television(0, 0, 960, 540);
  const cv::Mat under = desk_.Pixels()(television).clone();
  const auto change = [&] {
    return cv::norm(desk_.Pixels()(television), under, cv::NORM_L1) / (3 * television.area());
  };
  // With no window manager, keys go to the window under the mouse, which must not be the new one.
  desk_.Xdotool({"mousemove", "1200", "300", "key", "F6"});
  EXPECT_TRUE(Eventually(
      [&] { return change() > 15 && TallestLetter(desk_.Pixels()(television)) > 540 * 0.075; }));
  desk_.Screenshot("television");
  desk_.Xdotool({"key", "F6"});
  EXPECT_TRUE(Eventually([&] { return change() < 8; }));
}

TEST_F(Companions, TheCodeOnScreenIsTheAddressThatIsPrinted) {
  Open("play", kFordGame, kFordOpening, {"--phones", "127.0.0.1:0"});
  desk_.WaitFor("0 phones connected");
  desk_.Screenshot("phones");
  const std::string screen = desk_.Home() / "screen.png";
  cv::imwrite(screen, desk_.Pixels());
  const std::string address = RunProgram({"zbarimg", "--nodbus", "--raw", screen}).out;
  EXPECT_THAT(address, testing::StartsWith("http://127.0.0.1:"));
  EXPECT_THAT(desk_.Program().ErrorsSoFar(), HasSubstr("\n" + address));
  desk_.Click("Stop serving");
  desk_.WaitFor("Let phones join");
}

}  // namespace
}  // namespace umpire::test
