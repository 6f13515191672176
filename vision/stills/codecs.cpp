#include "vision/stills/codecs.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <memory>
#include <opencv2/imgproc.hpp>
#include <stdexcept>
#include <vector>

namespace umpire::vision {
namespace {

using TurboJpeg = std::unique_ptr<void, decltype(&tjDestroy)>;

const unsigned char* UnsignedBytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

cv::Mat ConvertedColour(const cv::Mat& picture, cv::ColorConversionCodes conversion) {
  cv::Mat converted;
  cv::cvtColor(picture, converted, conversion);
  return converted;
}

cv::Mat WithThreeChannels(const cv::Mat& picture) {
  if (picture.channels() == 3) return picture;
  return ConvertedColour(picture,
                         picture.channels() == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_BGRA2BGR);
}

// Printers' JPEGs store each ink inverted, so a colour is its channel times the black one.
cv::Mat FromInks(const cv::Mat& inks) {
  std::vector<cv::Mat> channels;
  cv::split(inks, channels);
  cv::Mat bgr;
  cv::multiply(ConvertedColour(inks, cv::COLOR_RGBA2BGR), WithThreeChannels(channels.back()), bgr,
               1. / 255);
  return bgr;
}

void RequireEncoded(bool done) {
  if (!done) throw std::runtime_error("the picture could not be encoded");
}

}  // namespace

cv::Mat DecodeJpeg(std::string_view bytes) {
  const TurboJpeg jpeg(tjInitDecompress(), tjDestroy);
  const auto is_fatal = [&](int status) {
    return status != 0 && tjGetErrorCode(jpeg.get()) == TJERR_FATAL;
  };
  int width = 0, height = 0, subsampling = 0, colours = 0;
  const auto size = static_cast<unsigned long>(bytes.size());
  // It fails on an unusual subsampling, which can be decoded all the same.
  tjDecompressHeader3(jpeg.get(), UnsignedBytes(bytes), size, &width, &height, &subsampling,
                      &colours);
  if (width <= 0 || height <= 0) return {};
  const bool in_inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
  cv::Mat pixels = cv::Mat::zeros(height, width, in_inks ? CV_8UC4 : CV_8UC3);
  if (is_fatal(tjDecompress2(jpeg.get(), UnsignedBytes(bytes), size, pixels.data, width, 0, height,
                             in_inks ? TJPF_CMYK : TJPF_BGR, TJFLAG_ACCURATEDCT)))
    return {};
  return in_inks ? FromInks(pixels) : pixels;
}

cv::Mat DecodePng(std::string_view bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return {};
  png.format = PNG_FORMAT_BGRA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  const cv::Mat pixels(static_cast<int>(png.height), static_cast<int>(png.width), CV_8UC4);
  return png_image_finish_read(&png, nullptr, pixels.data, 0, nullptr) == 0
             ? cv::Mat()
             : WithThreeChannels(pixels);
}

cv::Mat DecodeWebp(std::string_view bytes) {
  int width = 0, height = 0;
  if (WebPGetInfo(UnsignedBytes(bytes), bytes.size(), &width, &height) == 0) return {};
  const cv::Mat pixels(height, width, CV_8UC3);
  return WebPDecodeBGRInto(UnsignedBytes(bytes), bytes.size(), pixels.data, pixels.total() * 3,
                           width * 3) == nullptr
             ? cv::Mat()
             : pixels;
}

std::string EncodeJpeg(const cv::Mat& picture, int quality) {
  const TurboJpeg jpeg(tjInitCompress(), tjDestroy);
  const cv::Mat bgr = WithThreeChannels(picture);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  const int status = tjCompress2(
      jpeg.get(), bgr.data, bgr.cols, static_cast<int>(bgr.step), bgr.rows, TJPF_BGR, &bytes, &size,
      picture.channels() == 1 ? TJSAMP_GRAY : TJSAMP_420, quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(bytes, tjFree);
  RequireEncoded(status == 0);
  return {bytes, bytes + size};
}

std::string EncodePng(const cv::Mat& picture) {
  const cv::Mat pixels = picture.channels() == 1 ? picture : WithThreeChannels(picture);
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(pixels.cols),
                .height = static_cast<png_uint_32>(pixels.rows),
                .format = pixels.channels() == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_BGR,
                .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  RequireEncoded(png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels.data,
                                           static_cast<png_int_32>(pixels.step), nullptr) != 0);
  bytes.resize(size);
  return bytes;
}

std::string EncodeWebp(const cv::Mat& picture) {
  constexpr float kQuality = 92;
  const cv::Mat bgr = WithThreeChannels(picture);
  std::uint8_t* bytes = nullptr;
  const std::size_t size =
      WebPEncodeBGR(bgr.data, bgr.cols, bgr.rows, static_cast<int>(bgr.step), kQuality, &bytes);
  const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> owner(bytes, WebPFree);
  RequireEncoded(size > 0);
  return {bytes, bytes + size};
}

}  // namespace umpire::vision
