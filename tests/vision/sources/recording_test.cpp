#include "vision/sources/recording.h"

#include <gmock/gmock.h>

#include "rules/vocabulary/input_error.h"
#include "tests/support/films.h"
#include "tests/vision/sources/test_card.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using vision::Recording;

const std::vector<std::string> kOpenGop{"-c:v", "libx264", "-x264-params",
                                        "open-gop=1:keyint=10:min-keyint=10:scenecut=0:b-adapt=0"};

// In packets small enough that each tiny frame has a timestamp.
const std::vector<std::string> kProgramStream{"-c:v", "mpeg2video",  "-q:v",
                                              "2",    "-packetsize", "128"};

// Reads to the end, and checks that each frame is shown at its own time.
std::vector<int> ReadNumbers(Recording& recording) {
  std::vector<int> numbers;
  while (const auto frame = recording.Next()) {
    numbers.push_back(NumberOnTestCard(*frame));
    EXPECT_NEAR(frame->Time().value, numbers.back() / 10.0, 0.002);
  }
  return numbers;
}

TEST(Recording, ReadsAndSeeksEachKindOfFile) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> kinds{
      {"h264.mp4", {"-c:v", "libx264", "-g", "10"}},
      {"odd: name %d.mov", {"-c:v", "libx264", "-g", "10"}},
      {"ten-bit.mkv", {"-c:v", "libx264", "-pix_fmt", "yuv420p10le", "-g", "10"}},
      {"hevc.mov",
       {"-c:v", "libx265", "-x265-params", "keyint=10:qp=10:log-level=none", "-pix_fmt",
        "yuv420p10le"}},
      {"vp9.webm", {"-c:v", "libvpx-vp9", "-crf", "4", "-b:v", "0", "-g", "10", "-cpu-used", "5"}},
      {"mjpeg.avi", {"-c:v", "mjpeg", "-q:v", "2", "-pix_fmt", "yuvj422p"}},
      {"packed.avi", {"-c:v", "rawvideo", "-pix_fmt", "yuyv422"}},
      {"interleaved.avi", {"-c:v", "rawvideo", "-pix_fmt", "nv12"}},
      {"camcorder.ts", {"-c:v", "libx264", "-g", "10"}},
      {"open-gop.mp4", kOpenGop},
      {"open-gop.ts", kOpenGop},
      {"sound.mkv", {"-f", "lavfi", "-i", "sine=d=9", "-c:a", "pcm_s16le", "-c:v", "libx264"}}};
  const Scratch scratch;
  for (const auto& [name, options] : kinds) {
    SCOPED_TRACE(name);
    Recording recording({WriteTestCard(scratch / name, options)});
    EXPECT_NEAR(recording.Duration().value, 6, 0.01);
    EXPECT_EQ(ReadNumbers(recording).size(), 60);
    for (const int number : {37, 38, 38, 44, 9, 10, 19, 0, 59}) {
      recording.Seek(Seconds{number / 10.0 + 0.05});
      const vision::Frame frame = recording.Next().value();
      EXPECT_EQ(NumberOnTestCard(frame), number);
      ExpectUprightTestCard(frame);
    }
    EXPECT_THAT(recording.TakeWarnings(), IsEmpty());
  }
}

TEST(Recording, StandsTaggedVideoUpright) {
  const Scratch scratch;
  for (const auto& [stored, tag] :
       {std::pair{"transpose=clock", 90}, {"hflip,vflip", 180}, {"transpose=cclock", 270}}) {
    SCOPED_TRACE(tag);
    TagAsRotated(WriteTestCard(scratch / "stored.mp4", {"-c:v", "libx264"}, stored),
                 scratch / "tagged.mp4", tag);
    ExpectUprightTestCard(Recording({scratch / "tagged.mp4"}).Next().value());
  }
}

TEST(Recording, MakesThePixelsOfAnamorphicVideoSquare) {
  const Scratch scratch;
  for (const auto& [name, stored] : {std::pair{"wide.mts", "scale=96:64,setsar=4/3"},
                                     {"tall.mkv", "scale=128:48,setsar=3/4"},
                                     {"ten-bit.mp4", "scale=96:64,setsar=4/3,format=yuv420p10le"},
                                     {"turned.mp4", "scale=96:64,setsar=4/3,transpose=clock"}}) {
    SCOPED_TRACE(name);
    std::filesystem::path file =
        WriteTestCard(scratch / name, {"-c:v", "libx264", "-t", "0.5"}, stored);
    if (file.stem() == "turned") {
      file = scratch / "tagged.mp4";
      TagAsRotated(scratch / name, file, 90);
    }
    ExpectUprightTestCard(Recording({file}).Next().value());
  }
}

TEST(Recording, TakesZerosAtTheEndOfASliceForPadding) {
  const Scratch scratch;
  std::string bytes =
      ReadWhole(WriteTestCard(scratch / "raw.h264", {"-c:v", "libx264", "-g", "10", "-bf", "0"}));
  const std::string start_code("\0\0\0\1", 4);
  for (std::size_t at = bytes.rfind(start_code); at > 0; at = bytes.rfind(start_code, at - 1)) {
    if ((bytes[at + 4] & 31) == 1) bytes.insert(at, 500, '\0');
  }
  RunFfmpeg({"-r", "10", "-i", scratch.Write("padded.h264", bytes), "-c", "copy",
             scratch / "padded.mkv"});
  ASSERT_THAT(ReadWhole(scratch / "padded.mkv"), HasSubstr(std::string(400, '\0')));
  Recording recording({scratch / "padded.mkv"});
  EXPECT_EQ(ReadNumbers(recording).size(), 60);
  EXPECT_THAT(recording.TakeWarnings(), IsEmpty());
}

TEST(Recording, ReadsAndSeeksStreamsThatWereJoinedEndToEnd) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> later_clips{
      {"ts", {"-c:v", "libx264"}},
      {"ts", {"-c:v", "libx264", "-output_ts_offset", "3600"}},
      {"ts", {"-c:v", "mpeg2video", "-q:v", "2", "-mpegts_start_pid", "0x300"}},
      {"m2ts", {"-c:v", "libx264"}},
      {"mpg", kProgramStream}};
  const Scratch scratch;
  for (auto [kind, options] : later_clips) {
    SCOPED_TRACE(kind + " " + options.back());
    options.insert(options.end(), {"-g", "10"});
    const auto clip = [&, name = "clip." + kind](int from, const std::vector<std::string>& coding) {
      const std::string frames =
          "start_frame=" + std::to_string(from) + ":end_frame=" + std::to_string(from + 20);
      return ReadWhole(
          WriteTestCard(scratch / name, coding, "trim=" + frames + ",setpts=PTS-STARTPTS"));
    };
    const std::vector<std::string> plain =
        kind == "mpg" ? kProgramStream : std::vector<std::string>{"-c:v", "libx264", "-g", "10"};
    Recording recording(
        {scratch.Write("joined." + kind, clip(0, plain) + clip(20, options) + clip(40, plain))});
    EXPECT_EQ(recording.Parts().size(), 1);
    EXPECT_NEAR(recording.Duration().value, 6, 0.01);
    EXPECT_EQ(ReadNumbers(recording).size(), 60);
    for (const int number : {35, 5, 47}) {
      recording.Seek(Seconds{number / 10.0 + 0.05});
      EXPECT_EQ(NumberOnTestCard(recording.Next().value()), number);
    }
    EXPECT_THAT(recording.TakeWarnings(), IsEmpty());
  }
}

TEST(Recording, SaysWhereTheClockOfAnyOtherKindOfFileStartsAgain) {
  const Scratch scratch;
  const std::string clip = ReadWhole(WriteTestCard(scratch / "clip.mkv"));
  Recording recording({scratch.Write("joined.mkv", clip + clip)});
  EXPECT_EQ(ReadNumbers(recording).size(), 60);
  EXPECT_THAT(recording.TakeWarnings(), ElementsAre(HasSubstr("starts its clock again at 0:05")));
}

TEST(Recording, KeepsTheTimesOfAVariableRate) {
  const Scratch scratch;
  Recording recording({WriteTestCard(scratch / "phone.mp4", {"-fps_mode", "vfr"},
                                     "select='lt(n,4)+not(mod(n,14))'")});
  EXPECT_THAT(ReadNumbers(recording), ElementsAre(0, 1, 2, 3, 14, 28, 42, 56));
}

TEST(Recording, PutsSeveralFilesOnOneClock) {
  const Scratch scratch;
  WriteTestCard(scratch / "whole.mp4", {"-c:v", "libx264", "-g", "10", "-sc_threshold", "0"});
  for (const std::string kind : {"mp4", "mkv"}) {
    for (const std::string reset : {"0", "1"}) {
      SCOPED_TRACE(kind + reset);
      RunFfmpeg({"-i", scratch / "whole.mp4", "-c", "copy", "-f", "segment", "-segment_times",
                 "1.9,3.9", "-reset_timestamps", reset, scratch / ("%d." + kind)});
      Recording recording(
          {scratch / ("0." + kind), scratch / ("1." + kind), scratch / ("2." + kind)});
      EXPECT_NEAR(recording.Parts().at(2).start.value, 4, 0.01);
      EXPECT_EQ(ReadNumbers(recording).size(), 60);
      recording.Seek(2.55_s);
      EXPECT_EQ(NumberOnTestCard(recording.Next().value()), 25);
    }
  }
}

TEST(Recording, PartsMayHaveAGapBetweenThem) {
  const Scratch scratch;
  const std::filesystem::path card = WriteTestCard(scratch / "card.mkv");
  Recording recording = Recording::OfParts({{card, 10_s}, {card, 100_s}});
  recording.Seek(0_s);
  EXPECT_EQ(recording.Next().value().Time(), 10_s);
  recording.Seek(50_s);
  EXPECT_EQ(NumberOnTestCard(recording.Next().value()), 59);
  EXPECT_EQ(recording.Next().value().Time(), 100_s);
}

TEST(Recording, ACutOffFileGivesWhatItHasAndAWarning) {
  const Scratch scratch;
  for (const std::string name : {"cut.mp4", "cut.mkv"}) {
    WriteTestCard(scratch / name, {"-c:v", "libx264", "-g", "10", "-movflags", "faststart"});
    std::filesystem::resize_file(scratch / name,
                                 std::filesystem::file_size(scratch / name) * 6 / 10);
    Recording recording({scratch / name});
    EXPECT_THAT(ReadNumbers(recording).size(), testing::AllOf(testing::Gt(20), testing::Lt(45)));
    EXPECT_THAT(recording.TakeWarnings(),
                ElementsAre(HasSubstr(name + " is cut off or damaged at 0:0")));
  }
}

TEST(Recording, LeavesOutDamageAndAllThatIsBuiltOnIt) {
  const Scratch scratch;
  const std::vector<std::string> closed_gop{"-c:v", "libx264", "-g", "10"};
  for (const auto& [name, options] : {std::pair{"holed.mp4", closed_gop},
                                      {"holed.mkv", closed_gop},
                                      {"holed.ts", closed_gop},
                                      {"open-gop.mp4", kOpenGop},
                                      {"open-gop.ts", kOpenGop}}) {
    SCOPED_TRACE(name);
    std::string bytes = ReadWhole(WriteTestCard(scratch / name, options));
    bytes.replace(bytes.size() / 2, bytes.size() / 20, bytes.size() / 20, '\0');
    Recording recording({scratch.Write(name, bytes)});
    const std::vector<int> numbers = ReadNumbers(recording);
    EXPECT_THAT(numbers.size(), testing::AllOf(testing::Gt(30), testing::Lt(60)));
    EXPECT_EQ(numbers.back(), 59);
    EXPECT_THAT(recording.TakeWarnings(),
                ElementsAre(HasSubstr(std::string(name) + " is damaged from")));
  }
}

TEST(Recording, RefusesWhatIsNotAVideoByName) {
  const Scratch scratch;
  const std::string whole = ReadWhole(WriteTestCard(scratch / "whole.mp4"));
  RunFfmpeg({"-f", "lavfi", "-i", "sine=d=1", scratch / "sound.m4a"});
  const std::vector<std::pair<std::filesystem::path, std::string>> cases{
      {scratch / "absent.mp4", "no such file"},
      {scratch.Folder(), "not a file"},
      {scratch.Write("empty.mp4", ""), "empty"},
      {scratch.Write("game.yaml", "table: {size: [900, 600]}\n"), "not a video"},
      {scratch.Write("notes.txt", std::string(9000, 'a')), "video"},
      {scratch.Write("no-index.mp4", whole.substr(0, whole.size() / 2)),
       "cut off before its index"},
      {scratch / "sound.m4a", "no video"},
      {scratch.Write("huge.y4m", "YUV4MPEG2 W12000 H9000 F10:1 Cmono\nFRAME\n"), "8192 x 8192"},
      {"rtsp://127.0.0.1/table", "umpire play GAME --camera"},
      {WriteTestCard(scratch / "photo.jpg", {"-frames:v", "1"}), "photo"}};
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { Recording({refused.first}); },
                testing::ThrowsMessage<InputError>(testing::AllOf(
                    testing::StartsWith(refused.first.string()), HasSubstr(refused.second))));
  }
}

}  // namespace
}  // namespace umpire::test
