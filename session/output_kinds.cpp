#include "session/output_kinds.h"

#include <fmt/core.h>

#include <string_view>

#include "calibration/lens_file.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "vision/stills/photo.h"

namespace umpire::session {
namespace {

// OpenCV's encoders take no metadata, so the stamp is put in after each format's fixed header.
constexpr std::string_view kPictureStamp = "Drawn by Umpire.";

bool IsStamped(std::string_view start) {
  return start.substr(0, 80).find(kPictureStamp) != std::string_view::npos;
}

std::string StampedPng(const cv::Mat& picture) {
  const std::string text_chunk("\0\0\0\x18tEXtComment\0", 16);
  const std::string crc = "\xE9\xE6\xAA\x58";
  return vision::EncodePng(picture).insert(33, text_chunk + std::string(kPictureStamp) + crc);
}

std::string StampedJpeg(const cv::Mat& picture) {
  const std::string comment_segment("\xFF\xFE\0\x12", 4);
  return vision::EncodeJpeg(picture, 92).insert(20, comment_segment + std::string(kPictureStamp));
}

std::string LittleEndian(std::size_t number, int bytes) {
  std::string text;
  for (; bytes > 0; --bytes, number >>= 8U) text += static_cast<char>(number);
  return text;
}

// Only the extended form, which VP8X announces, may have other chunks.
std::string StampedWebp(const cv::Mat& picture) {
  const std::string body = "WEBPVP8X" + LittleEndian(10, 8) + LittleEndian(picture.cols - 1, 3) +
                           LittleEndian(picture.rows - 1, 3) + "UMPR" +
                           LittleEndian(kPictureStamp.size(), 4) + std::string(kPictureStamp) +
                           vision::EncodeWebp(picture).substr(12);
  return "RIFF" + LittleEndian(body.size(), 4) + body;
}

auto EncoderFor(const std::filesystem::path& file) {
  const std::string ending = record::NameKey(file.extension().string());
  if (ending == ".png") return StampedPng;
  if (ending == ".jpg" || ending == ".jpeg") return StampedJpeg;
  if (ending == ".webp") return StampedWebp;
  throw InputError(
      fmt::format("{}: give the picture a name that ends in .png, .jpg or .webp.", file.string()));
}

bool IsLensText(std::string_view start) {
  try {
    static_cast<void>(calibration::LensFromText(start, ""));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

record::OutputKind PdfKind() {
  return {"a PDF", [](std::string_view start) { return start.starts_with("%PDF-"); }};
}

record::OutputKind LensFileKind() { return {"a lens file", IsLensText}; }

PictureFile::PictureFile(const std::filesystem::path& file, const std::vector<std::string>& inputs)
    : file_(file, {"a picture that Umpire drew", IsStamped}, inputs), encode_(EncoderFor(file)) {}

void PictureFile::Save(const cv::Mat& picture) const { file_.Write(encode_(picture)); }

}  // namespace umpire::session
