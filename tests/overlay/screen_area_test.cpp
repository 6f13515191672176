#include "overlay/toolkit/screen_area.h"

#include <gtest/gtest.h>

namespace umpire::overlay {
namespace {

TEST(FullScreen, GoesToTheMonitorThatShowsMostOfTheWindow) {
  const std::vector<ScreenArea> laptop_and_television{{0, 0, 1366, 768}, {1366, 0, 3840, 2160}};
  EXPECT_EQ(MonitorShowing({40, 20, 1280, 720}, laptop_and_television), 0);
  EXPECT_EQ(MonitorShowing({700, 20, 1280, 720}, laptop_and_television), 0);
  EXPECT_EQ(MonitorShowing({760, 20, 1280, 720}, laptop_and_television), 1);
  EXPECT_EQ(MonitorShowing({-5000, 0, 1280, 720}, laptop_and_television), 0);
}

}  // namespace
}  // namespace umpire::overlay
