// Where tests find the project's files, and where they may write.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace umpire::test {

// A file of the checkout, such as "samples/elm-ford/game.yaml".
[[nodiscard]] std::filesystem::path SourcePath(std::string_view relative);

// The `umpire` of this build.
[[nodiscard]] std::filesystem::path ProgramPath();

[[nodiscard]] std::string ReadWhole(const std::filesystem::path& file);

// A new folder that is deleted with everything in it.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] const std::filesystem::path& Folder() const { return folder_; }
  std::filesystem::path operator/(std::string_view name) const {
    return (folder_ / name).make_preferred();
  }

  // Returns the file's path.
  std::filesystem::path Write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace umpire::test
