#include "tests/vision/tracking/tracked_table.h"

#include "rules/vocabulary/overloaded.h"

namespace umpire::test {

StagedTable OpeningStage(StagedTable::Show show) {
  TableModel model = StagedModel();
  const calibration::Camera camera = CameraOver(model.table, 1024, 704, 1100_mm);
  model.camera_height = camera.height;
  StagedTable table(model, camera, std::move(show));
  table.bases = {{kFoot, {kFootStart}},
                 {kGuns, {kGunsStart}},
                 {kLeftHorse, {kLeftHorseStart}},
                 {kRightHorse, {kRightHorseStart}}};
  return table;
}

std::string InWords(const TableEvent& event) {
  static const TableModel kGame = StagedModel();
  const auto token = [](MarkerId marker) { return "token " + std::to_string(marker.value); };
  return std::visit(
      Overloaded{
          [](const event::UnitRested& rested) { return kGame.units[rested.unit].name + " rested"; },
          [](const event::BasesTakenOff& taken) {
            std::string words = kGame.units[taken.unit].name + " lost";
            for (const std::size_t base : taken.bases) words += " " + std::to_string(base);
            return words;
          },
          [&](const event::TokenRested& rested) { return token(rested.marker) + " rested"; },
          [&](const event::TokenTakenOff& taken) { return token(taken.marker) + " left"; },
          [](const event::BaseUnreadable& unreadable) {
            const std::array why{" put down unread", " toppled", " hidden"};
            return kGame.units[unreadable.base.unit].name +
                   why.at(static_cast<int>(unreadable.why));
          },
          [](const event::BaseReadable& read) {
            return kGame.units[read.base.unit].name + " readable";
          },
          [](const event::FirstViewRead&) { return std::string("first view"); }},
      event.what);
}

void TrackedTable::Feed(Seconds time, const cv::Mat& picture) {
  const Seconds promised = tracker.CompleteUntil();
  for (const vision::TrackedEvent& tracked :
       tracker.Feed({time, filter ? filter(picture, time) : picture})) {
    EXPECT_GE(tracked.event.time.value, promised.value);
    events.push_back(tracked.event);
  }
}

void TrackedTable::Open() {
  table.Wait(1.5_s);
  ASSERT_THAT(Said(), testing::Contains("first view")) << tracker.WhyNotTracking();
  events.clear();
  std::ignore = tracker.TakeWarnings();
}

void TrackedTable::Linger(Seconds time) {
  for (const Seconds end = table.Now() + time; table.Now() < end; table.Skip(0.4_s))
    table.Wait(0.1_s);
}

void TrackedTable::Flush() {
  for (const vision::TrackedEvent& tracked : tracker.Flush()) events.push_back(tracked.event);
}

void TrackedTable::Restart() {
  table.bases = OpeningStage({}).bases;
  table.hands.clear();
  table.props.clear();
  tracker = vision::Tracker(table.model);
  events.clear();
}

std::vector<std::string> TrackedTable::Said() const {
  std::vector<std::string> said(events.size());
  std::ranges::transform(events, said.begin(), InWords);
  return said;
}

const event::UnitRested& TrackedTable::Rested(std::size_t index) const {
  return std::get<event::UnitRested>(events.at(index).what);
}

void TrackedTable::ExpectAt(std::size_t index, std::size_t base, Pose pose) const {
  const Pose seen = Rested(index).bases.at(base).pose;
  EXPECT_LT(Distance(seen.at, pose.at).value, 1);
  EXPECT_LT(Abs(TurnBetween(seen.facing, pose.facing)).value, 1.5);
}

}  // namespace umpire::test
