// Decodes video packets, and withholds every picture that damage may have touched.
#pragma once

#include <optional>

#include "vision/sources/ffmpeg.h"
#include "vision/sources/picture_pool.h"

namespace umpire::vision {

// A frame may hold as many pixels as a square of this side.
constexpr int kLargestFrameSide = 8192;

enum class DecodeFor {
  kThroughput,  // Several frames at once, which holds each back a little.
  kLive,        // As few at once as keep up with a camera.
  kLatency,     // Each picture as soon as it can be had.
};

// A picture that is predicted from a damaged one is wrong, with no error of its own. So after any
// damage, nothing comes out until the next key frame.
//
// Video above 1080p goes to a hardware decoder, if that gives the very same first picture as
// software does, and until it meets any error.
class Decoder {
 public:
  // Nullopt if this FFmpeg cannot decode the stream. Any `pool` must outlive the decoder.
  [[nodiscard]] static std::optional<Decoder> Open(const AVStream& stream, DecodeFor purpose,
                                                   PicturePool* pool = nullptr);

  // Call it only when Receive has nothing. Null says that no more will come.
  void Send(const AVPacket* packet);

  // Null when it needs another packet, or has ended.
  [[nodiscard]] ffmpeg::Picture Receive();
  [[nodiscard]] bool HasEnded() const { return ended_; }

  // Restarts, and gives the picture of one key frame. Null if it is not sound.
  [[nodiscard]] ffmpeg::Picture DecodeAlone(const AVPacket& key);

  // Forgets everything, ready for a key frame from anywhere in the stream.
  void Restart();
  // The file is known to be damaged, so finding more of that comes before speed.
  void ExpectDamage() { expects_damage_ = true; }

  // Skips non-reference frames, from the next packet.
  void SkipUnreferenced(bool skip);

  // Whether damage was met since the last call.
  [[nodiscard]] bool TakeDamage();

 private:
  enum class Hardware { kUntried, kInUse, kNotUsed };

  Decoder(const AVCodecParameters& parameters, AVRational time_base, DecodeFor purpose);
  bool OpenCodec(bool strict);
  [[nodiscard]] bool HardwareAgreesOn(const AVPacket& key) const;
  void ChooseHardware(const AVPacket& key);
  void NoteDamage();

  ffmpeg::Parameters parameters_;
  AVRational time_base_;
  DecodeFor purpose_;
  PicturePool* pool_ = nullptr;
  ffmpeg::Codec codec_;
  Hardware hardware_ = Hardware::kNotUsed;
  bool has_had_key_ = false;
  bool expects_damage_ = false;
  bool ended_ = false;
  bool damaged_ = false;
  bool awaiting_key_ = false;
};

}  // namespace umpire::vision
