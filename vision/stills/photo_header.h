// What a photo file says of itself, read without decoding it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rules/vocabulary/units.h"

namespace umpire::vision {

enum class PhotoFormat { kJpeg, kPng, kWebp, kHeif };

// From a file's first 64 bytes or more.
[[nodiscard]] std::optional<PhotoFormat> PhotoFormatOf(std::string_view bytes);

struct PhotoHeader {
  std::uint32_t width = 0, height = 0;
  std::string_view exif;  // Part of the file's bytes; empty if it has none.
  bool whole = false;     // The file runs on to its end mark.
};

// For all but HEIF, which libheif reads.
[[nodiscard]] PhotoHeader ReadPhotoHeader(std::string_view bytes, PhotoFormat format);

struct Exif {
  std::optional<int> orientation;  // 1 to 8.
  std::optional<Millimetres> focal_length_on_35mm_film;
  std::uint32_t width = 0, height = 0;  // As taken; 0 where it does not say.
};

// A damaged block gives what can be read of it.
[[nodiscard]] Exif ReadExif(std::string_view block);

}  // namespace umpire::vision
