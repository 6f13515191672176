// JPEG, PNG and WebP, each by its own library. OpenCV's codecs would load two hundred more at every
// start.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>

namespace umpire::vision {

// BGR, as stored: no rotation tag is applied. Empty if the bytes are damaged.
[[nodiscard]] cv::Mat DecodeJpeg(std::string_view bytes);
[[nodiscard]] cv::Mat DecodePng(std::string_view bytes);
[[nodiscard]] cv::Mat DecodeWebp(std::string_view bytes);

// A file's bytes. `picture` is 8 bits of grey, BGR or BGRA.
[[nodiscard]] std::string EncodeJpeg(const cv::Mat& picture, int quality = 88);
[[nodiscard]] std::string EncodePng(const cv::Mat& picture);
[[nodiscard]] std::string EncodeWebp(const cv::Mat& picture);

}  // namespace umpire::vision
