// The frames of one file, with a look ahead at its key frames so that still spells can be skipped.
#pragma once

#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "vision/sources/video_file.h"

namespace umpire::vision {

class FileReader {
 public:
  // With a `spacing`, frames may be left out so long as those given are about that far apart.
  // Throws InputError as VideoFile does.
  explicit FileReader(const Clip& clip, Seconds spacing = 0_s);

  // The next sound frame, always later than the last; nullopt at the end.
  [[nodiscard]] std::optional<Frame> Next();

  // Makes Next() go on from a key frame at or before `time`.
  void SeekBefore(Seconds time);

  struct Leap {
    Seconds to;                // The time of the next key frame.
    double busiest_bytes = 0;  // The most that any half second before it took to store.
  };

  // How far it is to a key frame. Nullopt if none is near, or there is damage on the way.
  [[nodiscard]] std::optional<Leap> NextLeap();

  // Decodes that key frame alone. Nullopt if it is not sound.
  [[nodiscard]] std::optional<Frame> PeekAtLeap();

  // Makes Next() go on after that key frame, as if it had given it.
  void TakeLeap();

  // The most that any half second between these times took to store, key frames apart. It
  // remembers the last ten seconds.
  [[nodiscard]] double BusiestBytes(Seconds from, Seconds to) const;

  // How much was lost to damage just before the frame that Next() last gave.
  [[nodiscard]] Seconds LostBeforeLast() const { return lost_before_last_; }

  // Once Next() has met the end: a sentence for a player, if the clip was cut off or damaged to
  // its end. It is not among the warnings.
  [[nodiscard]] std::optional<std::string> WhyEndedEarly() const;
  // If so, there is more in the file than its duration says.
  [[nodiscard]] bool HasRestartedClock() const { return file_.HasRestartedClock(); }

  [[nodiscard]] std::vector<std::string> TakeWarnings();

 private:
  // Packets in decoding order, from a key frame to the first key frame a second or more later.
  struct Stretch {
    std::vector<ffmpeg::Packet> packets;
    std::optional<Seconds> key_time;  // Nullopt if decoding cannot begin here.
    bool damaged = false;
    std::shared_future<ffmpeg::Picture> key_picture;
  };
  // Setting up a decoder and its memory costs a good part of what a key frame does.
  struct DecoderPool {
    std::mutex mutex;
    std::vector<Decoder> idle;
  };
  struct PacketSize {
    Seconds time;
    int bytes = 0;
  };

  bool ReadStretch();
  void SendNextPacket();
  [[nodiscard]] bool IsNeeded(const Stretch& stretch, std::size_t index);
  [[nodiscard]] std::optional<std::size_t> FindLeap();
  void DecodeKeyAhead(Stretch& stretch);
  void NoteDamage();
  [[nodiscard]] Frame Give(Frame frame);
  void Finish();
  void RestartDecoder();

  VideoFile file_;
  Seconds spacing_;
  Decoder decoder_;
  DecoderPool key_decoders_;       // Before the stretches, whose tasks use it.
  std::deque<Stretch> stretches_;  // The first is being sent to the decoder.
  std::size_t sent_ = 0;
  std::size_t leaps_in_a_row_ = 0;
  ffmpeg::Packet held_;  // The start of the stretch that is still to be read.
  std::deque<PacketSize> sizes_;
  bool draining_ = false;
  bool finished_ = false;
  std::optional<Seconds> last_given_, last_wanted_, damaged_since_;
  Seconds lost_before_last_;
  std::vector<std::string> warnings_;
};

}  // namespace umpire::vision
