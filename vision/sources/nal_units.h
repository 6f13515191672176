// What can be told of a packet of H.264 or HEVC from its NAL units, without decoding it.
#pragma once

#include "vision/sources/ffmpeg.h"

namespace umpire::vision {

// In MP4 and Matroska each unit is led by its length. Returns whether a length is impossible, or a
// unit has a hole in it, which finds most damage. False for any other kind of packet.
[[nodiscard]] bool HasBrokenNalUnits(const AVPacket& packet, const AVCodecParameters& codec);

// Zeros at the end are padding, or the start of a hole that goes on in the next packet.
[[nodiscard]] bool EndsInZeros(const AVPacket& packet);

// Whether this is an H.264 key frame that is no IDR picture, and so begins an open GOP: the frames
// after it may name pictures from before it.
[[nodiscard]] bool BeginsOpenGop(const AVPacket& packet, const AVCodecParameters& codec);

// Whether it is H.264 or HEVC, as in MP4, and no other picture is predicted from it.
[[nodiscard]] bool IsDisposable(const AVPacket& packet, const AVCodecParameters& codec);

}  // namespace umpire::vision
