#include "vision/sources/clip.h"

#include <set>
#include <string_view>

#include "vision/sources/demuxer.h"

namespace umpire::vision {
namespace {

// Finds where the timestamps start again, or another video stream takes over. Damage can make one
// timestamp wild, or leave a gap, so a join is believed only when a key frame bears it out.
class JoinFinder {
 public:
  void Add(const AVPacket& packet, Seconds decoded_at) {
    if (!stream_) Begin(packet, decoded_at);
    // Streams that begin together are different programmes, or a preview.
    if (last_ < first_ + 1_s) streams_.insert(packet.stream_index);
    const bool is_ours = packet.stream_index == stream_;
    if (!is_ours && streams_.contains(packet.stream_index)) return;
    if (is_ours && decoded_at >= last_ && decoded_at <= last_ + kLongestPause) {
      last_ = decoded_at;
      break_at_.reset();
      return;
    }
    if (packet.pos <= (joins_.empty() ? 0 : joins_.back())) return;
    if (!break_at_) break_at_ = packet.pos;
    if (!ffmpeg::IsKey(packet)) return;
    if (!is_ours || decoded_at < last_ || packet.pos == break_at_) joins_.push_back(*break_at_);
    Begin(packet, decoded_at);
  }

  [[nodiscard]] const std::vector<std::int64_t>& Joins() const { return joins_; }

 private:
  static constexpr Seconds kLongestPause{10};  // As the ffmpeg program has it.

  void Begin(const AVPacket& packet, Seconds decoded_at) {
    stream_ = packet.stream_index;
    streams_ = {packet.stream_index};
    first_ = last_ = decoded_at;
    break_at_.reset();
  }

  std::optional<int> stream_;
  std::set<int> streams_;
  Seconds first_, last_;
  std::optional<std::int64_t> break_at_;
  std::vector<std::int64_t> joins_;
};

// The offsets at which the second and later clips begin.
std::vector<std::int64_t> FindJoins(const std::filesystem::path& file) {
  ffmpeg::Input input;
  if (ffmpeg::OpenFile(input, file, std::nullopt) < 0) return {};
  const std::string_view format = input->iformat->name;
  if (format != "mpegts" && format != "mpeg") return {};
  JoinFinder finder;
  const ffmpeg::Packet packet = ffmpeg::NewPacket();
  for (; av_read_frame(input.get(), packet.get()) >= 0; av_packet_unref(packet.get())) {
    const AVStream& stream = *input->streams[packet->stream_index];
    if (stream.codecpar->codec_type == AVMEDIA_TYPE_VIDEO && packet->dts != AV_NOPTS_VALUE) {
      finder.Add(*packet, {static_cast<double>(packet->dts) * av_q2d(stream.time_base)});
    }
  }
  return finder.Joins();
}

}  // namespace

std::vector<Clip> FindClips(const std::filesystem::path& file, Seconds start) {
  Clip clip{.file = file, .file_start = start, .start = start};
  Demuxer whole(clip);
  std::vector<std::int64_t> ends = FindJoins(file);
  if (ends.empty()) {
    clip.duration = whole.FindDuration();
    return {clip};
  }
  ends.push_back(static_cast<std::int64_t>(std::filesystem::file_size(file)));
  std::vector<Clip> clips;
  clips.reserve(ends.size());
  for (const std::int64_t end : ends) {
    clip.bytes = ByteRange{clip.bytes ? clip.bytes->end : 0, end};
    clip.start = clip.End();
    clip.duration = Demuxer(clip).FindDuration();
    clips.push_back(clip);
  }
  return clips;
}

}  // namespace umpire::vision
