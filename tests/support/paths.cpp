#include "tests/support/paths.h"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace umpire::test {

std::filesystem::path SourcePath(std::string_view relative) {
  return absolute(std::filesystem::path(UMPIRE_SOURCE_DIR) / relative).make_preferred();
}

std::filesystem::path ProgramPath() { return std::filesystem::path(UMPIRE_BINARY_DIR) / "umpire"; }

std::string ReadWhole(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

Scratch::Scratch() {
  // Under Wine the host's programs must be able to reach it too.
  const char* given = std::getenv("TMPDIR");
  const auto parent = std::filesystem::absolute(given != nullptr ? given : "/tmp").make_preferred();
  for (std::random_device random; folder_.empty() || !create_directory(folder_);)
    folder_ = parent / ("umpire-test-" + std::to_string(random()));
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path Scratch::Write(std::string_view name, std::string_view bytes) const {
  std::filesystem::path file = folder_ / name;
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace umpire::test
