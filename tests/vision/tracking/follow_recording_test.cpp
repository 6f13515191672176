#include "vision/tracking/follow_recording.h"

#include "tests/support/films.h"
#include "tests/vision/tracking/tracked_table.h"

namespace umpire::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class FollowedRecording : public testing::Test {
 protected:
  std::filesystem::path Encode(const std::string& name, int frames_between_keys) {
    film.Write(scratch / name, 10,
               {"-c:v", "libx264", "-preset", "ultrafast", "-crf", "20", "-sc_threshold", "0", "-g",
                std::to_string(frames_between_keys)});
    return scratch / name;
  }

  vision::FollowReport Follow(const std::vector<std::filesystem::path>& files, Seconds start = 0_s,
                              std::optional<Seconds> stop = {}, Seconds play_begins = 0_s) {
    vision::Tracker tracker(table.model);
    Seconds promised;
    const auto on_event = [&](const vision::TrackedEvent& tracked) {
      EXPECT_GE(tracked.event.time.value, promised.value);
      promised = tracked.event.time;
      if (has_first_view) said.push_back(InWords(tracked.event));
      if (has_first_view) times.push_back(tracked.event.time.value);
      has_first_view = has_first_view || InWords(tracked.event) == "first view";
    };
    const auto on_progress = [&](Seconds complete_until) {
      promised = std::max(promised, complete_until);
      ++frames_seen;
      return !stop || complete_until < *stop;
    };
    return FollowRecording(
        vision::Recording(files), tracker, start,
        {on_event, on_progress, [&](const std::string& text) { warnings.push_back(text); }},
        play_begins);
  }

  // A removal, a move while that is still in doubt, and a token that comes and goes.
  void PlayStory() {
    table.Wait(12_s);
    table.TakeOff(kGuns);
    table.Move(kFoot, {{250_mm, 390_mm}});
    table.Wait(18_s);
    table.Move(kStagedShell, {560_mm, 330_mm});
    table.Wait(1_s);
    table.TakeOff(kStagedShell);
    table.Wait(16_s);
  }

  Scratch scratch;
  Film film;
  StagedTable table =
      OpeningStage([this](Seconds time, const cv::Mat& picture) { film.Add(time, picture); });
  std::vector<std::string> said, warnings;
  std::vector<double> times;
  bool has_first_view = false;
  int frames_seen = 0;
};

const std::vector<std::string> kWholeStory{"Guns lost 0", "Foot rested", "token 9 rested",
                                           "token 9 left"};

TEST_F(FollowedRecording, SkipsAStillTableAndFindsWhatEveryFrameWouldInTimeOrder) {
  PlayStory();
  const std::filesystem::path file = Encode("game.mp4", 20);
  EXPECT_FALSE(Follow({file}).unread_rest);
  ASSERT_EQ(said, kWholeStory);
  EXPECT_LT(frames_seen, 150);  // Of 500.

  vision::Recording recording({file});
  vision::Tracker tracker(table.model);
  std::vector<double> every_frame_times;
  while (const auto frame = recording.Next()) {
    for (const auto& tracked : tracker.Feed(*frame)) {
      if (tracked.event.time > 5_s) every_frame_times.push_back(tracked.event.time.value);
    }
  }
  std::ranges::sort(every_frame_times);
  EXPECT_THAT(times, testing::Pointwise(testing::DoubleNear(0.3), every_frame_times));
}

TEST_F(FollowedRecording, SeesATokenComeAndGoAfterALongCalm) {
  table.Wait(3_s);
  table.Move(kFoot, {{250_mm, 390_mm}});
  table.Wait(60_s);
  table.Move(kStagedShell, {560_mm, 330_mm});
  table.Wait(1_s);
  table.TakeOff(kStagedShell);
  table.Wait(30_s);
  Follow({Encode("game.mp4", 10)});
  EXPECT_THAT(said, ElementsAre("Foot rested", "token 9 rested", "token 9 left"));
}

TEST_F(FollowedRecording, SeesWhatComesAndGoesBetweenDistantKeyFrames) {
  PlayStory();
  Follow({Encode("game.mp4", 100)});
  EXPECT_EQ(said, kWholeStory);
}

TEST_F(FollowedRecording, GoesOnAcrossFilesAndCanBeStartedLateAndStopped) {
  PlayStory();
  RunFfmpeg({"-i", Encode("game.mp4", 10), "-c", "copy", "-f", "segment", "-segment_times", "13,33",
             scratch / "%d.mp4"});
  const std::vector files{scratch / "0.mp4", scratch / "1.mp4", scratch / "2.mp4"};
  Follow(files);
  EXPECT_EQ(std::exchange(said, {}), kWholeStory);

  has_first_view = false;
  Follow(files, 20_s);
  EXPECT_THAT(std::exchange(said, {}), ElementsAre("token 9 rested", "token 9 left"));

  has_first_view = false;
  EXPECT_TRUE(Follow(files, 0_s, 25_s).stopped);
  EXPECT_THAT(said, ElementsAre("Guns lost 0", "Foot rested"));
}

TEST_F(FollowedRecording, StopsWherePlayWasLostToDamage) {
  table.Wait(2_s);
  table.Move(kFoot, {{250_mm, 390_mm}});
  table.Wait(12_s);
  table.Move(kGuns, {{560_mm, 330_mm}});
  table.Wait(12_s);
  RunFfmpeg({"-i", Encode("game.mkv", 10), "-c", "copy", "-f", "segment", "-segment_times", "20",
             "-reset_timestamps", "1", scratch / "%d.mkv"});
  std::filesystem::resize_file(scratch / "0.mkv",
                               std::filesystem::file_size(scratch / "0.mkv") / 2);
  const std::vector files{scratch / "0.mkv", scratch / "1.mkv"};
  EXPECT_THAT(Follow(files).unread_rest.value(), HasSubstr("--start 22"));
  EXPECT_THAT(said, ElementsAre("Foot rested"));
  EXPECT_THAT(warnings, Contains(HasSubstr("0.mkv is cut off")));

  EXPECT_FALSE(Follow(files, 0_s, {}, 22_s).unread_rest);
  EXPECT_THAT(said, Contains("Guns rested"));
  EXPECT_THAT(Follow({files[0]}).unread_rest.value(), HasSubstr("0.mkv is cut off"));
}

TEST_F(FollowedRecording, LeapsBetweenTheKeyFramesOfOpenGops) {
  PlayStory();
  film.Write(scratch / "game.mp4", 10,
             {"-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-x264-params",
              "open-gop=1:keyint=20"});
  EXPECT_FALSE(Follow({scratch / "game.mp4"}).unread_rest);
  EXPECT_EQ(said, kWholeStory);
  EXPECT_THAT(warnings, testing::Not(Contains(HasSubstr("damaged"))));
  EXPECT_LT(frames_seen, 150);
}

}  // namespace
}  // namespace umpire::test
