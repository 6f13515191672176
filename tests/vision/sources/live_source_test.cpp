#include "vision/sources/live_source.h"

#include <gmock/gmock.h>

#include <list>
#include <thread>

#include "rules/vocabulary/input_error.h"
#include "tests/support/films.h"
#include "tests/support/process.h"
#include "tests/support/reserved_port.h"
#include "tests/vision/sources/test_card.h"
#include "vision/sources/live_address.h"
#include "vision/sources/recorder.h"
#include "vision/sources/recording.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;
using vision::LiveSource;
using vision::LiveState;

class LiveStream : public testing::Test {
 protected:
  void ServeMjpeg() {
    servers.emplace_back(Words{"ffmpeg", "-nostdin", "-re", "-stream_loop", "-1", "-i", card,
                               "-q:v", "2", "-f", "mpjpeg", "-content_type",
                               "multipart/x-mixed-replace;boundary=ffmpeg", "-listen", "1",
                               port.Url("http")});
  }

  void ServeRtsp() {
#ifdef UMPIRE_RTSP_SERVER
    servers.emplace_back(Words{UMPIRE_RTSP_SERVER, port.Number(), card});
#else
    const std::string settings = "rtspAddress: 127.0.0.1:" + port.Number() +
                                 "\nrtspTransports: [tcp]\nrtmp: false\nhls: false\nwebrtc: "
                                 "false\nsrt: false\npaths:\n  table:\n"
                                 "    runOnDemand: ffmpeg -nostdin -re -stream_loop -1 -i " +
                                 card.string() + " -c copy -f rtsp -rtsp_transport tcp " +
                                 port.Url("rtsp") + "\n";
    servers.emplace_back(Words{"mediamtx", scratch.Write("mediamtx.yml", settings)});
#endif
  }

  static bool Reaches(const LiveSource& source, LiveState state) {
    return Eventually([&] { return source.Status().state == state; });
  }

  // The server starts late, dies, and comes back.
  void ExpectToOutlastItsServer(const std::string& url, const std::function<void()>& serve) {
    const LiveSource source({.address = url, .clock_start = 100_s, .timeout = 60_s});
    ASSERT_TRUE(Eventually(
        [&] { return source.Status().text.find("Nothing answers") != std::string::npos; }));
    EXPECT_EQ(source.Status().state, LiveState::kConnecting);
    serve();
    const auto first = source.WaitForFrame(std::nullopt, {}, 120_s);
    ASSERT_TRUE(first) << source.Status().text << servers.back().ErrorsSoFar();
    ExpectUprightTestCard(*first);
    EXPECT_GE(first->Time(), 100_s);
    EXPECT_TRUE(source.WaitForFrame(first->Time(), {}, 120_s));

    servers.clear();
    ASSERT_TRUE(Reaches(source, LiveState::kLost));
    const Seconds lost_at = source.Now();
    serve();
    const auto later = source.WaitForFrame(lost_at, {}, 120_s);
    ASSERT_TRUE(later) << source.Status().text;
    ExpectUprightTestCard(*later);
  }

  Scratch scratch;
  std::filesystem::path card =
      WriteTestCard(scratch / "card.mp4", {"-c:v", "libx264", "-g", "5", "-bf", "0"});
  ReservedPort port;
  std::list<Process> servers;
};

TEST_F(LiveStream, MjpegReconnectsAndItsClockRunsOn) {
  ExpectToOutlastItsServer(port.Url("http"), [&] { ServeMjpeg(); });
}

TEST_F(LiveStream, RtspReconnectsAndItsClockRunsOn) {
  ExpectToOutlastItsServer(port.Url("rtsp"), [&] { ServeRtsp(); });
}

TEST_F(LiveStream, ASilentServerCountsAsLostAndItsPasswordIsNotShown) {
  ServeMjpeg();
  const LiveSource source(
      {.address = "http://me:secret@127.0.0.1:" + port.Number() + "/table", .timeout = 3_s});
  ASSERT_TRUE(Reaches(source, LiveState::kLive)) << source.Status().text;
  servers.back().Signal(kStop);
  ASSERT_TRUE(Reaches(source, LiveState::kLost));
  EXPECT_THAT(source.Status().text,
              testing::AllOf(HasSubstr(port.Url("http")), testing::Not(HasSubstr("secret"))));
}

TEST_F(LiveStream, AnAddressWithNoSchemeIsTakenAsABrowserWould) {
  ServeMjpeg();
  const LiveSource source({.address = "127.0.0.1:" + port.Number() + "/table"});
  ASSERT_TRUE(Reaches(source, LiveState::kLive)) << source.Status().text;
  EXPECT_THAT(source.Status().text, HasSubstr(port.Url("http")));
  EXPECT_EQ(vision::ParseLiveAddress("me:secret@127.0.0.1:8554/a").shown,
            "rtsp://127.0.0.1:8554/a");
  EXPECT_EQ(vision::ParseLiveAddress("127.0.0.1/video").target, "http://127.0.0.1/video");
  EXPECT_EQ(vision::ParseLiveAddress("friday 19:30.mp4").kind, vision::LiveAddress::Kind::kFile);
}

TEST_F(LiveStream, TheAddressOfASnapshotIsToldFromThatOfTheVideo) {
  const std::string url = port.Url("http") + "/shot.jpg";
  servers.emplace_back(Words{"ffmpeg", "-nostdin", "-i", card, "-frames:v", "1", "-f", "mjpeg",
                             "-content_type", "image/jpeg", "-listen", "1", url});
  const LiveSource source({.address = url});
  EXPECT_TRUE(Eventually([&] {
    return source.Status().text.find("ends in /video") != std::string::npos;
  })) << source.Status().text;
}

TEST_F(LiveStream, AWaitCanBeCancelled) {
  const LiveSource source({.address = port.Url("http")});
  std::optional<bool> got_frame;
  std::jthread([&](const std::stop_token& stop) {
    got_frame = source.WaitForFrame(std::nullopt, stop).has_value();
  }).request_stop();
  EXPECT_EQ(got_frame, false);
}

TEST_F(LiveStream, AFileIsPlayedWithItsOwnTimesAndOnlyItsNewestFrameKept) {
  const LiveSource source(
      {.address = card.string(), .clock_start = 50_s, .speed = 20, .file_start = 2_s});
  EXPECT_TRUE(source.IsFile());
  ASSERT_TRUE(Reaches(source, LiveState::kEnded));
  const vision::Frame last = source.WaitForFrame(std::nullopt, {}).value();
  EXPECT_EQ(NumberOnTestCard(last), 59);
  EXPECT_NEAR(last.Time().value, 55.9, 0.001);
  EXPECT_FALSE(source.WaitForFrame(last.Time(), {}));
}

TEST(LiveAddress, WhatCanNeverWorkIsRefusedAtOnce) {
  const Scratch scratch;
  for (const std::string& address :
       {std::string(), std::string("ftp://127.0.0.1/table"), (scratch / "absent.mp4").string()}) {
    EXPECT_THROW(LiveSource({.address = address}), InputError) << address;
  }
}

TEST(LiveAddress, IsShownWithNoPasswordWhereverThatIs) {
  for (const char* url :
       {"rtsp://me:secret@127.0.0.1/table", "http://127.0.0.1/?user=me@home&pwd=secret"}) {
    EXPECT_EQ(vision::ParseLiveAddress(url).shown.find("secret"), std::string::npos) << url;
  }
}

TEST(LiveAddress, ACameraThatIsNotPluggedInIsWaitedFor) {
  const LiveSource source({.address = "9999"});
  EXPECT_TRUE(
      Eventually([&] { return source.Status().text.find("not plugged in") != std::string::npos; }));
}

TEST(Recorder, KeepsTheTimesOfItsFramesAndIsReadableBeforeItIsClosed) {
  const Scratch scratch;
  vision::Recording card({WriteTestCard(scratch / "card.mp4")});
  const std::vector<double> times{40, 40.1, 40.35, 41, 75, 75.6};
  {
    vision::Recorder recorder(scratch / "live.mkv");
    for (const double time : times) {
      recorder.Add(card.Next().value().At({time}));
      recorder.Drain();
    }
    EXPECT_EQ(recorder.Start(), 40_s);
    EXPECT_FALSE(recorder.Failure());
    // This is all that a kill would leave.
    std::filesystem::copy_file(scratch / "live.mkv", scratch / "killed.mkv");
  }
  for (const std::string name : {"live.mkv", "killed.mkv"}) {
    SCOPED_TRACE(name);
    auto kept = vision::Recording::OfParts({{scratch / name, 40_s}});
    EXPECT_NEAR(kept.Duration().value, 75.7, 0.15);
    for (int number = 0; number < std::ssize(times); ++number) {
      const vision::Frame frame = kept.Next().value();
      EXPECT_NEAR(frame.Time().value, times[number], 0.001);
      EXPECT_NEAR(NumberOnTestCard(frame), number, 1);
      ExpectUprightTestCard(frame);
    }
    kept.Seek(60_s);
    EXPECT_NEAR(kept.Next().value().Time().value, 41, 0.001);
  }
}

TEST(Recorder, NeverOverwritesAndLeavesNoEmptyFile) {
  const Scratch scratch;
  EXPECT_THROW(vision::Recorder(scratch.Write("old.mkv", "last week")), InputError);
  EXPECT_EQ(ReadWhole(scratch / "old.mkv"), "last week");
  EXPECT_THROW(vision::Recorder(scratch / "absent/new.mkv"), InputError);
  {
    const vision::Recorder unused(scratch / "new.mkv");
  }
  EXPECT_FALSE(std::filesystem::exists(scratch / "new.mkv"));
}

}  // namespace
}  // namespace umpire::test
