#include "vision/sources/decoder.h"

#include <algorithm>
#include <new>
#include <opencv2/core.hpp>
#include <thread>
#include <utility>

#include "vision/sources/decoded_pixels.h"
#include "vision/sources/hardware_decoder.h"
#include "vision/sources/nal_units.h"

namespace umpire::vision {

namespace {

bool IsAbove1080p(const AVCodecParameters& video) {
  return std::int64_t{video.width} * video.height > std::int64_t{1920} * 1200;
}

// More threads than cores keep frames coming while the caller looks at one. But each holds a frame
// or two, which costs memory, and holds a live picture back.
int DecodingThreads(DecodeFor purpose, bool is_large) {
  const int spare = static_cast<int>(std::thread::hardware_concurrency()) + 1;
  if (purpose == DecodeFor::kThroughput)
    return is_large ? std::clamp(spare, 3, 9) : std::clamp(spare, 4, 16);
  return purpose == DecodeFor::kLive && is_large ? 3 : 1;
}

}  // namespace

Decoder::Decoder(const AVCodecParameters& parameters, AVRational time_base, DecodeFor purpose)
    : parameters_(avcodec_parameters_alloc()), time_base_(time_base), purpose_(purpose) {
  if (!parameters_ || avcodec_parameters_copy(parameters_.get(), &parameters) < 0) {
    throw std::bad_alloc();
  }
}

std::optional<Decoder> Decoder::Open(const AVStream& stream, DecodeFor purpose, PicturePool* pool) {
  Decoder decoder(*stream.codecpar, stream.time_base, purpose);
  decoder.pool_ = pool;
  if (purpose != DecodeFor::kLatency && IsAbove1080p(*stream.codecpar))
    decoder.hardware_ = Hardware::kUntried;
  // Unless they are strict, these two conceal what they could not read, and often say nothing.
  const AVCodecID id = stream.codecpar->codec_id;
  if (!decoder.OpenCodec(id == AV_CODEC_ID_HEVC || id == AV_CODEC_ID_H264)) return std::nullopt;
  return decoder;
}

bool Decoder::OpenCodec(bool strict) {
  const AVCodec* kind = avcodec_find_decoder(parameters_->codec_id);
  if (!kind) return false;
  ffmpeg::Codec codec(avcodec_alloc_context3(kind));
  if (!codec || avcodec_parameters_to_context(codec.get(), parameters_.get()) < 0) return false;
  codec->pkt_timebase = time_base_;
  codec->max_pixels = std::int64_t{kLargestFrameSide} * kLargestFrameSide;
  codec->err_recognition = strict ? AV_EF_EXPLODE : 0;
  // Between threads, FFmpeg may lose the flag that says a frame was concealed.
  const bool on_hardware = hardware_ == Hardware::kInUse;
  codec->thread_count =
      expects_damage_ || on_hardware ? 1 : DecodingThreads(purpose_, IsAbove1080p(*parameters_));
  if (on_hardware && !UseHardware(*codec)) return false;
  if (!on_hardware && pool_ != nullptr) pool_->Serve(*codec);
  if (ffmpeg::OpenCodec(*codec, {}) < 0) return false;
  codec_ = std::move(codec);
  return true;
}

bool Decoder::HardwareAgreesOn(const AVPacket& key) const {
  std::vector<cv::Mat> pictures;
  for (const Hardware hardware : {Hardware::kInUse, Hardware::kNotUsed}) {
    Decoder trial(*parameters_, time_base_, DecodeFor::kLatency);
    trial.hardware_ = hardware;
    ffmpeg::Picture picture = trial.OpenCodec(false) ? trial.DecodeAlone(key) : nullptr;
    if (!picture) return false;
    pictures.push_back(FrameOfPicture(0_s, std::move(picture), {}).Grey().clone());
  }
  return pictures[0].size() == pictures[1].size() &&
         cv::norm(pictures[0], pictures[1], cv::NORM_INF) == 0;
}

void Decoder::ChooseHardware(const AVPacket& key) {
  const bool strict = codec_->err_recognition != 0;
  if (hardware_ == Hardware::kUntried) {
    hardware_ = HardwareAgreesOn(key) ? Hardware::kInUse : Hardware::kNotUsed;
    if (hardware_ == Hardware::kInUse && !OpenCodec(strict)) hardware_ = Hardware::kNotUsed;
  } else if (hardware_ == Hardware::kInUse && expects_damage_) {
    hardware_ = Hardware::kNotUsed;
    OpenCodec(strict);
  }
}

void Decoder::Send(const AVPacket* packet) {
  // FFmpeg would skip it too, but only after giving it one of its threads' turns.
  if (packet && codec_->skip_frame == AVDISCARD_NONREF && IsDisposable(*packet, *parameters_))
    return;
  if (packet && ffmpeg::IsKey(*packet)) {
    ChooseHardware(*packet);

    // An open GOP lets go of reference pictures that a decoder which begins there never had. A
    // strict one takes that for damage, and fails on every frame from then on.
    const bool begins_here = !std::exchange(has_had_key_, true) || awaiting_key_;
    if (begins_here && codec_->err_recognition != 0 && BeginsOpenGop(*packet, *parameters_)) {
      OpenCodec(false);
    }
  }
  const int status = avcodec_send_packet(codec_.get(), packet);
  if (status < 0 && status != AVERROR_EOF) NoteDamage();
}

ffmpeg::Picture Decoder::Receive() {
  constexpr int kMostFailuresInARow = 64;
  ffmpeg::Picture picture = ffmpeg::NewPicture();
  for (int failures = 0; failures < kMostFailuresInARow;) {
    const int status = avcodec_receive_frame(codec_.get(), picture.get());
    if (status == AVERROR(EAGAIN)) return nullptr;
    if (status == AVERROR_EOF) break;
    if (status < 0 || picture->decode_error_flags || (picture->flags & AV_FRAME_FLAG_CORRUPT)) {
      NoteDamage();
      failures += status < 0;
    } else if (!awaiting_key_ || ffmpeg::IsKey(*picture)) {
      awaiting_key_ = false;
      picture = InMemory(std::move(picture));
      if (picture) return picture;
      NoteDamage();
      picture = ffmpeg::NewPicture();
    }
  }
  ended_ = true;
  return nullptr;
}

ffmpeg::Picture Decoder::DecodeAlone(const AVPacket& key) {
  Restart();
  Send(&key);
  ffmpeg::Picture picture = Receive();
  if (!picture) {
    Send(nullptr);
    picture = Receive();
  }
  return TakeDamage() ? nullptr : std::move(picture);
}

void Decoder::Restart() {
  avcodec_flush_buffers(codec_.get());
  ended_ = false;
  has_had_key_ = false;
  awaiting_key_ = false;
}

void Decoder::SkipUnreferenced(bool skip) {
  codec_->skip_frame = skip ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
}

bool Decoder::TakeDamage() { return std::exchange(damaged_, false); }

void Decoder::NoteDamage() {
  damaged_ = expects_damage_ = true;
  awaiting_key_ = true;
}

}  // namespace umpire::vision
