// One clip of a video file, as packets and times.
#pragma once

#include <optional>
#include <string>

#include "vision/sources/clip.h"
#include "vision/sources/decoder.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

class Demuxer {
 public:
  // The clip's duration is not used. Throws InputError if it is not a readable video.
  explicit Demuxer(Clip clip);

  // As the file states it. If it does not, this reads the file through and goes back to its start.
  [[nodiscard]] Seconds FindDuration();

  [[nodiscard]] Decoder NewDecoder(DecodeFor purpose, PicturePool& pool) const;

  // The next packet in decoding order. One that is plainly damaged comes with AV_PKT_FLAG_CORRUPT.
  // Null at the end, and from where the timestamps start again.
  [[nodiscard]] ffmpeg::Packet Read();

  // Goes to a key frame at or before `time`.
  void SeekBefore(Seconds time);

  [[nodiscard]] std::optional<Seconds> TimeOf(const AVPacket& packet) const;

  // A picture with no time of its own follows `previous` at the file's usual pace.
  [[nodiscard]] Frame FrameOf(ffmpeg::Picture picture, std::optional<Seconds> previous) const;

  // Once Read has met the end: whether that came before the end that the file promises.
  [[nodiscard]] bool IsCutOff() const;
  [[nodiscard]] bool HasRestartedClock() const { return clock_restarted_; }

  [[nodiscard]] Seconds Start() const { return clip_.start; }

  // Sentences for a player. The times are on the recording's clock, and the words use the file's.
  [[nodiscard]] std::string DescribeDamage(Seconds from, Seconds to) const;
  [[nodiscard]] std::string DescribeEarlyEnd(Seconds at) const;

 private:
  void Open();
  [[nodiscard]] Seconds TimeOfStamp(std::int64_t stamp) const;
  [[nodiscard]] std::optional<Seconds> StatedDuration() const;
  [[nodiscard]] Seconds FramePeriod() const;

  Clip clip_;
  ffmpeg::Input input_;
  const AVStream* stream_ = nullptr;
  std::int64_t first_stamp_ = 0;
  Seconds read_until_;
  std::optional<Seconds> last_key_;
  bool failed_ = false;
  bool clock_restarted_ = false;
};

}  // namespace umpire::vision
