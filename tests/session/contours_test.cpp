#include "session/view/contours.h"

#include <gtest/gtest.h>

#include "calibration/bundle/relief.h"
#include "rules/table/measure.h"

namespace umpire::session {
namespace {

TEST(Contours, RingALearntHillEveryTenMillimetresAndLeaveThePlainBare) {
  const Table table{.width = 1200_mm, .depth = 800_mm};
  const TablePoint top{400_mm, 400_mm};
  calibration::Relief relief;
  for (int i = 0; i < 8; ++i)
    relief.Add(
        {ToTable({top, 45_deg * i}, {0_mm, 260_mm}), calibration::GroundNear(0_mm, 0.1_mm, 0.001)});
  EXPECT_TRUE(ContoursOf(relief, table).empty());

  relief.Add({top, calibration::GroundNear(35_mm, 1_mm, 0.01), true});
  const std::vector<Contour> contours = ContoursOf(relief, table);
  ASSERT_EQ(contours.size(), 3U);
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(contours[i].height, 10_mm * (i + 1));
    EXPECT_TRUE(Encloses(contours[i].outline, top));
    EXPECT_FALSE(Encloses(contours[i].outline, {660_mm, 400_mm}));
  }
}

}  // namespace
}  // namespace umpire::session
