#include "calibration/lens_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <opencv2/core.hpp>
#include <span>

#include "rules/vocabulary/input_error.h"

namespace umpire::calibration {
namespace {

constexpr std::size_t kLongestLensFile = 4 << 20;  // Some tools keep every corner that they saw.
constexpr int kDeepestLensNesting = 200;           // OpenCV's parser recurses without a limit.

[[noreturn]] void RefuseLens(std::string_view source, std::string_view cause) {
  throw InputError(fmt::format("{}: {}. Make a lens file with `umpire calibrate`.", source, cause));
}

bool NestsTooDeeply(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
    if (depth > kDeepestLensNesting) return true;
  }
  return false;
}

// OpenCV knows a format by its first bytes, and other tools leave them out.
std::string WithSignature(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const bool has_one =
      text.starts_with("%YAML") || text.starts_with("<?xml") || text.starts_with("{");
  return fmt::format("{}{}\n", has_one ? "" : "%YAML:1.0\n", text);
}

// A matrix node, or plain lists of numbers, by rows. Anything else comes out as NaN.
void AppendNumbers(const cv::FileNode& node, std::vector<double>& numbers) {
  if (node.isMap()) {
    AppendNumbers(node["data"], numbers);
  } else if (node.isSeq()) {
    for (const cv::FileNode& item : node) AppendNumbers(item, numbers);
  } else {
    numbers.push_back(node.isInt() || node.isReal() ? node.real() : std::nan(""));
  }
}

std::vector<double> LensNumbers(const cv::FileStorage& file, const char* key,
                                std::string_view source) {
  if (file[key].empty()) RefuseLens(source, fmt::format("it has no `{}`", key));
  std::vector<double> numbers;
  AppendNumbers(file[key], numbers);
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
    RefuseLens(source, fmt::format("`{}` holds something that is not a number", key));
  }
  return numbers;
}

int LensWholeNumber(const cv::FileStorage& file, const char* key, int least, int most,
                    std::string_view source) {
  const std::vector<double> numbers = LensNumbers(file, key, source);
  if (numbers.size() != 1 || numbers[0] < least || numbers[0] > most ||
      numbers[0] != std::floor(numbers[0])) {
    RefuseLens(source, fmt::format("`{}` must be a whole number from {} to {}", key, least, most));
  }
  return static_cast<int>(numbers[0]);
}

void ReadCameraMatrix(const cv::FileStorage& file, std::string_view source, Lens& lens) {
  const std::vector<double> m = LensNumbers(file, "camera_matrix", source);
  if (m.size() != 9 || m[3] != 0 || m[6] != 0 || m[7] != 0 || m[8] != 1) {
    RefuseLens(source, "`camera_matrix` must be the nine numbers fx 0 cx, 0 fy cy, 0 0 1");
  }
  const double longer = std::max(lens.width, lens.height);
  if (std::min(m[0], m[4]) < longer / 20 || std::max(m[0], m[4]) > longer * 100) {
    RefuseLens(source, "the focal lengths in `camera_matrix` are not those of a camera, in pixels");
  }
  if (m[2] < 0 || m[2] > lens.width || m[5] < 0 || m[5] > lens.height) {
    RefuseLens(source, "the centre in `camera_matrix` lies outside the picture");
  }
  lens.fx = {m[0]};
  lens.fy = {m[4]};
  lens.centre = {m[2], m[5]};
}

void ReadDistortion(const cv::FileStorage& file, std::string_view source, Lens& lens) {
  const std::string model = file["distortion_model"].string();
  if (model == "equidistant" || model == "fisheye" ||
      static_cast<int>(file["fisheye_model"]) == 1) {
    RefuseLens(source, "it uses the fisheye model, which Umpire does not read");
  }
  const std::vector<double> terms = LensNumbers(file, "distortion_coefficients", source);
  if (terms.size() < 4) RefuseLens(source, "`distortion_coefficients` needs 4, 5 or 8 numbers");
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (i < lens.distortion.size()) {
      lens.distortion[i] = terms[i];
    } else if (terms[i] != 0) {
      RefuseLens(source, "it has thin-prism or tilt terms, which Umpire does not read");
    }
  }
}

std::string MatrixText(std::string_view key, std::size_t rows, std::span<const double> numbers) {
  std::string data;
  for (const double number : numbers)
    data += fmt::format("{}{:#}", data.empty() ? "" : ", ", number);
  return fmt::format("{}: !!opencv-matrix\n   rows: {}\n   cols: {}\n   dt: d\n   data: [ {} ]\n",
                     key, rows, numbers.size() / rows, data);
}

// Scaling rounds the size to whole, and often even, pixels.
bool HasShapeOf(const Lens& lens, const PictureShape& picture) {
  const double across = static_cast<double>(picture.width) / lens.width;
  const double down = static_cast<double>(picture.height) / lens.height;
  return std::abs(across / down - 1) *
             std::min({lens.width, lens.height, picture.width, picture.height}) <=
         1.5;
}

Lens ScaledTo(Lens lens, const PictureShape& picture) {
  if (lens.width == picture.width && lens.height == picture.height) return lens;
  const double across = static_cast<double>(picture.width) / lens.width;
  const double down = static_cast<double>(picture.height) / lens.height;
  lens.width = picture.width;
  lens.height = picture.height;
  lens.fx = lens.fx * across;
  lens.fy = lens.fy * down;
  // The picture's corner stays put, and that is half a pixel from the origin.
  lens.centre = {(lens.centre.u + 0.5) * across - 0.5, (lens.centre.v + 0.5) * down - 0.5};
  return lens;
}

}  // namespace

Lens LensFromText(std::string_view text, std::string_view source) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
    RefuseLens(source, "it is empty");
  if (text.size() > kLongestLensFile || text.find('\0') != std::string_view::npos ||
      NestsTooDeeply(text)) {
    RefuseLens(source, "it is not a lens file");
  }
  try {
    const cv::FileStorage file(WithSignature(text),
                               cv::FileStorage::READ | cv::FileStorage::MEMORY);
    Lens lens{.width = LensWholeNumber(file, "image_width", 16, 65535, source),
              .height = LensWholeNumber(file, "image_height", 16, 65535, source)};
    ReadCameraMatrix(file, source, lens);
    ReadDistortion(file, source, lens);
    if (!file["quarter_turns"].empty()) {
      lens.quarter_turns = LensWholeNumber(file, "quarter_turns", 0, 3, source);
    }
    return lens;
  } catch (const cv::Exception&) {
    RefuseLens(source, "it is cut off, or is not in OpenCV's FileStorage form");
  } catch (const std::length_error&) {  // How OpenCV's parser reports an empty key.
    RefuseLens(source, "it is not in OpenCV's FileStorage form");
  }
}

Lens ReadLens(const std::filesystem::path& file) {
  std::error_code ignored;
  std::ifstream stream(file, std::ios::binary);
  if (!stream || std::filesystem::is_directory(file, ignored)) {
    RefuseLens(file.string(), "there is no such file, or it cannot be read");
  }
  std::string text(kLongestLensFile + 1, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(text.size()));
  text.resize(static_cast<std::size_t>(stream.gcount()));
  return LensFromText(text, file.string());
}

std::string LensToText(const Lens& lens) {
  const std::array<double, 9> matrix{
      lens.fx.value, 0, lens.centre.u, 0, lens.fy.value, lens.centre.v, 0, 0, 1};
  const bool rational =
      lens.distortion[5] != 0 || lens.distortion[6] != 0 || lens.distortion[7] != 0;
  std::string text =
      fmt::format("%YAML:1.0\n---\nimage_width: {}\nimage_height: {}\n", lens.width, lens.height);
  text += MatrixText("camera_matrix", 3, matrix);
  text +=
      MatrixText("distortion_coefficients", 1, std::span(lens.distortion).first(rational ? 8 : 5));
  if (lens.quarter_turns) text += fmt::format("quarter_turns: {}\n", *lens.quarter_turns);
  return text;
}

Lens RotatedLens(const Lens& lens, int quarter_turns) {
  Lens turned = lens;
  for (int turn = 0; turn < (quarter_turns % 4 + 4) % 4; ++turn) {
    const Lens before = turned;
    std::swap(turned.width, turned.height);
    std::swap(turned.fx, turned.fy);
    turned.centre = {before.height - 1 - before.centre.v, before.centre.u};
    // The tangential terms are a vector in the picture, (p2, p1), and turn with it.
    turned.distortion[2] = before.distortion[3];
    turned.distortion[3] = -before.distortion[2];
    if (before.quarter_turns) turned.quarter_turns = (*before.quarter_turns + 1) % 4;
  }
  return turned;
}

Lens FitLensToPicture(const Lens& lens, const PictureShape& picture, std::string_view source) {
  if (picture.quarter_turns && lens.quarter_turns) {
    const Lens turned = RotatedLens(lens, *picture.quarter_turns - *lens.quarter_turns);
    if (HasShapeOf(turned, picture)) return ScaledTo(turned, picture);
  }
  if (HasShapeOf(lens, picture)) return ScaledTo(lens, picture);
  if (picture.quarter_turns && !lens.quarter_turns && lens.width > lens.height) {
    // Sensors are wider than high, so this lens was measured on pictures as they were stored.
    const Lens turned = RotatedLens(lens, *picture.quarter_turns);
    if (HasShapeOf(turned, picture)) return ScaledTo(turned, picture);
  }
  throw InputError(fmt::format(
      "{}: this lens is for pictures of {} x {}, but the picture is {} x {}, {}", source,
      lens.width, lens.height, picture.width, picture.height,
      HasShapeOf(RotatedLens(lens, 1), picture)
          ? "and nothing says which way it was turned. Hold the camera as you did to calibrate it, "
            "or leave the lens file out."
          : "which is another shape. Calibrate the camera in this picture mode, or leave the lens "
            "file out."));
}

}  // namespace umpire::calibration
