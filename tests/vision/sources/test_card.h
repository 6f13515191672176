// A tiny film whose every frame says which it is, and which way up.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "vision/sources/frame.h"

namespace umpire::test {

// Six seconds at ten frames a second, 128 by 64. The top-left quarter is red, and the brightness of
// the right half counts the frames. `filter` is a further FFmpeg filter, such as "transpose=1".
std::filesystem::path WriteTestCard(const std::filesystem::path& file,
                                    const std::vector<std::string>& options = {"-c:v", "libx264",
                                                                               "-g", "10"},
                                    const std::string& filter = "null");

[[nodiscard]] int NumberOnTestCard(const vision::Frame& frame);

// Checks each of the ways in which a frame gives its picture.
void ExpectUprightTestCard(const vision::Frame& frame);

}  // namespace umpire::test
