#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace umpire::record {

// Takes each warning, as "NAME:LINE: cause. Remedy." An empty one drops them.
using WarningSink = std::function<void(const std::string&)>;

// The faults of one file, gathered so that all can be told at once, and its warnings. Each `text`
// gives the cause and the remedy. Line 0 is the file as a whole.
class Diagnostics {
 public:
  explicit Diagnostics(std::string_view file, WarningSink warn = {})
      : file_(file), warn_(std::move(warn)) {}

  // A fault that is already known is dropped, since an alias repeats its faults. Throws once there
  // are too many to read.
  void Add(int line, std::string text);
  // For a fault that makes the rest of the file unreadable.
  [[noreturn]] void Stop(int line, std::string text);
  void Warn(int line, const std::string& text) const;

  // Goes up with each call of Add, so that a reader can tell whether some part was sound.
  [[nodiscard]] std::size_t Count() const { return count_; }
  // Throws InputError with one fault to a line, in the file's order.
  void ThrowIfAny() const;

 private:
  [[nodiscard]] std::string WithPlace(int line, const std::string& text) const;
  [[nodiscard]] std::string Message() const;

  std::string file_;
  WarningSink warn_;
  std::vector<std::pair<int, std::string>> faults_;
  std::size_t count_ = 0;
};

}  // namespace umpire::record
