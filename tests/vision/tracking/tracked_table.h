// A staged table with a tracker watching it, and words for what the tracker has said.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/staged_table.h"
#include "vision/tracking/tracker.h"

namespace umpire::test {

constexpr Pose kFootStart{{200_mm, 200_mm}};
constexpr Pose kGunsStart{{700_mm, 170_mm}, 20_deg};
constexpr Pose kLeftHorseStart{{400_mm, 200_mm}};
constexpr Pose kRightHorseStart{{452_mm, 200_mm}};

// A stage on which every base but the reserve stands at its start.
[[nodiscard]] StagedTable OpeningStage(StagedTable::Show show);

// "Foot rested", "Horse lost 1", "Foot toppled", "token 8 rested", "token 8 left" or "first view".
[[nodiscard]] std::string InWords(const TableEvent& event);

class TrackedTable : public testing::Test {
 protected:
  // Lets the first view be read, and forgets its events.
  void Open();
  // Lets time go by with two frames a second, which is quick and leaves no gap.
  void Linger(Seconds time);
  void Flush();
  // The opening stage again, with a tracker that has seen nothing.
  void Restart();

  [[nodiscard]] std::vector<std::string> Said() const;
  [[nodiscard]] const event::UnitRested& Rested(std::size_t index) const;
  void ExpectAt(std::size_t index, std::size_t base, Pose pose) const;
  [[nodiscard]] Presence Whereabouts(BaseRef base) const { return tracker.PresenceOf(base); }

  StagedTable table =
      OpeningStage([this](Seconds time, const cv::Mat& picture) { Feed(time, picture); });
  vision::Tracker tracker{table.model};
  std::vector<TableEvent> events;
  // What the light and the camera do to each painted picture, if anything.
  std::function<cv::Mat(const cv::Mat&, Seconds)> filter;

 private:
  void Feed(Seconds time, const cv::Mat& picture);
};

}  // namespace umpire::test
