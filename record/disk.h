// Whole files, read within a limit and written so that a crash loses nothing.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace umpire::record {

// Throws InputError if `file` is missing, is a folder, cannot be read or has more than `limit`
// bytes. `kind` is what the message calls it: "game file".
[[nodiscard]] std::string ReadBytes(const std::filesystem::path& file, std::size_t limit,
                                    std::string_view kind);

// As ReadBytes, but a longer file gives its first `most` bytes.
[[nodiscard]] std::string ReadStart(const std::filesystem::path& file, std::size_t most,
                                    std::string_view kind);

// Makes or replaces `file`. Whatever happens, power cuts included, it then holds either all of its
// old bytes or all of the new. Throws InputError for a place that cannot be written to, and
// std::runtime_error for a full or failing disk.
void WriteSafely(const std::filesystem::path& file, std::string_view bytes);

// As WriteSafely, but returns false and changes nothing if `file` is already there.
[[nodiscard]] bool WriteNew(const std::filesystem::path& file, std::string_view bytes);

}  // namespace umpire::record
