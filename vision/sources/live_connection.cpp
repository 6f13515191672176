#include "vision/sources/live_connection.h"

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "platform/desktop.h"
#include "vision/sources/decoded_pixels.h"
#include "vision/sources/decoder.h"
#include "vision/sources/focus_exposure_lock.h"
#include "vision/sources/webcam_start.h"

namespace umpire::vision {
namespace {

using Steady = std::chrono::steady_clock;

// Ends FFmpeg's waits when the source is closed, or has been silent for too long.
class Watchdog {
 public:
  Watchdog(std::stop_token stop, Seconds timeout) : stop_(std::move(stop)), timeout_(timeout) {}

  void Reset() { last_reset_ = Steady::now(); }
  [[nodiscard]] bool HasExpired() const {
    return stop_.stop_requested() ||
           Steady::now() - last_reset_ > std::chrono::duration<double>(timeout_.value);
  }
  AVIOInterruptCB Callback() {
    return {[](void* self) { return static_cast<int>(static_cast<Watchdog*>(self)->HasExpired()); },
            this};
  }

 private:
  std::stop_token stop_;
  Seconds timeout_;
  Steady::time_point last_reset_ = Steady::now();
};

// Packets on their way to the decoder. A key frame replaces all that still wait, so delay cannot
// build up.
class PacketQueue {
 public:
  void Push(ffmpeg::Packet packet, bool is_key) {
    constexpr std::size_t kLongest = 600;
    const std::scoped_lock lock(mutex_);
    if (is_key) {
      packets_.clear();
      awaiting_key_ = false;
    }
    awaiting_key_ = awaiting_key_ || packets_.size() >= kLongest;
    if (!awaiting_key_) packets_.push_back(std::move(packet));
    filled_.notify_one();
  }

  // Null once `stop` is asked for.
  ffmpeg::Packet Pop(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    filled_.wait(lock, stop, [this] { return !packets_.empty(); });
    if (stop.stop_requested()) return nullptr;
    ffmpeg::Packet packet = std::move(packets_.front());
    packets_.pop_front();
    return packet;
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any filled_;
  std::deque<ffmpeg::Packet> packets_;
  bool awaiting_key_ = false;
};

std::string WhyNoPicture(int error) {
  switch (error) {
    case AVERROR(ENOENT):
    case AVERROR(ENODEV):
    case AVERROR(ENXIO):
      return "It is not plugged in.";
    case AVERROR(EACCES):
      return "You may not use it. " + std::string(platform::kHabits.to_be_allowed_a_camera);
    case AVERROR(EBUSY):
      return "Another program is using it.";
    case AVERROR(ENOSPC):
      return "Its USB port has too little bandwidth. Plug it straight into the computer, away from "
             "other cameras, or choose a smaller size with --camera-size.";
    case AVERROR(ECONNREFUSED):
      return "Nothing answers there. Start the phone's camera app, and check the address.";
    case AVERROR_HTTP_UNAUTHORIZED:
    case AVERROR_HTTP_FORBIDDEN:
      return "It wants a name and password. Put NAME:PASSWORD@ before the host in its address.";
    case AVERROR_HTTP_NOT_FOUND:
    case AVERROR_INVALIDDATA:
    case AVERROR_STREAM_NOT_FOUND:
      return "It answers, but not with video. Check the end of its address, which is often /video.";
    case AVERROR_DECODER_NOT_FOUND:
      return "Its kind of video cannot be read. Set it to MJPEG or H.264.";
    case AVERROR_EXIT:
    case AVERROR(ETIMEDOUT):
      return "It is sending nothing.";
    case AVERROR_EOF:
      return "It closed the connection.";
    default:
      return ffmpeg::ErrorText(error) + ".";
  }
}

int OpenInMode(ffmpeg::Input& input, const platform::Webcam& webcam,
               const std::optional<CameraMode>& mode, Watchdog& watchdog) {
  ffmpeg::Options options = webcam.options;
  if (mode) {
    options["video_size"] = fmt::format("{}x{}", mode->width, mode->height);
    if (mode->frames_per_second) {
      options["framerate"] = fmt::format("{}", std::min(*mode->frames_per_second, 30.0));
    }
  }
  ffmpeg::Initialise();
  const AVInputFormat* format = av_find_input_format(webcam.input_format.c_str());
  if (!format) return AVERROR_DEMUXER_NOT_FOUND;
  // Without blocking, so that a camera which hangs can still be closed.
  return ffmpeg::OpenInput(input, webcam.url, format, options, watchdog.Callback(),
                           AVFMT_FLAG_NONBLOCK,
                           mode && mode->mjpeg ? AV_CODEC_ID_MJPEG : AV_CODEC_ID_NONE);
}

int OpenStream(ffmpeg::Input& input, const std::string& url, Watchdog& watchdog) {
  const ffmpeg::Options options{
      {"protocol_whitelist", "http,https,tcp,tls,rtp,udp"},
      {"http_proxy", ""},            // The phone is in the room.
      {"rtsp_flags", "prefer_tcp"},  // Wi-Fi drops UDP packets, and each costs a second of video.
      {"analyzeduration", "500000"}};
  const int status = ffmpeg::OpenInput(input, url, nullptr, options, watchdog.Callback());
  if (status < 0) return status;
  // Probing holds frames back, so it is only for containers that do not declare their streams.
  const AVStream* stream = ffmpeg::ChooseVideoStream(*input);
  if (stream && stream->codecpar->codec_id != AV_CODEC_ID_NONE) return 0;
  return avformat_find_stream_info(input.get(), nullptr);
}

struct LiveStreamInfo {
  ffmpeg::Presentation presentation;
  double tick = 0;
  bool is_timed = false;
  bool is_raw = false;
};

void DecodeQueue(const std::stop_token& stop, PacketQueue& queue, Decoder& decoder,
                 const LiveStreamInfo& info,
                 const std::function<void(const Frame&, bool has_time)>& handle) {
  while (const ffmpeg::Packet packet = queue.Pop(stop)) {
    decoder.Send(packet.get());
    while (ffmpeg::Picture picture = decoder.Receive()) {
      // An uncompressed frame is one of the camera's few buffers, and may be kept for long.
      if (info.is_raw && av_frame_make_writable(picture.get()) < 0) continue;
      const bool has_time = info.is_timed && picture->pts != AV_NOPTS_VALUE;
      const Seconds time{has_time ? static_cast<double>(picture->pts) * info.tick : 0};
      handle(FrameOfPicture(time, std::move(picture), info.presentation), has_time);
    }
    if (decoder.HasEnded()) decoder.Restart();
  }
}

// Returns what ended it, as a sentence.
std::string ReadPackets(AVFormatContext& input, const AVStream& stream, Watchdog& watchdog,
                        PacketQueue& queue) {
  const AVCodecDescriptor* codec = avcodec_descriptor_get(stream.codecpar->codec_id);
  const bool is_intra_only = codec && (codec->props & AV_CODEC_PROP_INTRA_ONLY);
  std::size_t packets = 0;
  while (!watchdog.HasExpired()) {
    ffmpeg::Packet packet = ffmpeg::NewPacket();
    const int status = av_read_frame(&input, packet.get());
    if (status == AVERROR(EAGAIN)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(4));
      continue;
    }
    if (status < 0 && packets <= 1 && ffmpeg::IsStillImage(input)) {
      return "It sends one photo, not video. Give the address of its video, which often ends in "
             "/video.";
    }
    if (status < 0) return WhyNoPicture(watchdog.HasExpired() ? AVERROR_EXIT : status);
    if (packet->stream_index != stream.index || packet->size == 0) continue;
    ++packets;
    watchdog.Reset();
    const bool is_key = is_intra_only || ffmpeg::IsKey(*packet);
    if (!(packet->flags & AV_PKT_FLAG_CORRUPT)) queue.Push(std::move(packet), is_key);
  }
  return WhyNoPicture(AVERROR_EXIT);
}

}  // namespace

std::string RunLiveConnection(const LiveAddress& address, const LiveOptions& options,
                              const std::stop_token& stop, const LiveHandlers& handlers) {
  Watchdog watchdog(stop, options.timeout);
  ffmpeg::Input input;
  std::optional<FocusExposureLock> lock;
  int status = 0;
  if (address.kind == LiveAddress::Kind::kDevice) {
    const platform::Webcam webcam = platform::OpenWebcam(address.target);
    if (webcam.error) return WhyNoPicture(AVERROR(webcam.error.value()));
    const WebcamStart start =
        StartWebcam(webcam.info, options.camera.size, [&](const std::optional<CameraMode>& mode) {
          status = OpenInMode(input, webcam, mode, watchdog);
          return status != AVERROR(ENOSPC);
        });
    if (start.refusal) return *start.refusal;
    if (start.warning) handlers.on_warning(*start.warning);
    if (options.camera.lock) lock.emplace(webcam.take_control, handlers.on_warning);
  } else {
    status = OpenStream(input, address.target, watchdog);
    // A phone that is asleep does not refuse the connection, and on Windows FFmpeg misses a
    // refusal.
    if (status == AVERROR(ETIMEDOUT) || (status < 0 && watchdog.HasExpired()))
      return WhyNoPicture(AVERROR(ECONNREFUSED));
  }
  if (status < 0) return WhyNoPicture(watchdog.HasExpired() ? AVERROR_EXIT : status);
  const AVStream* stream = ffmpeg::ChooseVideoStream(*input);
  if (!stream) return WhyNoPicture(AVERROR_STREAM_NOT_FOUND);
  // H.264 and HEVC at 4K are too much for one core, so they bear the delay of several threads.
  const bool is_mjpeg = stream->codecpar->codec_id == AV_CODEC_ID_MJPEG;
  std::optional<Decoder> decoder =
      Decoder::Open(*stream, is_mjpeg ? DecodeFor::kLatency : DecodeFor::kLive);
  if (!decoder) return WhyNoPicture(AVERROR_DECODER_NOT_FOUND);

  const LiveStreamInfo info{.presentation = ffmpeg::PresentationOf(*stream),
                            .tick = av_q2d(stream->time_base),
                            .is_timed = !(is_mjpeg && address.target.starts_with("http")),
                            .is_raw = stream->codecpar->codec_id == AV_CODEC_ID_RAWVIDEO};
  PacketQueue queue;
  const std::jthread decoding([&](const std::stop_token& own_stop) {
    DecodeQueue(own_stop, queue, *decoder, info, [&](const Frame& frame, bool has_time) {
      handlers.on_frame(frame, has_time);
      if (lock) lock->See(frame);
    });
  });
  watchdog.Reset();
  return ReadPackets(*input, *stream, watchdog, queue);
}

}  // namespace umpire::vision
