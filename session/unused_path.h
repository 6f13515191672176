#pragma once

#include <filesystem>
#include <string_view>

namespace umpire::session {

// The first name beside `file` that is not taken, of the form STEM{infix}N{ending}: for
// ("a/elm.match", "-video-", ".mkv") that may be "a/elm-video-2.mkv".
[[nodiscard]] std::filesystem::path FirstUnusedPath(const std::filesystem::path& file,
                                                    std::string_view infix,
                                                    std::string_view ending);

}  // namespace umpire::session
