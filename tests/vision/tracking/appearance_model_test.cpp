#include "vision/tracking/observer/appearance_model.h"

#include <gtest/gtest.h>

#include <opencv2/core.hpp>

#include "tests/vision/tracking/cell_scene.h"

namespace umpire::test {
namespace {

using vision::PlaceAppearance;

// A 60 by 40 mm base at the middle of the table, with its tab to the south, under the camera.
CellScene WithBase(CellScene scene) {
  return scene.Cover(CellScene::Cells(420, 280, 480, 320), {70, 60, 110})
      .Cover(CellScene::Cells(438, 254, 462, 278), {238, 238, 238})
      .Cover(CellScene::Cells(444, 260, 456, 272), {70, 70, 70});
}

PlaceAppearance SightOf(const CellScene& then, const CellScene& now, float noise = 0.005F) {
  static const vision::PieceSpec kKind{.base = {.frontage = 60_mm,
                                                .depth = 40_mm,
                                                .markers = {{{20}, {0_mm, -34_mm}}},
                                                .marker_size = 20_mm},
                                       .ref = BaseRef{}};
  const TablePoint middle{450_mm, 300_mm};
  const vision::Footprint footprint(kKind, {{middle}, 3_mm}, {.eye = middle, .height = 1500_mm});
  const vision::CellImage before = then.At(0_s).colours;
  const vision::CellImage after = now.At(1_s).colours;
  const vision::AppearanceModel model({CellScene::Grid(), before, noise}, footprint, {});
  return model.Compare({CellScene::Grid(), after, noise}, {}, {});
}

TEST(AppearanceModel, TellsABarePlaceFromAStandingBaseInAnyLight) {
  const cv::Rect across_its_middle = CellScene::Cells(450, 0, 900, 600);
  for (const Cloth& cloth : kCloths) {
    for (const float gain : {1.0F, 0.55F, 1.12F}) {
      SCOPED_TRACE(testing::Message() << cloth.name << ", gain " << gain);
      const CellScene bare(cloth);
      const CellScene standing = WithBase(bare);
      const cv::Vec3f gains = cv::Vec3f::all(gain);
      EXPECT_EQ(SightOf(standing, CellScene(bare).Light(across_its_middle, gains)),
                PlaceAppearance::kBare);
      EXPECT_NE(SightOf(standing, CellScene(standing).Light(across_its_middle, gains)),
                PlaceAppearance::kBare);
      EXPECT_EQ(SightOf(standing, CellScene(standing).Light(CellScene::Grid().All(), gains)),
                PlaceAppearance::kUnreadable);
    }
  }
}

TEST(AppearanceModel, ABookOfTheClothsOwnColourIsAnOcclusion) {
  for (const Cloth& cloth : kCloths) {
    const CellScene standing = WithBase(CellScene(cloth));
    for (const float shade : {1.0F, 0.7F}) {
      for (const cv::Rect book :
           {CellScene::Cells(340, 150, 550, 450), CellScene::Cells(414, 248, 620, 540)}) {
        EXPECT_EQ(SightOf(standing, CellScene(standing).Cover(book, cloth.rgb * shade)),
                  PlaceAppearance::kOccluded)
            << cloth.name << ", shade " << shade << ", " << book;
      }
    }
  }
}

TEST(AppearanceModel, InANoisyPictureAGreenBookIsNoShadowOnSand) {
  const CellScene standing = WithBase(CellScene(kCloths[2]));
  const cv::Rect book = CellScene::Cells(340, 150, 550, 450);
  EXPECT_EQ(SightOf(standing, CellScene(standing).Cover(book, {92, 105, 70}), 0.05F),
            PlaceAppearance::kOccluded);
  EXPECT_EQ(SightOf(standing, CellScene(kCloths[2]), 0.05F), PlaceAppearance::kBare);
}

TEST(AppearanceModel, ThePiecesOwnShadowIsNoPartOfTheClothsTexture) {
  const CellScene bare(kCloths[1]);
  const CellScene shaded =
      CellScene(bare).Light(CellScene::Cells(408, 272, 492, 330), {0.88F, 0.88F, 0.88F});
  EXPECT_EQ(SightOf(WithBase(shaded), bare), PlaceAppearance::kBare);
}

TEST(AppearanceModel, TheEdgeOfASunThatHasGoneIsNoPartOfItEither) {
  const CellScene bare(kCloths[0]);
  for (int tip = 390; tip <= 510; tip += 10) {
    // The corner of a patch of sun points at the base from the north.
    CellScene sunlit = bare;
    const cv::Point corner = CellScene::Cells(tip, 320, tip + 8, 328).tl();
    const int northwards = CellScene::Cells(tip, 400, tip + 8, 408).y > corner.y ? 1 : -1;
    for (int row = 0; row < 12; ++row) {
      sunlit.Light({corner.x - row, corner.y + northwards * row, 2 * row + 1, 1},
                   cv::Vec3f::all(1.6F));
    }
    EXPECT_EQ(SightOf(WithBase(sunlit), bare), PlaceAppearance::kBare) << tip;
  }
}

TEST(AppearanceModel, DiceOnAndRoundABarePlaceLeaveItBare) {
  const CellScene bare(kCloths[0]);
  CellScene diced = bare;
  for (const auto& [x, y] : {std::pair{430, 290}, {490, 330}, {400, 260}, {470, 235}})
    diced.Cover(CellScene::Cells(x, y, x + 12, y + 12), {228, 228, 225});
  EXPECT_EQ(SightOf(WithBase(bare), diced), PlaceAppearance::kBare);
}

TEST(AppearanceModel, AnUpturnedBaseOnItsOwnSpotLooksDifferentAndNotBare) {
  const CellScene bare(kCloths[0]);
  EXPECT_EQ(SightOf(WithBase(bare),
                    CellScene(bare).Cover(CellScene::Cells(420, 280, 480, 320), {170, 130, 85})),
            PlaceAppearance::kReplaced);
}

}  // namespace
}  // namespace umpire::test
