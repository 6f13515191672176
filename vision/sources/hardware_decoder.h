// The graphics chip's video decoder, through FFmpeg.
#pragma once

#include "vision/sources/ffmpeg.h"

namespace umpire::vision {

// Call it before the codec is opened. Returns false, with nothing changed, if this computer has no
// such decoder for it, or UMPIRE_DECODER is `software`.
[[nodiscard]] bool UseHardware(AVCodecContext& codec);

// The picture in ordinary memory, if it is not there already. Null if it cannot be fetched.
[[nodiscard]] ffmpeg::Picture InMemory(ffmpeg::Picture picture);

}  // namespace umpire::vision
