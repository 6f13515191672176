#include "vision/sources/video_writer.h"

extern "C" {
#include <libavutil/opt.h>
}

#include <cmath>
#include <opencv2/imgproc.hpp>
#include <stdexcept>
#include <string_view>

namespace umpire::vision {
namespace {

constexpr AVRational kMillisecond{1, 1000};
constexpr Seconds kBetweenKeys = 1.9_s;
constexpr Seconds kBetweenFlushes = 0.5_s;

void CheckWritten(int status) {
  if (status < 0) throw std::runtime_error(ffmpeg::ErrorText(status));
}

ffmpeg::Picture ToYuv(const Frame& frame, cv::Size size) {
  ffmpeg::Picture picture = ffmpeg::NewPicture();
  picture->format = AV_PIX_FMT_YUV420P;
  picture->width = size.width;
  picture->height = size.height;
  CheckWritten(av_frame_get_buffer(picture.get(), 0));
  cv::Mat planes;
  cv::cvtColor(frame.Colour(size), planes, cv::COLOR_BGR2YUV_I420);
  std::uint8_t* source = planes.data;
  for (int i = 0; i < 3; ++i) {
    const cv::Size plane = i == 0 ? size : size / 2;
    cv::Mat(plane, CV_8U, source)
        .copyTo(cv::Mat(plane, CV_8U, picture->data[i], picture->linesize[i]));
    source += plane.area();
  }
  return picture;
}

}  // namespace

void VideoWriter::CloseOutput::operator()(AVFormatContext* output) const {
  avio_closep(&output->pb);
  avformat_free_context(output);
}

VideoWriter::VideoWriter(const std::filesystem::path& file, cv::Size size, const std::string& title,
                         VideoUse use) {
  ffmpeg::Initialise();
  const bool is_shared = use == VideoUse::kSharing;
  const bool is_mp4 = is_shared || av_match_ext(file.string().c_str(), "mp4,mov") != 0;
  const std::string url = "file:" + file.string();
  AVFormatContext* output = nullptr;
  CheckWritten(
      avformat_alloc_output_context2(&output, nullptr, is_mp4 ? "mp4" : "matroska", url.c_str()));
  output_.reset(output);
  if (is_mp4)
    CheckWritten(av_opt_set(output->priv_data, "movflags",
                            is_shared ? "faststart" : "empty_moov+frag_keyframe", 0));
  if (!title.empty()) av_dict_set(&output->metadata, "title", title.c_str(), 0);
  OpenEncoder({size.width / 2 * 2, size.height / 2 * 2}, use);
  AVStream* stream = avformat_new_stream(output, nullptr);
  if (!stream) throw std::bad_alloc();
  stream->time_base = kMillisecond;
  CheckWritten(avcodec_parameters_from_context(stream->codecpar, encoder_.get()));
  CheckWritten(avio_open(&output->pb, url.c_str(), AVIO_FLAG_WRITE));
  CheckWritten(avformat_write_header(output, nullptr));
}

void VideoWriter::OpenEncoder(cv::Size size, VideoUse use) {
  const AVCodec* x264 = avcodec_find_encoder_by_name("libx264");
  // The downloads have no x264, which is under the GPL. Phones and browsers play only H.264.
  const AVCodec* open_h264 =
      use == VideoUse::kSharing ? avcodec_find_encoder_by_name("libopenh264") : nullptr;
  const AVCodec* h264 = x264 ? x264 : open_h264;
  encoder_.reset(avcodec_alloc_context3(h264 ? h264 : avcodec_find_encoder(AV_CODEC_ID_MPEG4)));
  if (!encoder_) throw std::bad_alloc();
  encoder_->width = size.width;
  encoder_->height = size.height;
  encoder_->pix_fmt = AV_PIX_FMT_YUV420P;
  encoder_->color_range = AVCOL_RANGE_MPEG;
  encoder_->colorspace = AVCOL_SPC_SMPTE170M;  // As OpenCV converts.
  encoder_->time_base = kMillisecond;
  encoder_->framerate = {use == VideoUse::kSharing ? 25 : 10, 1};
  encoder_->gop_size = 100;
  encoder_->max_b_frames = 0;
  encoder_->thread_count = use == VideoUse::kSharing ? 0 : 1;  // Following a game comes first.
  encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  // With no look-ahead, a frame is in the file as soon as it is encoded.
  const ffmpeg::Options for_x264{
      {"preset", "superfast"}, {"tune", "zerolatency"}, {"crf", "22"}, {"forced-idr", "1"}};
  const ffmpeg::Options for_mpeg4{{"qmin", "3"}, {"qmax", "3"}};
  const ffmpeg::Options for_open_h264{
      {"b", std::to_string(3 * size.area())}, {"qmin", "20"}, {"qmax", "28"}};
  const ffmpeg::Options& for_h264 = x264 ? for_x264 : for_open_h264;
  CheckWritten(ffmpeg::OpenCodec(*encoder_, h264 ? for_h264 : for_mpeg4));
}

void VideoWriter::Encode(const AVFrame* picture) {
  CheckWritten(avcodec_send_frame(encoder_.get(), picture));
  const ffmpeg::Packet packet = ffmpeg::NewPacket();
  while (avcodec_receive_packet(encoder_.get(), packet.get()) == 0) {
    av_packet_rescale_ts(packet.get(), kMillisecond, output_->streams[0]->time_base);
    CheckWritten(av_write_frame(output_.get(), packet.get()));
  }
}

bool VideoWriter::Write(const Frame& frame, Seconds time) {
  const ffmpeg::Picture picture = ToYuv(frame, {encoder_->width, encoder_->height});
  picture->pts = std::llround(time.value * 1000);
  if (!last_key_ || time >= *last_key_ + kBetweenKeys) {
    picture->pict_type = AV_PICTURE_TYPE_I;
    last_key_ = time;
  }
  Encode(picture.get());
  if (last_flush_ && time < *last_flush_ + kBetweenFlushes) return false;
  last_flush_ = time;
  // Closes Matroska's cluster. MP4 closes a fragment at each key frame, by itself.
  if (std::string_view(output_->oformat->name) == "matroska")
    CheckWritten(av_write_frame(output_.get(), nullptr));
  avio_flush(output_->pb);
  CheckWritten(output_->pb->error);
  return true;
}

void VideoWriter::Finish() {
  Encode(nullptr);
  CheckWritten(av_write_trailer(output_.get()));
}

std::string TitleOfVideo(const std::filesystem::path& file) {
  ffmpeg::Initialise();
  ffmpeg::Input input;
  if (ffmpeg::OpenFile(input, file, std::nullopt) < 0) return "";
  const AVDictionaryEntry* title = av_dict_get(input->metadata, "title", nullptr, 0);
  return title != nullptr ? title->value : "";
}

}  // namespace umpire::vision
