#include "vision/sources/file_reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace umpire::vision {
namespace {

constexpr Seconds kShortestStretch = 0.9_s;
constexpr std::size_t kMostStretchBytes = 24 << 20;
constexpr std::size_t kMostStretchPackets = 2000;
constexpr std::size_t kKeysDecodedAhead = 3;

bool IsCorrupt(const AVPacket& packet) { return packet.flags & AV_PKT_FLAG_CORRUPT; }

ffmpeg::Picture DecodeAlone(Decoder& decoder, const AVPacket& key) {
  decoder.Restart();
  decoder.Send(&key);
  ffmpeg::Picture picture = decoder.Receive();
  if (!picture) {
    decoder.Send(nullptr);
    picture = decoder.Receive();
  }
  return decoder.TakeDamage() ? nullptr : std::move(picture);
}

}  // namespace

FileReader::FileReader(const Clip& clip, Seconds spacing)
    : file_(clip), spacing_(spacing), decoder_(file_.NewDecoder(DecodeFor::kThroughput)) {}

bool FileReader::ReadStretch() {
  ffmpeg::Packet packet = held_ ? std::move(held_) : file_.Read();
  if (!packet) return false;
  Stretch& stretch = stretches_.emplace_back();
  if (ffmpeg::IsKey(*packet) && !IsCorrupt(*packet)) stretch.key_time = file_.TimeOf(*packet);
  const auto begins_another = [&](const AVPacket& next) {
    const std::optional<Seconds> time = file_.TimeOf(next);
    return ffmpeg::IsKey(next) &&
           (!time || !stretch.key_time || *time >= *stretch.key_time + kShortestStretch);
  };
  std::size_t bytes = 0;
  do {
    bytes += packet->size;
    stretch.damaged = stretch.damaged || IsCorrupt(*packet);
    if (const auto time = file_.TimeOf(*packet); time && !ffmpeg::IsKey(*packet)) {
      sizes_.push_back({*time, packet->size});
    }
    stretch.packets.push_back(std::move(packet));
    packet = file_.Read();
  } while (packet && !begins_another(*packet) && bytes < kMostStretchBytes &&
           stretch.packets.size() < kMostStretchPackets);
  held_ = std::move(packet);
  return true;
}

// Asks the decoder to leave the packet out if it can, when a frame near it in time is decoded
// anyway.
bool FileReader::IsNeeded(const Stretch& stretch, std::size_t index) {
  const AVPacket& packet = *stretch.packets[index];
  const std::optional<Seconds> time = file_.TimeOf(packet);
  const bool spare =
      spacing_ > 0_s && time && last_wanted_ && Abs(*time - *last_wanted_) < spacing_;
  // A frame that comes out of order lies between two that were decoded.
  const bool between = spacing_ > 0_s && time && last_wanted_ && *time < *last_wanted_ &&
                       *last_wanted_ - *time < 2 * spacing_;
  decoder_.SkipUnreferenced(between);
  const bool nothing_builds_on_it = ffmpeg::IsKey(packet) && index + 1 < stretch.packets.size() &&
                                    ffmpeg::IsKey(*stretch.packets[index + 1]);
  if (spare && nothing_builds_on_it) return false;
  if (time && (!last_wanted_ || *time > *last_wanted_)) last_wanted_ = time;
  return true;
}

void FileReader::SendNextPacket() {
  if (!stretches_.empty() && sent_ == stretches_.front().packets.size()) {
    stretches_.pop_front();
    sent_ = 0;
  }
  if ((stretches_.empty() && !ReadStretch()) || IsCorrupt(*stretches_.front().packets[sent_])) {
    decoder_.Send(nullptr);  // The frames that it still holds are sound.
    draining_ = true;
    return;
  }
  const Stretch& stretch = stretches_.front();
  leaps_in_a_row_ = 0;
  if (IsNeeded(stretch, sent_)) decoder_.Send(stretch.packets[sent_].get());
  ++sent_;
}

void FileReader::RestartDecoder() {
  decoder_.Restart();
  draining_ = false;
  last_wanted_.reset();
}

void FileReader::NoteDamage() {
  if (!damaged_since_) damaged_since_ = last_given_.value_or(file_.Start());
}

// The decoder has given all it had. Either the file has ended, or a damaged packet is next.
void FileReader::Finish() {
  while (!stretches_.empty() || ReadStretch()) {
    NoteDamage();
    const auto& packets = stretches_.front().packets;
    for (; sent_ < packets.size(); ++sent_) {
      if (ffmpeg::IsKey(*packets[sent_]) && !IsCorrupt(*packets[sent_])) return RestartDecoder();
    }
    stretches_.pop_front();
    sent_ = 0;
  }
  finished_ = true;
}

std::optional<std::string> FileReader::WhyEndedEarly() const {
  if (!damaged_since_ && !file_.IsCutOff()) return std::nullopt;
  return file_.DescribeEarlyEnd(last_given_.value_or(file_.Start()));
}

Frame FileReader::Give(Frame frame) {
  lost_before_last_ = 0_s;
  if (const std::optional<Seconds> since = std::exchange(damaged_since_, std::nullopt)) {
    warnings_.push_back(file_.DescribeDamage(*since, frame.Time()));
    lost_before_last_ = frame.Time() - *since;
  }
  last_given_ = frame.Time();
  while (!sizes_.empty() && sizes_.front().time < frame.Time() - 10_s) sizes_.pop_front();
  return frame;
}

std::optional<Frame> FileReader::Next() {
  while (!finished_) {
    ffmpeg::Picture picture = decoder_.Receive();
    if (decoder_.TakeDamage()) NoteDamage();
    if (picture) {
      Frame frame = file_.FrameOf(std::move(picture), last_given_);
      if (!last_given_ || frame.Time() > *last_given_) return Give(std::move(frame));
    } else if (draining_ || decoder_.HasEnded()) {
      Finish();
    } else {
      SendNextPacket();
    }
  }
  return std::nullopt;
}

void FileReader::SeekBefore(Seconds time) {
  // A container may land on a key frame that is shown after the time asked for.
  for (Seconds margin = 0_s;; margin = margin * 4 + 0.5_s) {
    stretches_.clear();
    sizes_.clear();
    held_.reset();
    file_.SeekBefore(time - margin);
    if (time - margin <= file_.Start()) break;
    if (ReadStretch() && stretches_.front().key_time.value_or(time + 1_s) <= time) break;
  }
  sent_ = 0;
  finished_ = false;
  damaged_since_.reset();
  last_given_.reset();
  // Frames that follow a key frame but are shown before it are built on what came earlier.
  if (!stretches_.empty()) last_given_ = *stretches_.front().key_time - 1e-6_s;
  RestartDecoder();
}

std::optional<std::size_t> FileReader::FindLeap() {
  if (!last_given_ || damaged_since_ || draining_) return std::nullopt;
  for (std::size_t i = 0; i < 2 && (i < stretches_.size() || ReadStretch()); ++i) {
    const Stretch& stretch = stretches_[i];
    if (stretch.key_time && *stretch.key_time > *last_given_) return i;
    if (stretch.damaged) break;
  }
  return std::nullopt;
}

std::optional<FileReader::Leap> FileReader::NextLeap() {
  const std::optional<std::size_t> index = FindLeap();
  if (!index) return std::nullopt;
  const Seconds to = *stretches_[*index].key_time;
  return Leap{to, BusiestBytes(*last_given_, to)};
}

void FileReader::DecodeKeyAhead(Stretch& stretch) {
  if (stretch.key_picture.valid() || !stretch.key_time) return;
  const std::scoped_lock lock(key_decoders_.mutex);
  if (key_decoders_.idle.empty())
    key_decoders_.idle.push_back(file_.NewDecoder(DecodeFor::kLatency));
  auto task = [&pool = key_decoders_, decoder = std::move(key_decoders_.idle.back()),
               key = ffmpeg::Packet(av_packet_clone(stretch.packets.front().get()))]() mutable {
    ffmpeg::Picture picture = DecodeAlone(decoder, *key);
    const std::scoped_lock returning(pool.mutex);
    pool.idle.push_back(std::move(decoder));
    return picture;
  };
  key_decoders_.idle.pop_back();
  stretch.key_picture = std::async(std::launch::async, std::move(task));
}

std::optional<Frame> FileReader::PeekAtLeap() {
  const std::optional<std::size_t> index = FindLeap();
  if (!index) return std::nullopt;
  // After some leaps the table is likely to stay still, so other cores start on later keys.
  const std::size_t end = *index + std::clamp<std::size_t>(leaps_in_a_row_, 1, kKeysDecodedAhead);
  for (std::size_t i = *index; i < end && (i < stretches_.size() || ReadStretch()); ++i) {
    DecodeKeyAhead(stretches_[i]);
  }
  const ffmpeg::Picture& picture = stretches_[*index].key_picture.get();
  if (!picture) return std::nullopt;
  return file_.FrameOf(ffmpeg::Picture(av_frame_clone(picture.get())), last_given_);
}

void FileReader::TakeLeap() {
  const std::size_t index = FindLeap().value();
  if (leaps_in_a_row_++ == 0) RestartDecoder();
  stretches_.erase(stretches_.begin(), stretches_.begin() + static_cast<std::ptrdiff_t>(index));
  sent_ = 0;
  last_given_ = stretches_.front().key_time;
  lost_before_last_ = 0_s;
  while (!sizes_.empty() && sizes_.front().time < *last_given_ - 10_s) sizes_.pop_front();
}

double FileReader::BusiestBytes(Seconds from, Seconds to) const {
  // Windows of half a second, a quarter of a second apart.
  std::map<long, double> quarters;
  for (const auto& [time, bytes] : sizes_) {
    if (time >= from && time <= to) quarters[std::lround(time.value * 4)] += bytes;
  }
  double busiest = 0;
  for (const auto& [quarter, bytes] : quarters) {
    const auto next = quarters.find(quarter + 1);
    busiest = std::max(busiest, bytes + (next == quarters.end() ? 0 : next->second));
  }
  return busiest;
}

std::vector<std::string> FileReader::TakeWarnings() { return std::exchange(warnings_, {}); }

}  // namespace umpire::vision
