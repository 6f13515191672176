#pragma once

#include "vision/sources/ffmpeg.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

// A frame that keeps the decoder's own memory, and converts only what is asked of it. Anamorphic
// video is stretched along the longer side of its pixels, until they are square.
[[nodiscard]] Frame FrameOfPicture(Seconds time, ffmpeg::Picture picture,
                                   const ffmpeg::Presentation& presentation);

}  // namespace umpire::vision
