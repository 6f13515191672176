#include "vision/sources/ffmpeg.h"

extern "C" {
#include <libavdevice/avdevice.h>
}

#include <array>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>
#include <span>
#include <string_view>

namespace umpire::vision::ffmpeg {
namespace {

using Dictionary = std::unique_ptr<AVDictionary, FreeBy<av_dict_free>>;

template <typename Call>
int CallWithOptions(const Options& options, const Call& call) {
  AVDictionary* entries = nullptr;
  for (const auto& [key, value] : options) av_dict_set(&entries, key.c_str(), value.c_str(), 0);
  const int status = call(&entries);
  const Dictionary left_over(entries);
  return status;
}

template <typename Object>
Object* Allocated(Object* object) {
  if (!object) throw std::bad_alloc();
  return object;
}

std::span<const std::uint8_t> DisplayMatrixBytes(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  const AVPacketSideData* data =
      av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data,
                              AV_PKT_DATA_DISPLAYMATRIX);
  if (!data) return {};
  return {data->data, data->size};
#else
  std::size_t size = 0;
  const std::uint8_t* data = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, &size);
  return {data, size};
#endif
}

Orientation OrientationOf(const AVStream& stream) {
  // The matrix takes a stored (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y).
  std::array<std::int32_t, 9> m{};
  const std::span bytes = DisplayMatrixBytes(stream);
  if (bytes.size() < sizeof m) return {};
  std::memcpy(m.data(), bytes.data(), sizeof m);
  if (std::llabs(m[0]) >= std::llabs(m[1])) return {false, m[0] < 0, m[4] < 0};
  return {true, m[3] < 0, m[1] < 0};
}

}  // namespace

void Initialise() {
  static std::once_flag once;
  std::call_once(once, [] {
    av_log_set_level(AV_LOG_QUIET);
    avdevice_register_all();
    avformat_network_init();
  });
}

Packet NewPacket() { return Packet(Allocated(av_packet_alloc())); }
Picture NewPicture() { return Picture(Allocated(av_frame_alloc())); }

std::string ErrorText(int error) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(error, text.data(), text.size());
  return text.data();
}

int OpenInput(Input& input, const std::string& url, const AVInputFormat* format,
              const Options& options, AVIOInterruptCB interrupt, int flags, AVCodecID video_codec) {
  Initialise();
  AVFormatContext* context = Allocated(avformat_alloc_context());
  context->interrupt_callback = interrupt;
  context->flags |= flags;
  context->video_codec_id = video_codec;
  const int status = CallWithOptions(options, [&](AVDictionary** entries) {
    return avformat_open_input(&context, url.c_str(), format, entries);
  });
  input.reset(context);  // Null after a failure.
  return status;
}

int OpenFile(Input& input, const std::filesystem::path& file, std::optional<ByteRange> bytes) {
  // A file may be a playlist, so it is allowed to name only other files.
  const std::string url = "file:" + file.string();
  if (!bytes) return OpenInput(input, url, nullptr, {{"protocol_whitelist", "file"}});
  return OpenInput(input, "subfile:" + url, nullptr,
                   {{"protocol_whitelist", "subfile,file"},
                    {"start", std::to_string(bytes->begin)},
                    {"end", std::to_string(bytes->end)}});
}

int OpenCodec(AVCodecContext& codec, const Options& options) {
  return CallWithOptions(
      options, [&](AVDictionary** entries) { return avcodec_open2(&codec, nullptr, entries); });
}

bool IsStillImage(const AVFormatContext& input) {
  const std::string_view format = input.iformat->name;
  return format == "image2" || format.ends_with("_pipe");
}

const AVStream* ChooseVideoStream(AVFormatContext& input) {
  const auto pixels = [](const AVStream* stream) {
    return std::int64_t{stream->codecpar->width} * stream->codecpar->height;
  };
  const std::span streams(input.streams, input.nb_streams);
  const AVStream* chosen = nullptr;
  for (const AVStream* stream : streams) {
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_VIDEO) continue;
    if (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) continue;
    if (!chosen || pixels(stream) > pixels(chosen)) chosen = stream;
  }
  for (AVStream* stream : streams) {
    if (chosen && stream != chosen) stream->discard = AVDISCARD_ALL;
  }
  return chosen;
}

Presentation PresentationOf(const AVStream& stream) {
  const AVRational aspect = stream.sample_aspect_ratio;
  const bool is_stated = aspect.num > 0 && aspect.den > 0;
  return {OrientationOf(stream), is_stated ? std::optional(av_q2d(aspect)) : std::nullopt};
}

bool IsKey(const AVFrame& picture) {
#ifdef AV_FRAME_FLAG_KEY
  return picture.flags & AV_FRAME_FLAG_KEY;
#else
  return picture.key_frame;
#endif
}

}  // namespace umpire::vision::ffmpeg
