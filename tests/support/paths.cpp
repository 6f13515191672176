#include "tests/support/paths.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace umpire::test {

std::filesystem::path SourcePath(std::string_view relative) {
  return std::filesystem::path(UMPIRE_SOURCE_DIR) / relative;
}

std::filesystem::path ProgramPath() { return std::filesystem::path(UMPIRE_BINARY_DIR) / "umpire"; }

std::string ReadWhole(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

Scratch::Scratch() {
  std::string name = (std::filesystem::temp_directory_path() / "umpire-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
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
