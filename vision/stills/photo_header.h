// What must be known of a photo before it is decoded. OpenCV would decode one of any size, would
// fill a cut-off JPEG with grey, and does not hand over the EXIF block.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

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

}  // namespace umpire::vision
