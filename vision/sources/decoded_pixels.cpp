#include "vision/sources/decoded_pixels.h"

extern "C" {
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <algorithm>
#include <array>
#include <list>
#include <mutex>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "rules/vocabulary/input_error.h"

namespace umpire::vision {
namespace {

bool IsVideoRange(const AVFrame& picture, const AVPixFmtDescriptor& format) {
  if (picture.color_range != AVCOL_RANGE_UNSPECIFIED)
    return picture.color_range == AVCOL_RANGE_MPEG;
  return format.nb_components >= 3 && !(format.flags & AV_PIX_FMT_FLAG_RGB) &&
         !std::string_view(format.name).starts_with("yuvj");
}

// Nullopt unless the picture's first plane is its brightness and nothing else.
std::optional<StoredPlanes> PlanesOf(const AVFrame& picture, const AVPixFmtDescriptor& format) {
  constexpr auto kOtherKinds = AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BE |
                               AV_PIX_FMT_FLAG_BITSTREAM | AV_PIX_FMT_FLAG_FLOAT;
  const AVComponentDescriptor& luma = format.comp[0];
  const bool wide = luma.depth > 8;
  if ((format.flags & kOtherKinds) || luma.step != (wide ? 2 : 1) || picture.linesize[0] <= 0) {
    return std::nullopt;
  }
  const auto plane = [&](int index, int shift_across, int shift_down) {
    return cv::Mat(AV_CEIL_RSHIFT(picture.height, shift_down),
                   AV_CEIL_RSHIFT(picture.width, shift_across), wide ? CV_16U : CV_8U,
                   picture.data[index], picture.linesize[index]);
  };
  StoredPlanes planes{.luma = plane(0, 0, 0),
                      .bits = luma.depth + luma.shift,
                      .video_range = IsVideoRange(picture, format)};
  if (format.nb_components >= 3 && format.comp[2].plane == 2 && format.log2_chroma_w <= 1 &&
      format.log2_chroma_h <= 1) {
    planes.blue = plane(1, format.log2_chroma_w, format.log2_chroma_h);
    planes.red = plane(2, format.log2_chroma_w, format.log2_chroma_h);
  } else if (picture.format == AV_PIX_FMT_NV12 || picture.format == AV_PIX_FMT_P010LE) {
    // Hardware decoders and many webcams interleave the two colours.
    const cv::Mat both(AV_CEIL_RSHIFT(picture.height, 1), AV_CEIL_RSHIFT(picture.width, 1),
                       wide ? CV_16UC2 : CV_8UC2, picture.data[1], picture.linesize[1]);
    cv::extractChannel(both, planes.blue, 0);
    cv::extractChannel(both, planes.red, 1);
  }
  return planes;
}

// A scaler is slow to make, and the same one serves frame after frame.
class ColourScaler {
 public:
  SwsContext& For(const AVFrame& picture, bool video_range, cv::Size size) {
    const std::array<int, 7> wanted{picture.width,      picture.height, picture.format,
                                    picture.colorspace, video_range,    size.width,
                                    size.height};
    if (context_ && wanted == made_for_) return *context_;
    context_.reset(sws_getContext(
        picture.width, picture.height, static_cast<AVPixelFormat>(picture.format), size.width,
        size.height, AV_PIX_FMT_BGR24, SWS_AREA, nullptr, nullptr, nullptr));
    if (!context_) {
      throw InputError("The video's kind of colour cannot be shown. Convert it to H.264 in MP4.");
    }
    constexpr int kUnchanged = 1 << 16;
    const int* coefficients = sws_getCoefficients(picture.colorspace);
    sws_setColorspaceDetails(context_.get(), coefficients, !video_range, coefficients, 1, 0,
                             kUnchanged, kUnchanged);
    made_for_ = wanted;
    return *context_;
  }

  [[nodiscard]] cv::Size Size() const { return {made_for_[5], made_for_[6]}; }

 private:
  std::unique_ptr<SwsContext, void (*)(SwsContext*)> context_{nullptr, sws_freeContext};
  std::array<int, 7> made_for_{};
};

// Not thread_local: MinGW frees such a variable before it runs its destructor (GCC's bug 83562).
class ScalerPool {
 public:
  ColourScaler Take(cv::Size size) {
    const std::scoped_lock lock(mutex_);
    const auto fitting = std::ranges::find(idle_, size, &ColourScaler::Size);
    if (fitting == idle_.end()) return {};
    ColourScaler scaler = std::move(*fitting);
    idle_.erase(fitting);
    return scaler;
  }

  void GiveBack(ColourScaler scaler) {
    constexpr std::size_t kMostKept = 6;
    const std::scoped_lock lock(mutex_);
    idle_.push_front(std::move(scaler));
    if (idle_.size() > kMostKept) idle_.pop_back();
  }

 private:
  std::mutex mutex_;
  std::list<ColourScaler> idle_;
};

cv::Mat ScaledToBgr(const AVFrame& picture, const AVPixFmtDescriptor& format, cv::Size size) {
  static ScalerPool pool;
  ColourScaler scaler = pool.Take(size);
  // The scaler may write a little past the end of each row.
  cv::Mat padded(size.height + 1, (size.width / 64 + 2) * 64, CV_8UC3);
  const std::array<std::uint8_t*, 4> planes{padded.data};
  const std::array<int, 4> strides{static_cast<int>(padded.step[0])};
  sws_scale(&scaler.For(picture, IsVideoRange(picture, format), size), picture.data,
            picture.linesize, 0, picture.height, planes.data(), strides.data());
  pool.GiveBack(std::move(scaler));
  return padded(cv::Rect({}, size)).clone();
}

// By how much the stored picture must be stretched, across and down, for square pixels.
cv::Vec2d StretchOf(const AVFrame& picture, std::optional<double> stated_aspect) {
  constexpr double kMostStretch = 3;  // No camera goes further, so a tag that does is wrong.
  const double aspect = stated_aspect.value_or(av_q2d(picture.sample_aspect_ratio));
  if (!(aspect >= 1 / kMostStretch && aspect <= kMostStretch)) return {1, 1};
  return {std::max(aspect, 1.0), std::max(1 / aspect, 1.0)};
}

class DecodedPixels : public FramePixels {
 public:
  DecodedPixels(ffmpeg::Picture picture, cv::Vec2d stretch, Orientation orientation)
      : FramePixels({cvRound(picture->width * stretch[0]), cvRound(picture->height * stretch[1])},
                    orientation),
        picture_(std::move(picture)),
        format_(*av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture_->format))),
        stretch_(stretch) {}

  StoredPlanes Planes() const override {
    std::call_once(planes_made_, [this] {
      if (const auto own = PlanesOf(*picture_, format_)) {
        planes_ = *own;
      } else {
        cv::cvtColor(StoredColour({picture_->width, picture_->height}), planes_.luma,
                     cv::COLOR_BGR2GRAY);
      }
      Stretch(planes_.luma, cv::INTER_CUBIC);
      Stretch(planes_.blue, cv::INTER_LINEAR);
      Stretch(planes_.red, cv::INTER_LINEAR);
    });
    return planes_;
  }

  cv::Mat StoredColour(cv::Size size) const override {
    return ScaledToBgr(*picture_, format_, size);
  }

 private:
  void Stretch(cv::Mat& plane, int interpolation) const {
    if (plane.empty() || stretch_ == cv::Vec2d(1, 1)) return;
    // By factors, which OpenCV keeps exactly, and not to a size in whole pixels.
    cv::Mat stretched;
    cv::resize(plane, stretched, {}, stretch_[0], stretch_[1], interpolation);
    plane = stretched;
  }

  ffmpeg::Picture picture_;
  const AVPixFmtDescriptor& format_;
  cv::Vec2d stretch_;
  mutable std::once_flag planes_made_;
  mutable StoredPlanes planes_;
};

}  // namespace

Frame FrameOfPicture(Seconds time, ffmpeg::Picture picture,
                     const ffmpeg::Presentation& presentation) {
  const cv::Vec2d stretch = StretchOf(*picture, presentation.pixel_aspect);
  return {time, std::make_shared<const DecodedPixels>(std::move(picture), stretch,
                                                      presentation.orientation)};
}

}  // namespace umpire::vision
