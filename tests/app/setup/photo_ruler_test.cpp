// The ruler on a lone photo, driven through the real window.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "record/game_file.h"
#include "session/setup/photo/paired_photo.h"
#include "tests/app/setup/pick_file.h"
#include "tests/support/films.h"
#include "tests/support/painted_table.h"
#include "vision/stills/photo.h"

namespace umpire::test {
namespace {

TEST(GameRuler, TwoClicksGiveWhatMeasureGivesAndTheGameIsFoundAgain) {
  const auto game = SourcePath("samples/table/game.yaml");
  Desktop desktop;
  const auto photo =
      desktop.Home().Write("photo.jpg", ReadWhole(SourcePath("samples/table/photo.jpg")));
  const session::PairedPhoto paired = session::PairPhoto(vision::LoadPhoto(photo).pixels, game);
  // The window shows each pixel of the photo as a millimetre of table.
  const auto click = [&](TablePoint spot, Millimetres height) {
    const calibration::Camera& camera = paired.survey.fitted.camera;
    const calibration::PixelPoint pixel = *Project(camera, spot, height);
    desktop.ClickAt({{pixel.u + 0.5}, {camera.lens.height - pixel.v - 0.5}});
  };
  const auto expect_as_measure = [&](const std::string& from, const std::string& to) {
    const std::string printed = RunUmpire({"measure", game.string(), photo.string(), from, to}).out;
    const std::size_t figure = printed.find(": ") + 2;
    desktop.WaitFor("±");
    EXPECT_THAT(desktop.AllText(),
                testing::HasSubstr(" | " + printed.substr(figure, printed.find('\n') - figure)));
  };

  desktop.Start({});
  PickFile(desktop, "Open a video or a photo", photo);
  desktop.WaitFor("Which game is in this photo?");
  desktop.Screenshot("photo-which-game");
  PickFile(desktop, "Choose a game file", game);
  desktop.WaitFor("bases found");
  click({1536_mm, 284_mm}, 43_mm);
  desktop.Screenshot("photo-one-end");
  click({1375_mm, 328_mm}, 43_mm);
  expect_as_measure("Blue 2", "Red 1");
  desktop.Click("Save the evidence…");
  desktop.WaitFor(desktop.Home().Folder().string());
  desktop.Press("Return");
  desktop.WaitFor("The evidence is saved");
  desktop.Screenshot("photo");
  EXPECT_EQ(vision::LoadPhoto(desktop.Home() / "photo-evidence.png").pixels.cols, 1400);

  desktop.Click("‹  Start screen");
  PickFile(desktop, "Open a video or a photo", photo);
  desktop.WaitFor("bases found");
  click({403_mm, 931_mm}, 28_mm);
  click({1483_mm, 423_mm}, 43_mm);
  expect_as_measure("Red 2", "Blue 1");
  desktop.Click("The photo");
  desktop.Screenshot("photo-both-ends");

  const auto other = desktop.Home() / "other.png";
  RunFfmpeg({"-i", photo, "-vf", "hflip,vflip", other});
  PickFile(desktop, "Add a photo…", other);
  desktop.WaitFor("Measured from 2 photos together");
  desktop.Screenshot("photo-two");
}

constexpr Pose kSheetPose{{400_mm, 300_mm}, 20_deg};
constexpr TablePoint kNearSpot{150_mm, 200_mm}, kFarSpot{630_mm, 340_mm};  // 500 mm apart.

class PaperRuler : public testing::Test {
 protected:
  void OpenPhoto(Paint sheet) {
    Flats flats = Slab({kSheetPose.at}, 2000_mm, 2000_mm, 0_mm, {60, 110, 70});
    flats += Slab(kSheetPose, 210_mm, 297_mm, 0_mm, sheet);
    for (const TablePoint spot : {kNearSpot, kFarSpot})
      flats += Blob(spot, 12_mm, 0_mm, {30, 30, 160});
    desktop_.Home().Write("photo.png", vision::EncodePng(PaintTable(camera_, flats)));
    desktop_.Start({});
    PickFile(desktop_, "Open a video or a photo", "photo.png");
  }

  // The window shows each pixel of the photo as a millimetre of table.
  [[nodiscard]] TablePoint InPhoto(TablePoint spot) const {
    const calibration::PixelPoint pixel = *Project(camera_, spot);
    return {{pixel.u + 0.5}, {camera_.lens.height - pixel.v - 0.5}};
  }

  void ExpectTheTrueDistance() {
    desktop_.ClickAt(InPhoto(kNearSpot));
    desktop_.ClickAt(InPhoto(kFarSpot));
    desktop_.Choose("A is", "On the table");
    desktop_.Choose("B is", "On the table");
    desktop_.WaitFor("±");
    const std::string text = desktop_.AllText();
    double length = 0, bound = 0;
    std::string sign;
    std::istringstream(text.substr(text.rfind('|', text.find("±")) + 1)) >> length >> sign >> bound;
    EXPECT_NEAR(length, 500, bound) << text;
    EXPECT_LT(bound, 20);
  }

  Desktop desktop_;
  const calibration::Camera camera_ = calibration::AimCamera(
      calibration::PlainLens(1000, 750, {900}), {400_mm, 50_mm}, 800_mm, kSheetPose.at);
};

TEST_F(PaperRuler, MeasuresByASheetThatItFindsAndSavesTheEvidence) {
  OpenPhoto({235, 235, 235});
  desktop_.WaitFor("Taken as A4");
  ExpectTheTrueDistance();
  EXPECT_TRUE(desktop_.Shows("Magnifier"));
  desktop_.Fill("Limit, if any", "45 cm");
  desktop_.WaitFor("Beyond");
  desktop_.Click("Save the evidence…");
  desktop_.WaitFor(desktop_.Home().Folder().string());
  desktop_.Press("Return");
  desktop_.WaitFor("The evidence is saved");
  desktop_.Screenshot("sheet");
  desktop_.Click("A4");
  desktop_.WaitFor("Beyond");
  EXPECT_EQ(vision::LoadPhoto(desktop_.Home() / "photo-evidence.png").pixels.cols, 1400);
}

TEST_F(PaperRuler, TakesClickedCornersWhereItFindsNoSheet) {
  OpenPhoto({50, 80, 55});
  desktop_.WaitFor("No sheet was found");
  desktop_.Screenshot("sheet-not-found");
  for (const auto& [right, forward] : {std::pair(1, 1), {-1, -1}, {1, -1}, {-1, 1}}) {
    desktop_.ClickAt(InPhoto(ToTable(kSheetPose, {105_mm * right, 148.5_mm * forward})));
  }
  desktop_.Click("A4");
  desktop_.WaitFor("Taken as A4");
  ExpectTheTrueDistance();
}

}  // namespace
}  // namespace umpire::test
