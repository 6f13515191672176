// Every call to a Desktop fails on a screen that draws nothing. These go where the fonts are
// rebuilt, and look at the pixels more closely.
#include <opencv2/core.hpp>
#include <set>

#include "tests/app/window/window_test.h"

namespace umpire::test {
namespace {

using Pixels = WindowTest;

bool AreAlike(const cv::Mat& a, const cv::Mat& b) {
  return a.size() == b.size() && cv::norm(a, b, cv::NORM_INF) == 0;
}

// `label` must be inked at each size, and be as large as it was once all is put back.
void ExpectDrawnAtEverySize(Desktop& desk, const std::string& label) {
  SCOPED_TRACE(label);
  const cv::Size screen = desk.Pixels().size();
  const int height = desk.PixelsOf(label).rows;
  const auto comes_to = [&](const auto& holds) {
    return Eventually([&] { return holds(desk.PixelsOf(label).rows); });
  };
  desk.Press("ctrl+minus");
  EXPECT_TRUE(comes_to([&](int now) { return now < height; }));
  desk.Press("ctrl+0");
  desk.Press("ctrl+equal");
  EXPECT_TRUE(comes_to([&](int now) { return now > height; }));
  desk.Press("ctrl+0");
  desk.Resize(screen.width * 3 / 4, screen.height * 3 / 4);
  EXPECT_TRUE(comes_to([&](int now) { return now < height; }));
  desk.Resize(screen.width, screen.height);
  EXPECT_TRUE(comes_to([&](int now) { return now == height; }));
}

TEST_F(Pixels, EveryScreenDrawsFromAnEmptyHomeToAReplayAndBack) {
  desk_.Start({});
  ExpectDrawnAtEverySize(desk_, "New game");
  desk_.Click("New game");
  ExpectDrawnAtEverySize(desk_, "Next");
  desk_.Fill("Title", "Walk");
  desk_.Click("Armies");
  desk_.Fill("Unit's name", "", 0);
  desk_.SetKeyboardLayout("ru");
  desk_.Type("гусары");
  desk_.SetKeyboardLayout("us");
  EXPECT_FALSE(desk_.PixelsOf("гусары").empty());
  desk_.Screenshot("walk-armies");

  desk_.Click("Kit");
  desk_.Fill("Marker size", "20");
  desk_.Click("Save it as…");
  desk_.WaitFor("Nothing of the right kind");
  desk_.Press("Return");
  desk_.WaitFor("straight cuts");
  desk_.Screenshot("walk-kit");

  desk_.Click("Camera");
  desk_.Click("Video file");
  desk_.Click("Choose a video…");
  desk_.Fill("File name", SourcePath("samples/elm-ford/game.mp4").string());
  desk_.Press("Return");
  desk_.Fill("Camera height", "152 cm");
  desk_.WaitFor("8 of 8 anchors");
  desk_.Screenshot("walk-camera");
  desk_.Click("Play");
  desk_.Click("Save and play");

  desk_.WaitFor("Phase: ");
  desk_.WaitUntilGone("Steps: 0.");
  desk_.Press("z");
  desk_.WaitFor("The picture is frozen");
  ExpectDrawnAtEverySize(desk_, "Actions");
  desk_.Press("r");
  desk_.Drag({800_mm, 600_mm}, {1100_mm, 600_mm});
  desk_.WaitFor("±");
  desk_.Click("Keep as evidence");
  EXPECT_TRUE(Eventually([&] { return exists(desk_.Home() / "Umpire/walk-1-evidence-1.png"); }));
  desk_.Screenshot("walk-dispute");
  desk_.Click("Leave");

  desk_.WaitFor("walk-1.match");
  desk_.Click("Walk", 0);
  desk_.Click("Replay it");
  desk_.WaitFor("Phase: ");
  desk_.Press("End");
  desk_.Click("Units");
  EXPECT_FALSE(desk_.PixelsOf("гусары").empty());
  ExpectDrawnAtEverySize(desk_, "Back");
  desk_.Screenshot("walk-replay");
  desk_.Click("Leave");
  desk_.WaitFor("New game");
  desk_.Screenshot("walk-back");
  EXPECT_EQ(desk_.Quit().status, 0);
}

TEST_F(Pixels, NamesInNewScriptsGetTheirOwnLetters) {
  Open("play", R"(
table: {size: [1200, 800]}
units:
  - {name: Жужа, side: Blue, base: {size: [60, 40]}}
  - {name: Ψυχή, side: Red, base: {size: [60, 40]}}
)",
       "[]");
  // With no glyphs, both would be the same four question marks.
  EXPECT_TRUE(
      Eventually([&] { return !AreAlike(desk_.PixelsOf("Жужа"), desk_.PixelsOf("Ψυχή")); }));
}

TEST_F(Pixels, TheShippedProgramDrawsAtANewSizeAndReportsNothing) {
  const auto is_drawn = [](const cv::Mat& screen) {
    std::set<int> shades;
    for (const cv::Vec3b& pixel : cv::Mat3b(screen)) shades.insert(pixel[1]);
    return shades.size() > 100;
  };
  desk_.StartShipped({});
  cv::Mat before;
  ASSERT_TRUE(Eventually([&] { return is_drawn(before = desk_.Pixels()); }));
  desk_.Xdotool({"mousemove", "2", "2", "key", "ctrl+minus", "key", "ctrl+minus"});
  EXPECT_TRUE(Eventually([&] {
    const cv::Mat after = desk_.Pixels();
    // Far more than a hover or a late list of recent files would change.
    return is_drawn(after) && cv::norm(after, before, cv::NORM_L1) > 1e6;
  }));
  EXPECT_EQ(desk_.Quit().status, 0);
  EXPECT_FALSE(exists(desk_.Home() / ".annotations"));
}

}  // namespace
}  // namespace umpire::test
