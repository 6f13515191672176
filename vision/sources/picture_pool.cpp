#include "vision/sources/picture_pool.h"

extern "C" {
#include <libavutil/imgutils.h>
}

#include <algorithm>
#include <array>

namespace umpire::vision {

void PicturePool::Serve(AVCodecContext& codec) {
  if (codec.codec_id != AV_CODEC_ID_H264 && codec.codec_id != AV_CODEC_ID_HEVC) return;
  codec.opaque = this;
  codec.get_buffer2 = Fill;
#if LIBAVCODEC_VERSION_MAJOR < 60
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  codec.thread_safe_callbacks = 1;  // Later versions take that for granted.
#pragma GCC diagnostic pop
#endif
}

int PicturePool::Fill(AVCodecContext* codec, AVFrame* picture, int /*flags*/) {
  constexpr int kAlignment =
      64;  // Of the widest vectors, which may also read that far past the end.
  int width = picture->width, height = picture->height;
  std::array<int, AV_NUM_DATA_POINTERS> row_alignments{};
  avcodec_align_dimensions2(codec, &width, &height, row_alignments.data());
  width = FFALIGN(width, 2 * kAlignment);
  const auto format = static_cast<AVPixelFormat>(picture->format);
  const int bytes = av_image_get_buffer_size(format, width, height, kAlignment);
  if (bytes < 0) return bytes;
  picture->buf[0] = static_cast<PicturePool*>(codec->opaque)->Take(bytes + 2 * kAlignment);
  if (picture->buf[0] == nullptr) return AVERROR(ENOMEM);
  return std::min(0, av_image_fill_arrays(picture->data, picture->linesize, picture->buf[0]->data,
                                          format, width, height, kAlignment));
}

AVBufferRef* PicturePool::Take(int bytes) {
  const std::scoped_lock lock(mutex_);
  if (!pool_ || bytes != bytes_each_) pool_.reset(av_buffer_pool_init(bytes, av_buffer_allocz));
  bytes_each_ = bytes;
  return pool_ ? av_buffer_pool_get(pool_.get()) : nullptr;
}

}  // namespace umpire::vision
