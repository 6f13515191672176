#include "vision/sources/demuxer.h"

extern "C" {
#include <libavutil/parseutils.h>
}

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"
#include "vision/sources/decoded_pixels.h"
#include "vision/sources/live_address.h"
#include "vision/sources/nal_units.h"

namespace umpire::vision {
namespace {

[[noreturn]] void RefuseVideo(const std::filesystem::path& path, std::string_view why) {
  throw InputError(fmt::format("{}: {}", path.string(), why));
}

void CheckIsAFile(const std::filesystem::path& path) {
  if (const std::optional<LiveAddress> live = AsCameraAddress(path.string())) {
    RefuseVideo(live->shown,
                "this is an address, and a video file is needed. Download the video first or, to "
                "follow a camera as it films, use `umpire play GAME --camera ADDRESS`.");
  }
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) {
    RefuseVideo(path, "there is no such file. Check the video's name and folder.");
  }
  if (error) RefuseVideo(path, fmt::format("cannot be read: {}.", error.message()));
  if (!std::filesystem::is_regular_file(status)) {
    RefuseVideo(path, "this is not a file. Name the video file itself.");
  }
  if (std::filesystem::file_size(path, error) == 0) {
    RefuseVideo(path, "the file is empty. Copy the video from the camera again.");
  }
}

std::string WhyItWillNotOpen(const std::filesystem::path& path, int status) {
  if (status == AVERROR(EACCES)) return "you may not read this file. Change its permissions.";
  if (av_match_ext(path.string().c_str(), "mp4,mov,m4v")) {
    return "this is not a video, or it was cut off before its index was written. An MP4 or MOV "
           "file keeps its index at the end, and cannot be read without it. Copy it from the "
           "camera again, or mend it with a tool such as untrunc.";
  }
  return "this is not a video that can be read. Give an MP4, MOV, MKV or WebM file.";
}

void CheckFrameSizes(const std::filesystem::path& path, const AVFormatContext& input) {
  for (const AVStream* stream : std::span(input.streams, input.nb_streams)) {
    const int width = stream->codecpar->width, height = stream->codecpar->height;
    if (std::int64_t{width} * height <= std::int64_t{kLargestFrameSide} * kLargestFrameSide)
      continue;
    RefuseVideo(path,
                fmt::format("its frames are {} x {}, and the most that can be read is as many "
                            "pixels as {} x {}. Scale it down: 4K is plenty.",
                            width, height, kLargestFrameSide, kLargestFrameSide));
  }
}

}  // namespace

Demuxer::Demuxer(Clip clip) : clip_(std::move(clip)), read_until_(clip_.start) { Open(); }

void Demuxer::Open() {
  CheckIsAFile(clip_.file);
  const int status = ffmpeg::OpenFile(input_, clip_.file, clip_.bytes);
  if (status < 0) RefuseVideo(clip_.file, WhyItWillNotOpen(clip_.file, status));
  const std::string_view format = input_->iformat->name;
  if (ffmpeg::IsStillImage(*input_)) {
    RefuseVideo(clip_.file, "this is a photo, not a video. `umpire locate` reads photos.");
  }
  CheckFrameSizes(clip_.file, *input_);  // Before the probe decodes one, if the container tells.
  avformat_find_stream_info(input_.get(), nullptr);  // What it cannot find is checked below.
  CheckFrameSizes(clip_.file, *input_);
  stream_ = ffmpeg::ChooseVideoStream(*input_);
  if (!stream_ || format == "tty" || stream_->codecpar->width <= 0) {
    RefuseVideo(clip_.file, "there is no video in this file. Give an MP4, MOV, MKV or WebM video.");
  }
  if (!avcodec_find_decoder(stream_->codecpar->codec_id)) {
    RefuseVideo(clip_.file, fmt::format("its coding ({}) cannot be read. Convert it to H.264.",
                                        avcodec_get_name(stream_->codecpar->codec_id)));
  }
  first_stamp_ = stream_->start_time == AV_NOPTS_VALUE ? 0 : stream_->start_time;
}

std::optional<Seconds> Demuxer::StatedDuration() const {
  if (input_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) return std::nullopt;
  const double tick = av_q2d(stream_->time_base);
  if (stream_->duration > 0) return Seconds{static_cast<double>(stream_->duration) * tick};
  // Matroska states when it ends: for the whole file, whose sound may run on, and often by stream.
  std::int64_t end = 0;
  const AVDictionaryEntry* tag = av_dict_get(stream_->metadata, "DURATION", nullptr, 0);
  if (!tag || av_parse_time(&end, tag->value, 1) < 0 || end > input_->duration) {
    end = input_->duration;
  }
  if (end <= 0) return std::nullopt;
  const double duration =
      static_cast<double>(end) / AV_TIME_BASE - static_cast<double>(first_stamp_) * tick;
  return duration > 0 ? std::optional(Seconds{duration}) : std::nullopt;
}

Seconds Demuxer::FindDuration() {
  if (const auto stated = StatedDuration()) return *stated;
  while (Read()) {
  }
  const Seconds measured = read_until_ - clip_.start;
  SeekBefore(clip_.start);
  return measured;
}

Seconds Demuxer::FramePeriod() const {
  const AVRational rate = stream_->avg_frame_rate;
  return {rate.num > 0 && rate.den > 0 ? 1 / av_q2d(rate) : 1.0 / 30};
}

Decoder Demuxer::NewDecoder(DecodeFor purpose, PicturePool& pool) const {
  std::optional<Decoder> decoder = Decoder::Open(*stream_, purpose, &pool);
  if (!decoder)
    RefuseVideo(clip_.file, "the start of the file is damaged. Copy it from the camera again.");
  return std::move(*decoder);
}

ffmpeg::Packet Demuxer::Read() {
  if (clock_restarted_) return nullptr;
  ffmpeg::Packet packet = ffmpeg::NewPacket();
  int status = 0;
  while ((status = av_read_frame(input_.get(), packet.get())) >= 0) {
    if (packet->stream_index == stream_->index && packet->size > 0) break;
    av_packet_unref(packet.get());
  }
  if (status < 0) {
    failed_ = failed_ || status != AVERROR_EOF;
    return nullptr;
  }
  if (HasBrokenNalUnits(*packet, *stream_->codecpar)) packet->flags |= AV_PKT_FLAG_CORRUPT;
  if (const std::optional<Seconds> time = TimeOf(*packet); time && ffmpeg::IsKey(*packet)) {
    clock_restarted_ = last_key_ && *time < *last_key_;
    if (clock_restarted_) return nullptr;
    last_key_ = time;
  }
  const Seconds length =
      packet->duration > 0
          ? Seconds{static_cast<double>(packet->duration) * av_q2d(stream_->time_base)}
          : FramePeriod();
  read_until_ = std::max(read_until_, TimeOf(*packet).value_or(read_until_) + length);
  return packet;
}

void Demuxer::SeekBefore(Seconds time) {
  const auto ticks =
      static_cast<std::int64_t>((time - clip_.start).value / av_q2d(stream_->time_base));
  failed_ = clock_restarted_ = false;
  last_key_.reset();
  read_until_ = clip_.start;
  if (ticks > 0 && av_seek_frame(input_.get(), stream_->index, first_stamp_ + ticks,
                                 AVSEEK_FLAG_BACKWARD) >= 0) {
    return;
  }
  Open();  // The one sure way to the first packet, whatever the container.
}

Seconds Demuxer::TimeOfStamp(std::int64_t stamp) const {
  const double ticks = static_cast<double>(stamp) - static_cast<double>(first_stamp_);
  return clip_.start + Seconds{ticks * av_q2d(stream_->time_base)};
}

std::optional<Seconds> Demuxer::TimeOf(const AVPacket& packet) const {
  if (packet.pts == AV_NOPTS_VALUE) return std::nullopt;
  return TimeOfStamp(packet.pts);
}

Frame Demuxer::FrameOf(ffmpeg::Picture picture, std::optional<Seconds> previous) const {
  const std::int64_t stamp =
      picture->pts != AV_NOPTS_VALUE ? picture->pts : picture->best_effort_timestamp;
  Seconds time = previous ? *previous + FramePeriod() : clip_.start;
  if (stamp != AV_NOPTS_VALUE) time = TimeOfStamp(stamp);
  return FrameOfPicture(time, std::move(picture), ffmpeg::PresentationOf(*stream_));
}

bool Demuxer::IsCutOff() const {
  const std::optional<Seconds> stated = StatedDuration();
  return failed_ || clock_restarted_ ||
         (stated && read_until_ < clip_.start + *stated - 0.5_s - 2 * FramePeriod());
}

std::string Demuxer::DescribeDamage(Seconds from, Seconds to) const {
  return fmt::format("{} is damaged from {} to {}. That part was left out.", clip_.file.string(),
                     FormatClock(from - clip_.file_start),
                     FormatClock(to - clip_.file_start + 0.99_s));
}

std::string Demuxer::DescribeEarlyEnd(Seconds at) const {
  const std::string clock = FormatClock(at - clip_.file_start);
  if (clock_restarted_) {
    return fmt::format(
        "{} starts its clock again at {}, as if files had been joined end to end, and "
        "nothing after that could be read. Give those files one by one.",
        clip_.file.string(), clock);
  }
  return fmt::format(
      "{} is cut off or damaged at {}, and nothing after that could be read. If the camera still "
      "has the video, copy it again.",
      clip_.file.string(), clock);
}

}  // namespace umpire::vision
