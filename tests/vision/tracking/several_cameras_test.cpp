#include <gmock/gmock.h>

#include "tests/support/aimed_camera.h"
#include "tests/vision/tracking/tracked_table.h"
#include "vision/tracking/several/clock_offset.h"
#include "vision/tracking/several/view_joiner.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;

// One camera sees the west of the table and one the east. Both see from 370 to 530 mm.
class TwoCameras : public testing::TestWithParam<vision::EventOrder> {
 protected:
  // Plays the story under each camera, and then joins what they said as it came.
  void Play(const std::function<void(StagedTable& table, std::size_t camera)>& story) {
    struct Report {
      std::size_t camera = 0;
      std::vector<vision::TrackedEvent> events;
      vision::CameraProgress progress;
    };
    std::multimap<Seconds, Report> reports;
    for (const std::size_t camera : {0, 1}) {
      vision::Tracker tracker(StagedModel(), {}, {}, {.observer = {.is_one_of_several = true}});
      StagedTable table = OpeningStage([&](Seconds time, const cv::Mat& picture) {
        Report report{camera, tracker.Feed({time, picture})};
        report.progress = {time, time, tracker.CompleteUntil(), tracker.WhyNotTracking().empty(),
                           tracker.PiecesInView()};
        reports.emplace(time, report);
      });
      const TablePoint middle{camera == 0 ? 250_mm : 650_mm, 300_mm};
      table.camera =
          calibration::AimCamera(calibration::PlainLens(1280, 720, {1500}),
                                 middle + TableVector{0_mm, -120_mm}, 1200_mm, middle, 90_deg);
      table.Wait(2_s);
      story(table, camera);
      table.Wait(12_s);
    }
    vision::ViewJoiner joiner(StagedModel(), 2, {}, GetParam());
    for (const auto& [time, report] : reports) {
      for (const vision::TrackedEvent& one : report.events)
        joiner.Add(report.camera, {one.event, one.frame.Time(), one.view});
      joiner.NoteProgress(report.camera, report.progress);
      for (const vision::SeenEvent& seen : joiner.TakeEvents()) {
        events_.push_back(seen.event);
        if (!std::holds_alternative<event::FirstViewRead>(seen.event.what)) continue;
        EXPECT_EQ(events_.size(), 4U);
        events_.clear();
      }
    }
    EXPECT_THAT(joiner.TakeWarnings(), testing::IsEmpty());
  }

  [[nodiscard]] std::vector<std::string> Said() const {
    std::vector<std::string> words(events_.size());
    std::ranges::transform(events_, words.begin(), InWords);
    return words;
  }

  void ExpectAt(std::size_t index, std::size_t base, Pose pose) const {
    const SeenBase seen = std::get<event::UnitRested>(events_.at(index).what).bases.at(base);
    EXPECT_LT(Distance(seen.pose.at, pose.at), std::min(1.5_mm, seen.plus_minus));
  }

  std::vector<TableEvent> events_;
};

TEST_P(TwoCameras, APieceCarriedFromOneViewToTheOtherIsOneMove) {
  constexpr Pose kEast{{780_mm, 280_mm}};
  Play([&](StagedTable& table, std::size_t) { table.Move(kFoot, kEast); });
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ExpectAt(0, 0, kEast);
}

TEST_P(TwoCameras, AMoveThatBothSeeIsToldOnceWithItsTrueHeight) {
  constexpr Pose kOnABook{{460_mm, 400_mm}};
  Play([&](StagedTable& table, std::size_t) { table.bases[kFoot] = {kOnABook, 35_mm}; });
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ExpectAt(0, 0, kOnABook);
}

TEST_P(TwoCameras, APieceThatBothSeeTakenOffIsLostOnce) {
  Play([](StagedTable& table, std::size_t) { table.TakeOff(kRightHorse); });
  EXPECT_THAT(Said(), ElementsAre("Horse lost 1"));
}

TEST_P(TwoCameras, AUnitThatEndsInTwoViewsIsOneMove) {
  constexpr Pose kWest{{250_mm, 400_mm}}, kEast{{680_mm, 290_mm}};
  Play([&](StagedTable& table, std::size_t) {
    table.bases[kLeftHorse] = {kWest};
    table.bases[kRightHorse] = {kEast};
  });
  ASSERT_THAT(Said(), ElementsAre("Horse rested"));
  ExpectAt(0, 0, kWest);
  ExpectAt(0, 1, kEast);
}

TEST_P(TwoCameras, OneMayGoDarkAndComeBackKnockedWithNoMoveToldTwice) {
  constexpr Pose kMiddle{{460_mm, 400_mm}}, kSouth{{760_mm, 130_mm}};
  Play([&](StagedTable& table, std::size_t camera) {
    if (camera == 1) table.look.light = 0;
    table.Wait(2_s);
    table.Move(kFoot, kMiddle);
    table.Wait(4_s);
    table.look.light = 1;
    if (camera == 1) table.camera.eye.y += 15_mm;
    table.Wait(5_s);
    table.Move(kGuns, kSouth);
  });
  ASSERT_THAT(Said(), ElementsAre("Foot rested", "Guns rested"));
  ExpectAt(0, 0, kMiddle);
  ExpectAt(1, 0, kSouth);
}

INSTANTIATE_TEST_SUITE_P(Joined, TwoCameras,
                         testing::Values(vision::EventOrder::kAsSoonAsKnown,
                                         vision::EventOrder::kByTime),
                         [](const auto& test) { return test.index == 0 ? "Live" : "Recorded"; });

TEST(ClockOffset, IsNotSettledByABatonThatKeepsComingBack) {
  const auto baton = [](Seconds time) { return vision::PutDown{{8}, {100_mm, 45_mm}, time, true}; };
  std::vector first{baton(10_s), baton(40_s)}, second{baton(3_s)};
  EXPECT_EQ(ClockOffset(first, second, true), std::nullopt);
  first.push_back({{20}, {500_mm, 500_mm}, 50_s});
  second.push_back({{20}, {502_mm, 500_mm}, 13_s});
  EXPECT_EQ(ClockOffset(first, second, false), std::nullopt);
  EXPECT_EQ(ClockOffset(first, second, true), 37_s);
}

}  // namespace
}  // namespace umpire::test
