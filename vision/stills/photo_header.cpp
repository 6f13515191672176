#include "vision/stills/photo_header.h"

#include <bit>

namespace umpire::vision {
namespace {

constexpr std::string_view kExifPrefix{"Exif\0\0", 6};

// Reads past the end give nothing, or zero, so a cut-off file needs no care from callers.
struct FileBytes {
  std::string_view bytes;
  std::endian order = std::endian::big;

  [[nodiscard]] std::string_view Text(std::size_t at, std::size_t length) const {
    return at < bytes.size() ? bytes.substr(at, length) : std::string_view();
  }
  [[nodiscard]] std::uint32_t Number(std::size_t at, std::size_t length) const {
    const std::string_view part = Text(at, length);
    if (part.size() < length) return 0;
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < length; ++i) {
      number = number << 8U |
               static_cast<std::uint8_t>(part[order == std::endian::big ? i : length - 1 - i]);
    }
    return number;
  }
};

PhotoHeader ReadJpegHeader(std::string_view bytes) {
  const FileBytes file{bytes};
  PhotoHeader header;
  for (std::size_t at = bytes.find('\xFF', 2); at < bytes.size(); at = bytes.find('\xFF', at)) {
    const std::uint32_t code = file.Number(at + 1, 1);
    if (code == 0xD9) {
      header.whole = true;
      break;
    }
    if (code <= 1 || code == 0xFF || (code >= 0xD0 && code <= 0xD8)) {  // These have no segment.
      ++at;
      continue;
    }
    const std::size_t length = file.Number(at + 2, 2);
    const bool starts_frame = code >> 4U == 0xC && code != 0xC4 && code != 0xC8 && code != 0xCC;
    if (starts_frame && header.width == 0) {
      header.height = file.Number(at + 5, 2);
      header.width = file.Number(at + 7, 2);
    }
    if (code == 0xE1 && header.exif.empty() && file.Text(at + 4, 6) == kExifPrefix) {
      header.exif = file.Text(at + 4, length);
    }
    at += 2 + length;
  }
  return header;
}

PhotoHeader ReadPngHeader(std::string_view bytes) {
  const FileBytes file{bytes};
  PhotoHeader header{.width = file.Number(16, 4), .height = file.Number(20, 4)};
  for (std::size_t at = 8; at + 12 <= bytes.size(); at += 12 + std::size_t{file.Number(at, 4)}) {
    if (file.Text(at + 4, 4) == "eXIf") header.exif = file.Text(at + 8, file.Number(at, 4));
    if (file.Text(at + 4, 4) == "IEND") header.whole = true;
  }
  return header;
}

PhotoHeader ReadWebpHeader(std::string_view bytes) {
  const FileBytes file{bytes, std::endian::little};
  PhotoHeader header{.whole = std::size_t{file.Number(4, 4)} + 8 <= bytes.size()};
  if (file.Text(12, 4) == "VP8X") {
    header.width = file.Number(24, 3) + 1;
    header.height = file.Number(27, 3) + 1;
  } else if (file.Text(12, 4) == "VP8L") {
    header.width = (file.Number(21, 4) & 0x3FFFU) + 1;
    header.height = (file.Number(21, 4) >> 14U & 0x3FFFU) + 1;
  } else {
    header.width = file.Number(26, 2) & 0x3FFFU;
    header.height = file.Number(28, 2) & 0x3FFFU;
  }
  for (std::size_t at = 12; at + 8 <= bytes.size();) {
    const std::size_t length = file.Number(at + 4, 4);
    if (file.Text(at, 4) == "EXIF") header.exif = file.Text(at + 8, length);
    at += 8 + length + length % 2;
  }
  return header;
}

}  // namespace

std::optional<PhotoFormat> PhotoFormatOf(std::string_view bytes) {
  const FileBytes file{bytes};
  if (bytes.starts_with("\xFF\xD8\xFF")) return PhotoFormat::kJpeg;
  if (bytes.starts_with("\x89PNG\r\n\x1A\n")) return PhotoFormat::kPng;
  if (bytes.starts_with("RIFF") && file.Text(8, 4) == "WEBP") return PhotoFormat::kWebp;
  if (file.Text(4, 4) == "ftyp") {  // As an MP4 has, but with other brands.
    for (const std::string_view brand : {"heic", "heix", "heim", "heis", "mif1", "avif"}) {
      if (file.Text(8, 4) == brand) return PhotoFormat::kHeif;
    }
  }
  return std::nullopt;
}

PhotoHeader ReadPhotoHeader(std::string_view bytes, PhotoFormat format) {
  if (format == PhotoFormat::kJpeg) return ReadJpegHeader(bytes);
  return format == PhotoFormat::kPng ? ReadPngHeader(bytes) : ReadWebpHeader(bytes);
}

}  // namespace umpire::vision
