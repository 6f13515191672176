#include "vision/sources/clip_reader.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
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
    : demuxer_(clip), spacing_(spacing), decoder_(demuxer_.NewDecoder(purpose, pictures_)) {}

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
  do {
    group.bytes += packet->size;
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
  } while (packet && !begins_another(*packet) && group.bytes < kMostGroupBytes &&
           group.packets.size() < kMostGroupPackets);
  next_packet_ = std::move(packet);
  if (group.key_time)
    group.busiest_bytes = PeakBytesPerHalfSecond(*group.key_time - 0.25_s, *group.key_time + 60_s);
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
  has_just_leapt_ = false;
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

std::vector<ClipReader::Leap> ClipReader::LeapsAhead() {
  constexpr std::size_t kLeastLeaps = 2, kMostLeaps = 32, kMostBytesAhead = 4 << 20;
  const std::optional<std::size_t> first = FindNextKeyGroup();
  if (!first) return {};
  const Seconds to = *groups_[*first].key_time;
  std::vector<Leap> leaps{{to, PeakBytesPerHalfSecond(*last_given_, to)}};
  std::size_t bytes = 0;
  for (std::size_t i = *first; leaps.size() < kMostLeaps && !groups_[i].damaged; ++i) {
    bytes += groups_[i].bytes;
    if (bytes > kMostBytesAhead && leaps.size() >= kLeastLeaps) break;
    if ((i + 1 == groups_.size() && !ReadGroup()) || groups_[i + 1].key_time <= leaps.back().to)
      break;
    leaps.push_back({*groups_[i + 1].key_time, groups_[i].busiest_bytes});
  }
  return leaps;
}

std::deque<ClipReader::PacketGroup>::iterator ClipReader::GroupAt(Seconds key_time) {
  const auto group = std::ranges::find(groups_, key_time, &PacketGroup::key_time);
  assert(group != groups_.end());
  return group;
}

void ClipReader::PrepareKeyFrames(std::span<const Leap> leaps) {
  for (PacketGroup& group : groups_) {
    if (!group.key_time || std::ranges::count(leaps, *group.key_time, &Leap::to) == 0)
      group.key_picture = {};
  }
  for (const Leap& leap : leaps) DecodeKeyAhead(*GroupAt(leap.to));
}

void ClipReader::DecodeKeyAhead(PacketGroup& group) {
  if (group.key_picture.valid()) return;
  const std::scoped_lock lock(key_decoders_.mutex);
  if (key_decoders_.idle.empty())
    key_decoders_.idle.push_back(demuxer_.NewDecoder(DecodeFor::kLatency, pictures_));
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

std::optional<Frame> ClipReader::PeekAtKeyFrame(Seconds time) {
  PacketGroup& group = *GroupAt(time);
  DecodeKeyAhead(group);
  const ffmpeg::Picture& picture = group.key_picture.get();
  if (!picture) return std::nullopt;
  return demuxer_.FrameOf(ffmpeg::Picture(av_frame_clone(picture.get())), last_given_);
}

void ClipReader::LeapToKeyFrame(Seconds time) {
  if (!std::exchange(has_just_leapt_, true)) RestartDecoder();
  groups_.erase(groups_.begin(), GroupAt(time));
  groups_.front().key_picture = {};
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
