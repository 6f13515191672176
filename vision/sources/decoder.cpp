#include "vision/sources/decoder.h"

#include <new>
#include <utility>

#include "vision/sources/nal_units.h"

namespace umpire::vision {

Decoder::Decoder(const AVStream& stream, DecodeFor purpose)
    : parameters_(avcodec_parameters_alloc()), time_base_(stream.time_base), purpose_(purpose) {
  if (!parameters_ || avcodec_parameters_copy(parameters_.get(), stream.codecpar) < 0) {
    throw std::bad_alloc();
  }
}

std::optional<Decoder> Decoder::Open(const AVStream& stream, DecodeFor purpose) {
  Decoder decoder(stream, purpose);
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
  if (purpose_ == DecodeFor::kThroughput && !expects_damage_) {
    // More threads than cores keep frames coming while the caller looks at one. But each holds a
    // frame or two, which would cost too much memory at 4K.
    const bool is_large = std::int64_t{codec->width} * codec->height > std::int64_t{1920} * 1200;
    codec->thread_count = is_large ? 4 : 7;
  } else {
    codec->thread_count = 1;
  }
  if (ffmpeg::OpenCodec(*codec, {}) < 0) return false;
  codec_ = std::move(codec);
  return true;
}

void Decoder::Send(const AVPacket* packet) {
  if (packet && ffmpeg::IsKey(*packet)) {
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
      return picture;
    }
  }
  ended_ = true;
  return nullptr;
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
