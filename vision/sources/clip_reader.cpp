#include "vision/sources/clip_reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>
#include <utility>

#include "vision/sources/nal_units.h"

namespace umpire::vision {
namespace {

constexpr Seconds kShortestGroup = 0.9_s;
constexpr std::size_t kMostGroupBytes = 24 << 20;
constexpr std::size_t kMostGroupPackets = 2000;

bool IsCorrupt(const AVPacket& packet) { return packet.flags & AV_PKT_FLAG_CORRUPT; }

}  // namespace

ClipReader::ClipReader(const Clip& clip, Seconds spacing, DecodeFor purpose)
    : demuxer_(clip), spacing_(spacing), decoder_(demuxer_.NewDecoder(purpose)) {}

bool ClipReader::ReadGroup() {
  ffmpeg::Packet packet = next_packet_ ? std::move(next_packet_) : demuxer_.Read();
  if (!packet) return false;
  PacketGroup& group = groups_.emplace_back();
  if (ffmpeg::IsKey(*packet) && !IsCorrupt(*packet)) group.key_time = demuxer_.TimeOf(*packet);
  const auto begins_another = [&](const AVPacket& next) {
    const std::optional<Seconds> time = demuxer_.TimeOf(next);
    return ffmpeg::IsKey(next) &&
           (!time || !group.key_time || *time >= *group.key_time + kShortestGroup);
  };
  std::size_t bytes = 0;
  do {
    bytes += packet->size;
    group.damaged = group.damaged || IsCorrupt(*packet);
    if (const auto time = demuxer_.TimeOf(*packet); time && !ffmpeg::IsKey(*packet)) {
      packet_sizes_.push_back({*time, packet->size});
    }
    group.packets.push_back(std::move(packet));
    packet = demuxer_.Read();
    if (packet && IsCorrupt(*packet) && EndsInZeros(*group.packets.back())) {
      group.packets.back()->flags |= AV_PKT_FLAG_CORRUPT;
      group.damaged = true;
      if (group.packets.size() == 1) group.key_time.reset();
    }
  } while (packet && !begins_another(*packet) && bytes < kMostGroupBytes &&
           group.packets.size() < kMostGroupPackets);
  next_packet_ = std::move(packet);
  return true;
}

// Thins the frames to `spacing_`. An intra-only packet is dropped here; for any other, the decoder
// is told that it may skip it if it is no reference frame.
bool ClipReader::IsNeeded(const PacketGroup& group, std::size_t index) {
  const AVPacket& packet = *group.packets[index];
  const std::optional<Seconds> time = demuxer_.TimeOf(packet);
  const bool spare =
      spacing_ > 0_s && time && last_wanted_ && Abs(*time - *last_wanted_) < spacing_;
  // A frame that comes out of order lies between two that were decoded.
  const bool between = spacing_ > 0_s && time && last_wanted_ && *time < *last_wanted_ &&
                       *last_wanted_ - *time < 2.1 * spacing_;
  decoder_.SkipUnreferenced(between);
  const bool nothing_builds_on_it = ffmpeg::IsKey(packet) && index + 1 < group.packets.size() &&
                                    ffmpeg::IsKey(*group.packets[index + 1]);
  if (spare && nothing_builds_on_it) return false;
  if (time && (!last_wanted_ || *time > *last_wanted_)) last_wanted_ = time;
  return true;
}

void ClipReader::SendNextPacket() {
  if (!groups_.empty() && sent_ == groups_.front().packets.size()) {
    groups_.pop_front();
    sent_ = 0;
  }
  if ((groups_.empty() && !ReadGroup()) || IsCorrupt(*groups_.front().packets[sent_])) {
    decoder_.Send(nullptr);  // The frames that it still holds are sound.
    draining_ = true;
    return;
  }
  const PacketGroup& group = groups_.front();
  leaps_in_a_row_ = 0;
  if (IsNeeded(group, sent_)) decoder_.Send(group.packets[sent_].get());
  ++sent_;
}

void ClipReader::RestartDecoder() {
  decoder_.Restart();
  draining_ = false;
  last_wanted_.reset();
}

void ClipReader::NoteDamage() {
  decoder_.ExpectDamage();
  if (!damaged_since_) damaged_since_ = last_given_.value_or(demuxer_.Start());
}

// The decoder has given all it had. Either the file has ended, or a damaged packet is next.
void ClipReader::SkipDamageOrFinish() {
  while (!groups_.empty() || ReadGroup()) {
    NoteDamage();
    const auto& packets = groups_.front().packets;
    for (; sent_ < packets.size(); ++sent_) {
      if (ffmpeg::IsKey(*packets[sent_]) && !IsCorrupt(*packets[sent_])) return RestartDecoder();
    }
    groups_.pop_front();
    sent_ = 0;
  }
  finished_ = true;
}

std::optional<std::string> ClipReader::WhyEndedEarly() const {
  if (!damaged_since_ && !demuxer_.IsCutOff()) return std::nullopt;
  return demuxer_.DescribeEarlyEnd(last_given_.value_or(demuxer_.Start()));
}

Frame ClipReader::Deliver(Frame frame) {
  lost_before_last_ = 0_s;
  if (const std::optional<Seconds> since = std::exchange(damaged_since_, std::nullopt)) {
    warnings_.push_back(demuxer_.DescribeDamage(*since, frame.Time()));
    lost_before_last_ = frame.Time() - *since;
  }
  last_given_ = frame.Time();
  while (!packet_sizes_.empty() && packet_sizes_.front().time < frame.Time() - 10_s)
    packet_sizes_.pop_front();
  return frame;
}

std::optional<Frame> ClipReader::Next() {
  while (!finished_) {
    ffmpeg::Picture picture = decoder_.Receive();
    if (decoder_.TakeDamage()) NoteDamage();
    if (picture) {
      Frame frame = demuxer_.FrameOf(std::move(picture), last_given_);
      if (!last_given_ || frame.Time() > *last_given_) return Deliver(std::move(frame));
    } else if (draining_ || decoder_.HasEnded()) {
      SkipDamageOrFinish();
    } else {
      SendNextPacket();
    }
  }
  return std::nullopt;
}

void ClipReader::SeekBefore(Seconds time) {
  // A container may land on a key frame that is shown after the time asked for.
  for (Seconds margin = 0_s;; margin = margin * 4 + 0.5_s) {
    groups_.clear();
    packet_sizes_.clear();
    next_packet_.reset();
    demuxer_.SeekBefore(time - margin);
    if (time - margin <= demuxer_.Start()) break;
    if (ReadGroup() && groups_.front().key_time.value_or(time + 1_s) <= time) break;
  }
  sent_ = 0;
  finished_ = false;
  damaged_since_.reset();
  last_given_.reset();
  // Frames that follow a key frame but are shown before it are built on what came earlier.
  if (!groups_.empty()) last_given_ = *groups_.front().key_time - 1e-6_s;
  RestartDecoder();
}

std::optional<std::size_t> ClipReader::FindNextKeyGroup() {
  if (!last_given_ || damaged_since_ || draining_) return std::nullopt;
  for (std::size_t i = 0; i < 2 && (i < groups_.size() || ReadGroup()); ++i) {
    const PacketGroup& group = groups_[i];
    if (group.key_time && *group.key_time > *last_given_) return i;
    if (group.damaged) break;
  }
  return std::nullopt;
}

std::optional<ClipReader::Leap> ClipReader::NextKeyFrameLeap() {
  const std::optional<std::size_t> index = FindNextKeyGroup();
  if (!index) return std::nullopt;
  const Seconds to = *groups_[*index].key_time;
  return Leap{to, PeakBytesPerHalfSecond(*last_given_, to)};
}

void ClipReader::DecodeKeyAhead(PacketGroup& group) {
  if (group.key_picture.valid() || !group.key_time) return;
  const std::scoped_lock lock(key_decoders_.mutex);
  if (key_decoders_.idle.empty())
    key_decoders_.idle.push_back(demuxer_.NewDecoder(DecodeFor::kLatency));
  auto task = [&pool = key_decoders_, decoder = std::move(key_decoders_.idle.back()),
               key = ffmpeg::Packet(av_packet_clone(group.packets.front().get()))]() mutable {
    ffmpeg::Picture picture = decoder.DecodeAlone(*key);
    const std::scoped_lock returning(pool.mutex);
    pool.idle.push_back(std::move(decoder));
    return picture;
  };
  key_decoders_.idle.pop_back();
  group.key_picture = std::async(std::launch::async, std::move(task));
}

std::optional<Frame> ClipReader::PeekAtKeyFrame() {
  const std::optional<std::size_t> index = FindNextKeyGroup();
  if (!index) return std::nullopt;
  // After some leaps the table is likely to stay still, so other cores start on later keys.
  const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 2U, 6U);
  const std::size_t end = *index + std::clamp<std::size_t>(leaps_in_a_row_, 1, cores);
  for (std::size_t i = *index; i < end && (i < groups_.size() || ReadGroup()); ++i) {
    DecodeKeyAhead(groups_[i]);
  }
  const ffmpeg::Picture& picture = groups_[*index].key_picture.get();
  if (!picture) return std::nullopt;
  return demuxer_.FrameOf(ffmpeg::Picture(av_frame_clone(picture.get())), last_given_);
}

void ClipReader::LeapToKeyFrame() {
  const std::size_t index = FindNextKeyGroup().value();
  if (leaps_in_a_row_++ == 0) RestartDecoder();
  groups_.erase(groups_.begin(), groups_.begin() + static_cast<std::ptrdiff_t>(index));
  sent_ = 0;
  last_given_ = groups_.front().key_time;
  lost_before_last_ = 0_s;
  while (!packet_sizes_.empty() && packet_sizes_.front().time < *last_given_ - 10_s)
    packet_sizes_.pop_front();
}

double ClipReader::PeakBytesPerHalfSecond(Seconds from, Seconds to) const {
  // Windows of half a second, a quarter of a second apart.
  std::map<long, double> quarters;
  for (const auto& [time, bytes] : packet_sizes_) {
    if (time >= from && time <= to) quarters[std::lround(time.value * 4)] += bytes;
  }
  double busiest = 0;
  for (const auto& [quarter, bytes] : quarters) {
    const auto next = quarters.find(quarter + 1);
    busiest = std::max(busiest, bytes + (next == quarters.end() ? 0 : next->second));
  }
  return busiest;
}

std::vector<std::string> ClipReader::TakeWarnings() { return std::exchange(warnings_, {}); }

}  // namespace umpire::vision
