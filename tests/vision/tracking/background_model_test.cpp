#include "vision/tracking/observer/background_model.h"

#include <gtest/gtest.h>

#include <opencv2/core.hpp>

#include "tests/vision/tracking/cell_scene.h"

namespace umpire::test {
namespace {

const cv::Vec3f kSkin{195, 145, 120};

cv::Rect ArmCells() { return CellScene::Cells(400, -90, 480, 350); }

// A model that has watched the bare cloth for a second.
class WatchedCloth {
 public:
  explicit WatchedCloth(const CellScene& first) : model(CellScene::Grid(), first.At(0_s), {}) {
    Show(first, 1_s);
  }

  void Show(const CellScene& scene, Seconds time, Seconds step = 0.25_s) {
    for (const Seconds end = now_ + time; now_ < end;) model.Update(scene.At(now_ += step));
  }

  [[nodiscard]] double HandShareOf(cv::Rect cells) const {
    return 1.0 * cv::countNonZero(model.Hands()(cells)) /
           cv::countNonZero(CellScene::Grid().OnTable()(cells));
  }

  vision::BackgroundModel model;

 private:
  Seconds now_;
};

TEST(BackgroundModel, SunAndHardShadowsAreNeitherHandsNorMotionOnAnyCloth) {
  for (const Cloth& cloth : kCloths) {
    for (const cv::Vec3f& gains : {cv::Vec3f{1.6F, 1.54F, 1.45F}, {0.55F, 0.55F, 0.58F}}) {
      SCOPED_TRACE(testing::Message() << cloth.name << ", gain " << gains[0]);
      const CellScene bare(cloth);
      WatchedCloth watched(bare);
      watched.Show(CellScene(bare).Light(ArmCells(), gains), 1_s);
      EXPECT_EQ(cv::countNonZero(watched.model.Hands()), 0);
      EXPECT_FALSE(watched.model.TouchedAt(ArmCells(), cv::Mat1b(ArmCells().size(), 255)));
      EXPECT_LT(cv::countNonZero(watched.model.Foreground()), ArmCells().area() / 20);
    }
  }
}

TEST(BackgroundModel, SkinAndASleeveOfTheClothsOwnHueAreArmsOnAnyCloth) {
  for (const Cloth& cloth : kCloths) {
    for (const cv::Vec3f& arm : {kSkin, cv::Vec3f{95, 60, 45}, cv::Vec3f(cloth.rgb * 0.7F)}) {
      SCOPED_TRACE(testing::Message() << cloth.name << ", arm " << arm);
      const CellScene bare(cloth);
      WatchedCloth watched(bare);
      watched.Show(CellScene(bare).Cover(ArmCells(), arm), 3_s);
      EXPECT_GT(watched.HandShareOf(ArmCells()), 0.75);
      watched.Show(bare, 0.5_s);
      EXPECT_EQ(cv::countNonZero(watched.model.Hands()), 0);
    }
  }
}

TEST(BackgroundModel, ATornFirstFrameLeavesNoGhostOfAnArm) {
  const CellScene arm = CellScene(kCloths[0]).Cover(ArmCells(), kSkin);
  vision::BackgroundModel model(CellScene::Grid(), CellScene(kCloths[0]).At(0_s), {});
  // Whatever follows a frame that never held is the table, even with an outline of its own.
  for (Seconds now = 0.1_s; now < 2_s; now += 0.1_s) model.Update(arm.At(now));
  EXPECT_EQ(cv::countNonZero(model.Hands()), 0);
  EXPECT_EQ(cv::countNonZero(model.Foreground()), 0);
}

TEST(BackgroundModel, ExposureWhiteBalanceAndRollingBandsChangeNothing) {
  const CellScene bare(kCloths[0]);
  WatchedCloth watched(bare);
  CellScene lit = CellScene(bare).Light(CellScene::Grid().All(), {0.8F, 0.6F, 0.45F});
  for (int row = 0; row < CellScene::Grid().All().height; ++row) {
    const auto band = static_cast<float>(1 + 0.15 * std::sin(row / 6.0));
    lit.Light({0, row, CellScene::Grid().All().width, 1}, cv::Vec3f::all(band));
  }
  EXPECT_FALSE(watched.model.WouldSeeChange(lit.At(2_s)));
  watched.Show(lit, 1_s);
  EXPECT_EQ(watched.model.LastMotion(), 0_s);
}

TEST(BackgroundModel, AWhiteBookUnderRollingBandsIsLearned) {
  const CellScene bare(kCloths[0]);
  const cv::Rect book = CellScene::Cells(300, 150, 510, 450);
  WatchedCloth watched(bare);
  for (int frame = 0; frame < 30; ++frame) {
    CellScene scene = CellScene(bare).Cover(book, {225, 225, 225});
    for (int row = 0; row < CellScene::Grid().All().height; ++row) {
      const auto gain = static_cast<float>(1 + 0.05 * std::sin(0.25 * row + 0.9 * frame));
      scene.Light({0, row, CellScene::Grid().All().width, 1}, cv::Vec3f::all(gain));
    }
    watched.Show(scene, 0.1_s, 0.1_s);
  }
  EXPECT_EQ(cv::countNonZero(watched.model.Hands()), 0);
  EXPECT_LT(cv::countNonZero(watched.model.Foreground()), book.area() / 20);
}

TEST(BackgroundModel, AShirtOverMostOfTheTableDoesNotSetTheExposure) {
  const CellScene bare(kCloths[0]);
  WatchedCloth watched(bare);
  for (const double reach : {100, 200, 300, 420})
    watched.Show(CellScene(bare).Cover(CellScene::Cells(-90, -90, 990, reach), {40, 45, 90}),
                 0.25_s);
  EXPECT_GT(watched.HandShareOf(CellScene::Cells(0, 0, 900, 400)), 0.95);
  EXPECT_EQ(watched.HandShareOf(CellScene::Cells(0, 450, 900, 600)), 0);
}

TEST(BackgroundModel, ABookIsLearnedAtOnceOnTheTableAndOnlyInTimeOverItsEdge) {
  const CellScene bare(kCloths[0]);
  const cv::Rect inner = CellScene::Cells(100, 200, 310, 500);
  const cv::Rect overhanging = CellScene::Cells(600, -90, 810, 200);
  const CellScene books =
      CellScene(bare).Cover(inner, {150, 40, 40}).Cover(overhanging, {150, 40, 40});
  WatchedCloth watched(bare);
  watched.Show(books, 1.5_s);
  EXPECT_EQ(cv::countNonZero(watched.model.Foreground()(inner)), 0);
  EXPECT_GT(watched.HandShareOf(overhanging), 0.9);
  watched.Show(books, 100_s, 10_s);
  EXPECT_EQ(cv::countNonZero(watched.model.Foreground()), 0);
}

TEST(BackgroundModel, ASmallSharpThingIsOfferedForSearchingOnceItIsStill) {
  const CellScene bare(kCloths[1]);
  const cv::Rect tab = CellScene::Cells(300, 300, 324, 324);
  const CellScene marked = CellScene(bare)
                               .Cover(tab, {235, 235, 235})
                               .Cover(CellScene::Cells(306, 306, 318, 318), {90, 90, 90});
  WatchedCloth watched(bare);
  watched.Show(marked, 0.25_s);
  EXPECT_EQ(cv::countNonZero(watched.model.TakeSettledChanges()), 0);
  watched.Show(marked, 0.5_s);
  EXPECT_GT(cv::countNonZero(watched.model.TakeSettledChanges()(tab)), tab.area() / 2);
  EXPECT_EQ(cv::countNonZero(watched.model.TakeSettledChanges()), 0);
}

}  // namespace
}  // namespace umpire::test
