// Decodes one clip. It demuxes ahead, so that a still table can be crossed in leaps from key frame
// to key frame, with the frames between never decoded.
#pragma once

#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vision/sources/demuxer.h"

namespace umpire::vision {

class ClipReader {
 public:
  // With a `spacing`, frames may be left out so long as those given are about that far apart.
  // Throws InputError as Demuxer does.
  explicit ClipReader(const Clip& clip, Seconds spacing = 0_s,
                      DecodeFor purpose = DecodeFor::kThroughput);

  // The next sound frame, always later than the last; nullopt at the end.
  [[nodiscard]] std::optional<Frame> Next();

  // Makes Next() go on from a key frame at or before `time`.
  void SeekBefore(Seconds time);

  struct Leap {
    Seconds to;                // The time of a key frame.
    double busiest_bytes = 0;  // Of the largest half second of packets on the way.
  };

  // From here to the next key frame, and then from each to the one after. They end at any damage,
  // or at what can be held in memory. None if no key frame is near.
  [[nodiscard]] std::vector<Leap> LeapsAhead();

  // Starts to decode the key frames of these on other cores, and forgets any others.
  void PrepareKeyFrames(std::span<const Leap> leaps);

  // Decodes one of those key frames alone. Nullopt if it is not sound.
  [[nodiscard]] std::optional<Frame> PeekAtKeyFrame(Seconds time);
  // Makes Next() go on after it, as if it had given it.
  void LeapToKeyFrame(Seconds time);

  // The peak bit rate between these times, as bytes in half a second, leaving out key frames. It
  // rises with motion, and costs no decoding. Only the last ten seconds are remembered.
  [[nodiscard]] double PeakBytesPerHalfSecond(Seconds from, Seconds to) const;

  // How much was lost to damage just before the frame that Next() last gave.
  [[nodiscard]] Seconds LostBeforeLast() const { return lost_before_last_; }

  // Once Next() has met the end: a sentence for a player, if the clip was cut off or damaged to
  // its end. It is not among the warnings.
  [[nodiscard]] std::optional<std::string> WhyEndedEarly() const;
  // If so, there is more in the file than its duration says.
  [[nodiscard]] bool HasRestartedClock() const { return demuxer_.HasRestartedClock(); }

  [[nodiscard]] std::vector<std::string> TakeWarnings();

 private:
  // Whole GOPs in decoding order, up to the first key frame about a second or more later.
  struct PacketGroup {
    std::vector<ffmpeg::Packet> packets;
    std::optional<Seconds> key_time;  // Nullopt if decoding cannot begin here.
    bool damaged = false;
    std::size_t bytes = 0;
    double busiest_bytes = 0;  // As in Leap.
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

  bool ReadGroup();
  void SendNextPacket();
  [[nodiscard]] bool IsNeeded(const PacketGroup& group, std::size_t index);
  [[nodiscard]] std::optional<std::size_t> FindNextKeyGroup();
  [[nodiscard]] std::deque<PacketGroup>::iterator GroupAt(Seconds key_time);
  void DecodeKeyAhead(PacketGroup& group);
  void NoteDamage();
  [[nodiscard]] Frame Deliver(Frame frame);
  void SkipDamageOrFinish();
  void RestartDecoder();

  Demuxer demuxer_;
  Seconds spacing_;
  PicturePool pictures_;
  Decoder decoder_;
  DecoderPool key_decoders_;        // Before the groups, whose tasks use it.
  std::deque<PacketGroup> groups_;  // The first is being sent to the decoder.
  std::size_t sent_ = 0;
  bool has_just_leapt_ = false;
  ffmpeg::Packet next_packet_;  // The first of the group that is still to be read.
  std::deque<PacketSize> packet_sizes_;
  bool draining_ = false;
  bool finished_ = false;
  std::optional<Seconds> last_given_, last_wanted_, damaged_since_;
  Seconds lost_before_last_;
  std::vector<std::string> warnings_;
};

}  // namespace umpire::vision
