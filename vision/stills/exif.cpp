#include "vision/stills/exif.h"

#include <libexif/exif-data.h>

#include <memory>
#include <string>

namespace umpire::vision {
namespace {

// Returns nullopt unless the tag is there, and is a number from `least` to `most`.
std::optional<double> ExifNumber(ExifData& data, ExifIfd directory, ExifTag tag, double least,
                                 double most) {
  const ExifEntry* entry = exif_content_get_entry(data.ifd[directory], tag);
  if (entry == nullptr || entry->size < exif_format_get_size(entry->format)) return std::nullopt;
  const ExifByteOrder order = exif_data_get_byte_order(&data);
  std::optional<double> number;
  if (entry->format == EXIF_FORMAT_SHORT) number = exif_get_short(entry->data, order);
  if (entry->format == EXIF_FORMAT_LONG) number = exif_get_long(entry->data, order);
  if (entry->format == EXIF_FORMAT_RATIONAL) {
    const auto [over, under] = exif_get_rational(entry->data, order);
    if (under != 0) number = static_cast<double>(over) / under;
  }
  return number >= least && number <= most ? number : std::nullopt;
}

}  // namespace

Exif ReadExif(std::string_view block) {
  // libexif wants the prefix that JPEG has, and that PNG, WebP and HEIF may leave out.
  const std::string prefix("Exif\0\0", 6);
  const std::string bytes = (block.starts_with(prefix) ? "" : prefix) + std::string(block);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new(),
                                                                   exif_data_unref);
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);  // It invents tags.
  exif_data_load_data(data.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
                      static_cast<unsigned>(bytes.size()));
  const auto of_photo = [&](ExifTag tag, double least, double most) {
    return ExifNumber(*data, EXIF_IFD_EXIF, tag, least, most);
  };
  Exif exif{.digital_zoom = of_photo(EXIF_TAG_DIGITAL_ZOOM_RATIO, 1, 50).value_or(1)};
  if (const auto orientation = ExifNumber(*data, EXIF_IFD_0, EXIF_TAG_ORIENTATION, 1, 8))
    exif.orientation = static_cast<int>(*orientation);
  if (const auto focal = of_photo(EXIF_TAG_FOCAL_LENGTH_IN_35MM_FILM, 8, 600))
    exif.focal_length_on_35mm_film = Millimetres{*focal};
  const auto width = of_photo(EXIF_TAG_PIXEL_X_DIMENSION, 1, 65535);
  const auto height = of_photo(EXIF_TAG_PIXEL_Y_DIMENSION, 1, 65535);
  if (width && height) exif.size_as_taken = {*width, *height};
  return exif;
}

}  // namespace umpire::vision
