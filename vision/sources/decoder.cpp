#include "vision/sources/decoder.h"

#include <utility>

namespace umpire::vision {

std::optional<Decoder> Decoder::Open(const AVStream& stream, DecodeFor purpose) {
  const AVCodec* kind = avcodec_find_decoder(stream.codecpar->codec_id);
  if (!kind) return std::nullopt;
  ffmpeg::Codec codec(avcodec_alloc_context3(kind));
  if (!codec || avcodec_parameters_to_context(codec.get(), stream.codecpar) < 0)
    return std::nullopt;
  codec->pkt_timebase = stream.time_base;
  codec->max_pixels = std::int64_t{8192} * 8192;
  // Without this, the HEVC decoder hides what it could not read, and says nothing.
  if (kind->id == AV_CODEC_ID_HEVC || kind->id == AV_CODEC_ID_H264) {
    codec->err_recognition = AV_EF_EXPLODE;
  }
  if (purpose == DecodeFor::kThroughput) {
    // More threads than cores keep frames coming while the caller looks at one. But each holds a
    // frame or two, which would cost too much memory at 4K.
    const bool is_large = codec->width * codec->height > 1920 * 1200;
    codec->thread_count = is_large ? 4 : 7;
  } else {
    codec->thread_count = 1;
  }
  if (ffmpeg::OpenCodec(*codec, {}) < 0) return std::nullopt;
  return Decoder(std::move(codec));
}

void Decoder::Send(const AVPacket* packet) {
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
  awaiting_key_ = false;
}

void Decoder::SkipUnreferenced(bool skip) {
  codec_->skip_frame = skip ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
}

bool Decoder::TakeDamage() { return std::exchange(damaged_, false); }

void Decoder::NoteDamage() {
  damaged_ = true;
  awaiting_key_ = true;
}

}  // namespace umpire::vision
