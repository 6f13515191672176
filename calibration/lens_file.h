// Lens files, which are OpenCV's FileStorage YAML, and fitting a lens to the picture in hand.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "calibration/lens.h"

namespace umpire::calibration {

// Also takes FileStorage's XML and JSON, and the YAML of ROS. `source` names the text in messages.
// Throws InputError for anything that is not a usable lens.
[[nodiscard]] Lens LensFromText(std::string_view text, std::string_view source);
[[nodiscard]] Lens ReadLens(const std::filesystem::path& file);

// Reads back exactly. To keep it in a file, hand the text to the safe writer in record/.
[[nodiscard]] std::string LensToText(const Lens& lens);

// The same lens, for its picture turned clockwise by `quarter_turns`, which may be negative.
[[nodiscard]] Lens RotatedLens(const Lens& lens, int quarter_turns);

struct PictureShape {
  int width = 0, height = 0;  // Upright, as the picture is worked on.
  // Clockwise quarter turns that its rotation tag asked for. Unknown where it has no tag.
  std::optional<int> quarter_turns;
};

// The lens for this picture: scaled where only the resolution differs, and turned where the
// rotation tag says which way. Throws InputError, naming `source` (the lens file), for a picture of
// another shape, or one that lies on its side with nothing to say which side.
[[nodiscard]] Lens FitLensToPicture(const Lens& lens, const PictureShape& picture,
                                    std::string_view source = "the lens file");

}  // namespace umpire::calibration
