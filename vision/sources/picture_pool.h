// One store of picture memory for several decoders. Each would otherwise keep all that it ever
// used.
#pragma once

#include <memory>
#include <mutex>

#include "vision/sources/ffmpeg.h"

namespace umpire::vision {

class PicturePool {
 public:
  // Before `codec` is opened. This must outlive it, though not its pictures.
  void Serve(AVCodecContext& codec);

 private:
  static int Fill(AVCodecContext* codec, AVFrame* picture, int flags);
  [[nodiscard]] AVBufferRef* Take(int bytes);

  std::mutex mutex_;
  std::unique_ptr<AVBufferPool, ffmpeg::FreeBy<av_buffer_pool_uninit>> pool_;
  int bytes_each_ = 0;
};

}  // namespace umpire::vision
