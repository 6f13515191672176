#include "vision/stills/photo.h"

#include <fmt/core.h>
#include <libheif/heif.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "rules/vocabulary/input_error.h"
#include "vision/stills/exif.h"
#include "vision/stills/photo_header.h"

namespace umpire::vision {
namespace {

constexpr std::size_t kLargestPhotoFile = std::size_t{512} << 20U;
constexpr std::size_t kPhotoSignatureBytes = 64;

[[noreturn]] void RefuseDamagedPhoto(std::string_view source) {
  throw InputError(fmt::format(
      "{}: the picture is cut off or damaged. Copy it from the camera again, or take another.",
      source));
}

void CheckPixelCount(double width, double height, std::string_view source) {
  if (width * height <= kMostMegapixels * 1e6) return;
  throw InputError(
      fmt::format("{}: the picture is {:.0f} x {:.0f} pixels, and the limit is {} megapixels. Take "
                  "it at a lower "
                  "resolution, or scale it down.",
                  source, width, height, kMostMegapixels));
}

// The 35 mm equivalent compares diagonals, so it no longer holds once a photo is cropped.
std::optional<calibration::Pixels> FocalLengthFrom(const Exif& exif, cv::Size size) {
  if (!exif.focal_length_on_35mm_film) return std::nullopt;
  const auto shape = [](double a, double b) { return std::max(a, b) / std::min(a, b); };
  const cv::Size2d taken = exif.size_as_taken.value_or(size);
  if (std::abs(shape(taken.width, taken.height) - shape(size.width, size.height)) > 0.01)
    return std::nullopt;
  return calibration::Pixels{exif.focal_length_on_35mm_film->value / std::hypot(36.0, 24.0) *
                             std::hypot(size.width, size.height)};
}

// Each EXIF orientation is a clockwise turn, and then perhaps a flip from left to right.
struct UprightTransform {
  int quarter_turns = 0;
  bool flip = false;
};

UprightTransform UprightTransformFor(int orientation) {
  constexpr std::array<UprightTransform, 8> kTransforms{
      {{0, false}, {0, true}, {2, false}, {2, true}, {1, true}, {1, false}, {3, true}, {3, false}}};
  return kTransforms.at(orientation - 1);
}

cv::Mat MadeUpright(const cv::Mat& stored, UprightTransform transform) {
  constexpr std::array kRotations{cv::ROTATE_90_CLOCKWISE, cv::ROTATE_180,
                                  cv::ROTATE_90_COUNTERCLOCKWISE};
  cv::Mat upright;
  if (transform.quarter_turns == 0) {
    upright = stored;
  } else {
    cv::rotate(stored, upright, kRotations.at(transform.quarter_turns - 1));
  }
  if (transform.flip) cv::flip(upright, upright, 1);
  return upright;
}

Photo PhotoWithTags(const cv::Mat& upright, const Exif& exif) {
  Photo photo{.pixels = upright,
              .focal_length = FocalLengthFrom(exif, upright.size()),
              .digital_zoom = exif.digital_zoom};
  if (exif.orientation && !UprightTransformFor(*exif.orientation).flip) {
    photo.quarter_turns = UprightTransformFor(*exif.orientation).quarter_turns;
  }
  return photo;
}

Exif ExifOfHeif(const heif_image_handle* handle) {
  heif_item_id id = 0;
  if (heif_image_handle_get_list_of_metadata_block_IDs(handle, "Exif", &id, 1) < 1) return {};
  std::string block(heif_image_handle_get_metadata_size(handle, id), '\0');
  if (block.size() < 4 ||
      heif_image_handle_get_metadata(handle, id, block.data()).code != heif_error_Ok) {
    return {};
  }
  // The first four bytes say how many more come before the tags.
  std::size_t offset = 0;
  for (const unsigned char byte : block.substr(0, 4)) offset = offset << 8U | byte;
  return ReadExif(std::string_view(block).substr(std::min(block.size(), 4 + offset)));
}

void CheckHeif(const heif_error& error, std::string_view source) {
  if (error.code == heif_error_Ok) return;
  if (error.code == heif_error_Unsupported_feature ||
      error.subcode == heif_suberror_Unsupported_codec) {
    throw InputError(fmt::format(
        "{}: libheif has no decoder for this picture here. Save it as JPEG instead.", source));
  }
  // These are how it refuses the gain maps of iOS 18.
  const std::string_view message = error.message;
  if (heif_get_version_number() < 0x01120000 &&
      (message.find("auxiliary image") != std::string_view::npos ||
       message.find("Metadata not correctly assigned") != std::string_view::npos)) {
    throw InputError(fmt::format(
        "{}: this looks like an HDR photo from iOS 18 or later, which needs libheif 1.18, and this "
        "computer has {}. Save it as JPEG, or set the iPhone's camera format to Most Compatible.",
        source, heif_get_version()));
  }
  RefuseDamagedPhoto(source);
}

// HEIF has its own rotation, which libheif applies; the EXIF tag only repeats it.
Photo DecodeHeif(std::string_view bytes, std::string_view source) {
  const auto check = [&](const heif_error& error) { CheckHeif(error, source); };
  const std::unique_ptr<heif_context, decltype(&heif_context_free)> context(heif_context_alloc(),
                                                                            heif_context_free);
  check(heif_context_read_from_memory_without_copy(context.get(), bytes.data(), bytes.size(),
                                                   nullptr));

  heif_image_handle* handle = nullptr;
  check(heif_context_get_primary_image_handle(context.get(), &handle));
  const std::shared_ptr<heif_image_handle> handle_owner(handle, heif_image_handle_release);
  CheckPixelCount(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle),
                  source);

  heif_image* image = nullptr;
  check(
      heif_decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGB, nullptr));
  const std::shared_ptr<heif_image> image_owner(image, heif_image_release);
  int stride = 0;
  std::uint8_t* plane = heif_image_get_plane(image, heif_channel_interleaved, &stride);
  if (plane == nullptr) RefuseDamagedPhoto(source);
  cv::Mat pixels;
  cv::cvtColor(
      cv::Mat(heif_image_get_height(image, heif_channel_interleaved),
              heif_image_get_width(image, heif_channel_interleaved), CV_8UC3, plane, stride),
      pixels, cv::COLOR_RGB2BGR);
  return PhotoWithTags(pixels, ExifOfHeif(handle));
}

std::string FirstBytesOf(const std::filesystem::path& file, std::size_t count) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes(count, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

}  // namespace

Photo DecodePhoto(std::string_view bytes, std::string_view source) {
  if (bytes.empty()) {
    throw InputError(fmt::format("{}: the file is empty. Copy it from the camera again.", source));
  }
  const std::optional<PhotoFormat> format = PhotoFormatOf(bytes);
  if (!format) {
    throw InputError(fmt::format(
        "{}: this is not a photo that Umpire reads. Use a JPEG, PNG, WebP or HEIC image.", source));
  }
  if (format == PhotoFormat::kHeif) return DecodeHeif(bytes, source);

  const PhotoHeader header = ReadPhotoHeader(bytes, *format);
  CheckPixelCount(header.width, header.height, source);
  if (!header.whole || header.width == 0 || header.height == 0) RefuseDamagedPhoto(source);
  const auto decode = format == PhotoFormat::kJpeg  ? DecodeJpeg
                      : format == PhotoFormat::kPng ? DecodePng
                                                    : DecodeWebp;
  const cv::Mat stored = decode(bytes);
  if (stored.empty()) RefuseDamagedPhoto(source);
  const Exif exif = ReadExif(header.exif);
  return PhotoWithTags(MadeUpright(stored, UprightTransformFor(exif.orientation.value_or(1))),
                       exif);
}

Photo LoadPhoto(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::is_directory(file, error)) {
    throw InputError(fmt::format("{}: this is a folder. Name a photo in it.", file.string()));
  }
  const std::size_t size = std::filesystem::file_size(file, error);
  if (error || !std::ifstream(file)) {
    throw InputError(fmt::format("{}: there is no such file, or it cannot be read. Check the name.",
                                 file.string()));
  }
  if (!IsPhotoFile(file))
    return DecodePhoto(FirstBytesOf(file, kPhotoSignatureBytes), file.string());
  if (size > kLargestPhotoFile) {
    throw InputError(fmt::format("{}: the file is over {} MB. Save the photo as JPEG instead.",
                                 file.string(), kLargestPhotoFile >> 20U));
  }
  return DecodePhoto(FirstBytesOf(file, size), file.string());
}

bool IsPhotoFile(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) &&
         PhotoFormatOf(FirstBytesOf(file, kPhotoSignatureBytes)).has_value();
}

}  // namespace umpire::vision
