// Photos as phones save them, and pictures written out again. All are 8-bit BGR.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "calibration/lens.h"
#include "calibration/pixel.h"
#include "vision/stills/codecs.h"

namespace umpire::vision {

// A larger photo is refused before it is decoded. This leaves room for phones of 50 and 64.
constexpr int kMostMegapixels = 70;

struct Photo {
  cv::Mat pixels;                    // Upright, as a photo viewer shows it.
  std::optional<int> quarter_turns;  // Clockwise, as its rotation tag asked, if it has one.
  // From the EXIF 35 mm equivalent. Makers round it, so trust it to about 5%.
  std::optional<calibration::Pixels> focal_length;
  double digital_zoom = 1;  // The focal length may or may not count it.

  // For calibration::AdaptLensToPicture.
  [[nodiscard]] calibration::PictureShape Shape() const {
    return {pixels.cols, pixels.rows, quarter_turns};
  }
};

// Reads JPEG, PNG, WebP or HEIC, known by content and not by name. Throws InputError for a file
// that is missing, empty, cut off, too large or of another kind.
[[nodiscard]] Photo LoadPhoto(const std::filesystem::path& file);

// The same, from a file's bytes. `source` names them in messages.
[[nodiscard]] Photo DecodePhoto(std::string_view bytes, std::string_view source);

// Whether the file begins as a photo does, and so is no video. False if it cannot be read.
[[nodiscard]] bool IsPhotoFile(const std::filesystem::path& file);

}  // namespace umpire::vision
