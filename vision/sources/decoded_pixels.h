#pragma once

#include "vision/sources/ffmpeg.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

// A frame that keeps the decoder's own memory, and converts only what is asked of it.
[[nodiscard]] Frame FrameOfPicture(Seconds time, ffmpeg::Picture picture, Orientation orientation);

}  // namespace umpire::vision
