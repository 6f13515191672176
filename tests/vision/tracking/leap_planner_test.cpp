#include "vision/tracking/leap_planner.h"

#include <gmock/gmock.h>

namespace umpire::vision {
namespace {

using testing::ElementsAre;

// A planner that has seen one action, and crossed one still stretch.
LeapPlanner PlannerAfter(double action_bytes, double still_bytes) {
  LeapPlanner planner;
  planner.NoteAction(action_bytes);
  planner.NoteLeap(8_s, {10_s, still_bytes});
  return planner;
}

// From 10 s, with a key frame every two seconds.
std::vector<double> KeysLookedAt(const LeapPlanner& planner, const std::vector<double>& bytes) {
  std::vector<LeapPlanner::Leap> ahead;
  ahead.reserve(bytes.size());
  for (const double each : bytes)
    ahead.push_back({12_s + 2_s * static_cast<double>(ahead.size()), each});
  std::vector<double> times;
  for (const LeapPlanner::Leap& leap : planner.Plan(10_s, ahead)) times.push_back(leap.to.value);
  return times;
}

TEST(LeapPlanner, CrossesCalmStretchesTenSecondsAtATimeAndStopsBeforeABusyOne) {
  const LeapPlanner planner = PlannerAfter(9000, 1000);
  EXPECT_THAT(KeysLookedAt(planner, {1000, 900, 1100, 1000, 1000, 1000, 1000, 20000, 1000}),
              ElementsAre(20, 24));
}

TEST(LeapPlanner, LooksAtBothEndsOfAStretchInWhichSomethingStirred) {
  EXPECT_THAT(KeysLookedAt(PlannerAfter(9000, 1000), {1000, 1000, 2000, 1000, 1000}),
              ElementsAre(14, 16, 20));
}

TEST(LeapPlanner, LooksAtEveryKeyFrameWhenTheBitRateTellsNothing) {
  EXPECT_THAT(KeysLookedAt(PlannerAfter(1100, 1000), {1000, 1000, 1000}), ElementsAre(12, 14, 16));
  EXPECT_THAT(KeysLookedAt(LeapPlanner(), {1000, 1000, 1000}), ElementsAre(12, 14, 16));
}

TEST(LeapPlanner, GoesKeyByKeyUpToAChangeThatAFarOneShowed) {
  LeapPlanner planner = PlannerAfter(9000, 1000);
  planner.NoteChangeAt(16_s);
  EXPECT_THAT(KeysLookedAt(planner, {1000, 1000, 1000, 1000}), ElementsAre(12, 14));
}

}  // namespace
}  // namespace umpire::vision
