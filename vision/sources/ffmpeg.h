// FFmpeg's headers, owners for its objects, and the calls that differ between its versions.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "vision/sources/clip.h"
#include "vision/sources/frame_pixels.h"

namespace umpire::vision::ffmpeg {

template <auto kFree>
struct FreeBy {
  template <typename Object>
  void operator()(Object* object) const {
    kFree(&object);
  }
};

using Packet = std::unique_ptr<AVPacket, FreeBy<av_packet_free>>;
using Picture = std::unique_ptr<AVFrame, FreeBy<av_frame_free>>;
using Codec = std::unique_ptr<AVCodecContext, FreeBy<avcodec_free_context>>;
using Parameters = std::unique_ptr<AVCodecParameters, FreeBy<avcodec_parameters_free>>;
using Input = std::unique_ptr<AVFormatContext, FreeBy<avformat_close_input>>;
using Options = std::map<std::string, std::string>;

// Registers the devices and silences FFmpeg's own log. Only the first call does anything.
void Initialise();

[[nodiscard]] Packet NewPacket();
[[nodiscard]] Picture NewPicture();
[[nodiscard]] std::string ErrorText(int error);

// These return FFmpeg's status, which is negative for a failure. `format` may be null.
[[nodiscard]] int OpenInput(Input& input, const std::string& url, const AVInputFormat* format,
                            const Options& options, AVIOInterruptCB interrupt = {}, int flags = 0,
                            AVCodecID video_codec = AV_CODEC_ID_NONE);
[[nodiscard]] int OpenFile(Input& input, const std::filesystem::path& file,
                           std::optional<ByteRange> bytes);
[[nodiscard]] int OpenCodec(AVCodecContext& codec, const Options& options);

// Whether FFmpeg reads it as photos, one after another, and not as a film.
[[nodiscard]] bool IsStillImage(const AVFormatContext& input);

// The main video stream, which is never a cover picture. All others are discarded from now on.
// Null if there is none.
[[nodiscard]] const AVStream* ChooseVideoStream(AVFormatContext& input);

// What a container says of how to show a stream's pictures.
struct Presentation {
  Orientation orientation;
  std::optional<double> pixel_aspect;  // Width over height. It overrides the pictures' own.
};
[[nodiscard]] Presentation PresentationOf(const AVStream& stream);

[[nodiscard]] inline bool IsKey(const AVPacket& packet) { return packet.flags & AV_PKT_FLAG_KEY; }
[[nodiscard]] bool IsKey(const AVFrame& picture);

}  // namespace umpire::vision::ffmpeg
