// Lens files, which are OpenCV's FileStorage YAML.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "calibration/lens.h"

namespace umpire::calibration {

// Also takes FileStorage's XML and JSON, and plain YAML such as that of ROS. `source` names the
// text in messages. Throws InputError for anything that is not a usable lens.
[[nodiscard]] Lens LensFromText(std::string_view text, std::string_view source);
[[nodiscard]] Lens ReadLens(const std::filesystem::path& file);

// Reads back exactly. To keep it in a file, hand the text to the safe writer in record/.
[[nodiscard]] std::string LensToText(const Lens& lens);

}  // namespace umpire::calibration
