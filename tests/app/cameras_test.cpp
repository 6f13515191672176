#include <gmock/gmock.h>

#include "app/camera_list.h"
#include "tests/support/process.h"

namespace umpire::test {
namespace {

const std::vector<vision::CameraInfo> kTwoCameras{
    {.device = "/dev/video0",
     .name = "Table \"cam\"",
     .modes = {{1280, 720, 60, true}, {1920, 1080, 5, false}, {1920, 1080, 30, true}},
     .can_lock_exposure = true},
    {.device = "/dev/video2", .name = "Camera", .trouble = "You may not use it."}};

TEST(CamerasCommand, SaysHowToPlayWhetherOrNotThereIsACamera) {
  const Finished run = RunUmpire({"cameras"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::HasSubstr("umpire play GAME --camera"));
}

TEST(CamerasCommand, GivesEachCameraItsBestModeOrItsTrouble) {
  EXPECT_EQ(app::CameraListText(kTwoCameras),
            "/dev/video0  Table \"cam\"\n"
            "  1920 x 1080, MJPEG, 30 frames a second\n"
            "  For --camera-size: 1920x1080, 1280x720\n"
            "  Focus cannot be locked. Exposure will be locked.\n"
            "/dev/video2  Camera\n"
            "  You may not use it.\n"
            "\nTo play with one: umpire play GAME --camera /dev/video0\n");
}

TEST(CamerasCommand, GivesOneJsonLineForEachAndNothingElse) {
  EXPECT_EQ(app::CameraListJson({}), "");
  EXPECT_EQ(
      app::CameraListJson(kTwoCameras),
      R"({"device":"/dev/video0","name":"Table \"cam\"","can_lock_focus":false,)"
      R"("can_lock_exposure":true,"width":1920,"height":1080,"frames_per_second":30.0,"mjpeg":true})"
      "\n"
      R"({"device":"/dev/video2","name":"Camera","can_lock_focus":false,)"
      R"("can_lock_exposure":false,"trouble":"You may not use it."})"
      "\n");
}

}  // namespace
}  // namespace umpire::test
