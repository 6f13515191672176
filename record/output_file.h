// The guard on every file that a command writes: it replaces only an earlier output of its kind.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace umpire::record {

struct OutputKind {
  std::string name;  // Completes "this is not ...": "a battle report".
  // Whether a file that begins with these bytes, up to 64 KB of them, is of this kind.
  std::function<bool(std::string_view start)> recognises;
};

// Make one before the work starts, so that a wrong name costs no time.
class OutputFile {
 public:
  // Throws InputError if `file` is one of `inputs` under any name, is a folder or in a folder that
  // does not exist, or holds something that is not of `kind`. An empty file, a pipe and a device
  // are accepted.
  OutputFile(std::filesystem::path file, OutputKind kind, const std::vector<std::string>& inputs);

  [[nodiscard]] const std::filesystem::path& Path() const { return file_; }
  // Checks the kind once more, and then writes and throws as WriteSafely does.
  void Write(std::string_view bytes) const;

 private:
  void RefuseOtherKind() const;

  std::filesystem::path file_;
  OutputKind kind_;
};

}  // namespace umpire::record
