#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace umpire::record {

// What is wrong with one file, gathered so that all of it can be told at once.
class Diagnostics {
 public:
  explicit Diagnostics(std::string_view file) : file_(file) {}

  // `text` gives the cause and the remedy. Line 0 is the file as a whole. A fault that is already
  // known is dropped, since an alias repeats its faults. Throws once there are too many to read.
  void Add(int line, std::string text);
  // For a fault that makes the rest of the file unreadable.
  [[noreturn]] void Stop(int line, std::string text);

  // The same form of line as a fault has, for a warning.
  [[nodiscard]] std::string Placed(int line, const std::string& text) const;

  // Goes up with each call of Add, so that a reader can tell whether some part was sound.
  [[nodiscard]] std::size_t Count() const { return count_; }
  // Throws InputError with one fault to a line, in the file's order.
  void ThrowIfAny() const;

 private:
  [[nodiscard]] std::string Message() const;

  std::string file_;
  std::vector<std::pair<int, std::string>> faults_;
  std::size_t count_ = 0;
};

}  // namespace umpire::record
