// The top-level keys of a lens file, and their values.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace umpire::calibration {

struct LensField {
  // A number, a list or a matrix by rows. None if it holds anything but finite numbers.
  std::optional<std::vector<double>> numbers;
  std::string word;
};

using LensFields = std::map<std::string, LensField, std::less<>>;

// OpenCV's dialects, which a file declares in its first bytes, go to cv::FileStorage. Standard YAML
// goes to yaml-cpp. Neither reads all of the other's. Throws InputError with the cause alone.
[[nodiscard]] LensFields ParseLensFields(std::string_view bytes);

}  // namespace umpire::calibration
