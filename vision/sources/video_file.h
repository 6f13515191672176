// One video file, as packets and times.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "vision/sources/decoder.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

class VideoFile {
 public:
  // `start` is the time to give its first frame. Throws InputError if it is not a readable video.
  VideoFile(std::filesystem::path path, Seconds start);

  // As the file states it. If it does not, this reads the file through and goes back to its start.
  [[nodiscard]] Seconds FindDuration();

  [[nodiscard]] Decoder NewDecoder(DecodeFor purpose) const;

  // The next packet in decoding order, or null at the end. One that is plainly damaged comes with
  // AV_PKT_FLAG_CORRUPT.
  [[nodiscard]] ffmpeg::Packet Read();

  // Goes to a key frame at or before `time`.
  void SeekBefore(Seconds time);

  [[nodiscard]] std::optional<Seconds> TimeOf(const AVPacket& packet) const;

  // A picture with no time of its own follows `previous` at the file's usual pace.
  [[nodiscard]] Frame FrameOf(ffmpeg::Picture picture, std::optional<Seconds> previous) const;

  // Once Read has met the end: whether that came before the end that the file promises.
  [[nodiscard]] bool IsCutOff() const;

  [[nodiscard]] const std::filesystem::path& Path() const { return path_; }
  [[nodiscard]] Seconds Start() const { return start_; }

 private:
  void Open();
  [[nodiscard]] Seconds TimeOfStamp(std::int64_t stamp) const;
  [[nodiscard]] std::optional<Seconds> StatedDuration() const;
  [[nodiscard]] Seconds FramePeriod() const;

  std::filesystem::path path_;
  Seconds start_;
  ffmpeg::Input input_;
  const AVStream* stream_ = nullptr;
  std::int64_t first_stamp_ = 0;
  Seconds read_until_;
  bool failed_ = false;
};

// Warnings for a player. The times are on the recording's clock, and the words use the file's own.
[[nodiscard]] std::string DamageWarning(const VideoFile& file, Seconds from, Seconds to);
[[nodiscard]] std::string CutOffWarning(const VideoFile& file, Seconds at);

}  // namespace umpire::vision
