#include "calibration/lens_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fstream>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "calibration/lens_fields.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::calibration {
namespace {

constexpr std::size_t kLongestLensFile = 4 << 20;  // Some tools keep every corner that they saw.

// Our own name for a field, and then what other tools call it.
using KeyNames = std::initializer_list<std::string_view>;

[[noreturn]] void RefuseLens(std::string_view source, std::string_view cause) {
  throw InputError(fmt::format("{}: {}. Make a lens file with `umpire calibrate`.", source, cause));
}

// So that Camera_Matrix and cameraMatrix are both camera_matrix.
std::string FoldedKey(std::string_view key) {
  std::string folded;
  for (const unsigned char c : key) {
    if (c != '_' && c != ' ' && c != '-') folded += static_cast<char>(std::tolower(c));
  }
  return folded;
}

// Its functions throw InputError with the cause alone.
class LensReader {
 public:
  explicit LensReader(LensFields fields) : fields_(std::move(fields)) {}

  [[nodiscard]] Lens Read() const {
    Lens lens;
    ReadSize(lens);
    ReadCameraMatrix(lens);
    ReadDistortion(lens);
    if (Find({"quarter_turns"}) != nullptr) lens.quarter_turns = Whole({"quarter_turns"}, 0, 3);
    return lens;
  }

 private:
  [[nodiscard]] const LensField* Find(KeyNames names) const {
    for (const std::string_view name : names) {
      if (const auto exact = fields_.find(name); exact != fields_.end()) return &exact->second;
      for (const auto& [key, field] : fields_) {
        if (FoldedKey(key) == FoldedKey(name)) return &field;
      }
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<double> Numbers(KeyNames names) const {
    const LensField* field = Find(names);
    if (field == nullptr) throw InputError(fmt::format("it has no `{}`", *names.begin()));
    if (!field->numbers)
      throw InputError(fmt::format("`{}` holds something that is not a number", *names.begin()));
    return *field->numbers;
  }

  // The number at `index` of a field that holds `count`.
  [[nodiscard]] int Whole(KeyNames names, int least, int most, std::size_t index = 0,
                          std::size_t count = 1) const {
    const std::vector<double> numbers = Numbers(names);
    if (numbers.size() != count || numbers[index] < least || numbers[index] > most ||
        numbers[index] != std::floor(numbers[index])) {
      throw InputError(fmt::format("`{}` must be {} from {} to {}", *names.begin(),
                                   count == 1 ? "a whole number" : "two whole numbers", least,
                                   most));
    }
    return static_cast<int>(numbers[index]);
  }

  void ReadSize(Lens& lens) const {
    constexpr int kLeast = 16;
    constexpr int kMost = 65535;
    const KeyNames both{"image_size", "camera_resolution", "resolution"};
    const bool apart = Find({"image_width"}) != nullptr || Find(both) == nullptr;
    lens.width =
        apart ? Whole({"image_width", "width"}, kLeast, kMost) : Whole(both, kLeast, kMost, 0, 2);
    lens.height =
        apart ? Whole({"image_height", "height"}, kLeast, kMost) : Whole(both, kLeast, kMost, 1, 2);
  }

  void ReadCameraMatrix(Lens& lens) const {
    const std::vector<double> m = Numbers({"camera_matrix", "intrinsic_matrix", "K", "mtx"});
    if (m.size() != 9 || m[3] != 0 || m[6] != 0 || m[7] != 0 || m[8] != 1)
      throw InputError("`camera_matrix` must be the nine numbers fx 0 cx, 0 fy cy, 0 0 1");
    const double longer = std::max(lens.width, lens.height);
    if (std::min(m[0], m[4]) < longer / 20 || std::max(m[0], m[4]) > longer * 100)
      throw InputError("the focal lengths in `camera_matrix` are not those of a camera, in pixels");
    if (m[2] < 0 || m[2] > lens.width || m[5] < 0 || m[5] > lens.height)
      throw InputError("the centre in `camera_matrix` lies outside the picture");
    lens.fx = {m[0]};
    lens.fy = {m[4]};
    lens.centre = {m[2], m[5]};
  }

  void ReadDistortion(Lens& lens) const {
    const LensField* model = Find({"distortion_model"});
    const LensField* fisheye = Find({"fisheye_model"});
    if ((model != nullptr && (model->word == "equidistant" || model->word == "fisheye")) ||
        (fisheye != nullptr && fisheye->numbers == std::vector{1.0})) {
      throw InputError("it uses the fisheye model, which Umpire does not read");
    }
    const std::vector<double> terms = Numbers(
        {"distortion_coefficients", "distortion_coeffs", "dist_coeffs", "dist_coeff", "D", "dist"});
    if (terms.size() < 4) throw InputError("`distortion_coefficients` needs 4, 5 or 8 numbers");
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (i < lens.distortion.size()) {
        lens.distortion[i] = terms[i];
      } else if (terms[i] != 0) {
        throw InputError("it has thin-prism or tilt terms, which Umpire does not read");
      }
    }
  }

  LensFields fields_;
};

Lens ReadLensText(std::string_view text) {
  try {
    return LensReader(ParseLensFields(text)).Read();
  } catch (const InputError& error) {
    // Version 0.1 opened OpenCV's dialect without its first line, so that must still open.
    try {
      return LensReader(ParseLensFields(fmt::format("%YAML:1.0\n{}", text))).Read();
    } catch (const InputError&) {
      throw error;
    }
  }
}

}  // namespace

Lens LensFromText(std::string_view text, std::string_view source) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
    RefuseLens(source, "it is empty");
  if (text.size() > kLongestLensFile) RefuseLens(source, "it is not a lens file: it is over 4 MB");
  try {
    return ReadLensText(text);
  } catch (const InputError& error) {
    if (text.find("[image]") == std::string_view::npos) RefuseLens(source, error.what());
    throw InputError(
        fmt::format("{}: this is ROS's .ini form of a lens, which Umpire does not read. Use the "
                    ".yaml file that "
                    "ROS saved with it, or make one with `camera_calibration_parsers convert`.",
                    source));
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
  const cv::Matx33d matrix(lens.fx.value, 0, lens.centre.u, 0, lens.fy.value, lens.centre.v, 0, 0,
                           1);
  const bool rational =
      lens.distortion[5] != 0 || lens.distortion[6] != 0 || lens.distortion[7] != 0;
  const cv::Mat distortion(cv::Matx<double, 1, 8>(lens.distortion.data()));
  cv::FileStorage file(".yaml", cv::FileStorage::WRITE | cv::FileStorage::MEMORY);
  file << "image_width" << lens.width << "image_height" << lens.height;
  file << "camera_matrix" << cv::Mat(matrix);
  file << "distortion_coefficients" << distortion.colRange(0, rational ? 8 : 5);
  if (lens.quarter_turns) file << "quarter_turns" << *lens.quarter_turns;
  return file.releaseAndGetString();
}

}  // namespace umpire::calibration
