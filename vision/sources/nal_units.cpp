#include "vision/sources/nal_units.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace umpire::vision {
namespace {

using NalBytes = std::span<const std::uint8_t>;

// From the avcC or hvcC record (ISO 14496-15). Nullopt if the units are not led by lengths.
std::optional<std::size_t> LengthFieldSize(const AVCodecParameters& codec) {
  const bool is_h264 = codec.codec_id == AV_CODEC_ID_H264;
  if (!is_h264 && codec.codec_id != AV_CODEC_ID_HEVC) return std::nullopt;
  const int at = is_h264 ? 4 : 21;
  if (codec.extradata_size <= at || codec.extradata[0] != 1) return std::nullopt;
  return (codec.extradata[at] & 3) + 1;
}

// Nullopt if the lengths do not fit the packet.
std::optional<std::vector<NalBytes>> SplitByLengths(NalBytes rest, std::size_t field_size) {
  std::vector<NalBytes> units;
  while (rest.size() > field_size) {
    std::size_t length = 0;
    for (const std::uint8_t byte : rest.first(field_size)) length = length << 8 | byte;
    if (length == 0 && !units.empty()) break;  // The rest is padding.
    if (length == 0 || length > rest.size() - field_size) return std::nullopt;
    units.push_back(rest.subspan(field_size, length));
    rest = rest.subspan(field_size + length);
  }
  return units;
}

// No unit holds three zero bytes in a row, so a run of them was left by a disk or a copy. Zeros
// that reach its end are another matter: encoders pad with them to keep a constant bit rate.
bool HasHole(NalBytes unit) {
  constexpr std::array<std::uint8_t, 16> kHole{};
  const auto zeros = std::ranges::search(unit, kHole);
  return std::any_of(zeros.end(), unit.end(), [](std::uint8_t byte) { return byte != 0; });
}

bool IsIdrSlice(NalBytes unit) { return !unit.empty() && (unit[0] & 31) == 5; }

}  // namespace

bool HasBrokenNalUnits(const AVPacket& packet, const AVCodecParameters& codec) {
  const std::optional<std::size_t> field_size = LengthFieldSize(codec);
  if (!field_size) return false;
  const auto units = SplitByLengths(NalBytes(packet.data, packet.size), *field_size);
  return !units || std::ranges::any_of(*units, HasHole);
}

bool IsDisposable(const AVPacket& packet, const AVCodecParameters& codec) {
  const std::optional<std::size_t> field_size = LengthFieldSize(codec);
  if (!field_size) return false;
  const auto units = SplitByLengths(NalBytes(packet.data, packet.size), *field_size);
  return units && std::ranges::all_of(*units, [&](NalBytes unit) {
           if (codec.codec_id == AV_CODEC_ID_H264) return (unit[0] & 0x60) == 0;  // nal_ref_idc.
           constexpr int kLastPlainSlice = 9, kDelimiter = 35, kFirstNote = 38;
           const int type = unit[0] >> 1 & 63;
           return type <= kLastPlainSlice ? type % 2 == 0
                                          : type == kDelimiter || type >= kFirstNote;
         });
}

bool EndsInZeros(const AVPacket& packet) {
  const NalBytes bytes(packet.data, packet.size);
  return bytes.size() >= 2 && bytes.back() == 0 && bytes[bytes.size() - 2] == 0;
}

bool BeginsOpenGop(const AVPacket& packet, const AVCodecParameters& codec) {
  if (codec.codec_id != AV_CODEC_ID_H264 || !ffmpeg::IsKey(packet)) return false;
  NalBytes rest(packet.data, packet.size);
  if (const std::optional<std::size_t> field_size = LengthFieldSize(codec)) {
    const auto units = SplitByLengths(rest, *field_size);
    return units && std::ranges::none_of(*units, IsIdrSlice);
  }
  constexpr std::array<std::uint8_t, 3> kStartCode{0, 0, 1};
  while (const auto code = std::ranges::search(rest, kStartCode)) {
    rest = {code.end(), rest.end()};
    if (IsIdrSlice(rest)) return false;
  }
  return true;
}

}  // namespace umpire::vision
