#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

namespace umpire::vision {

// Warnings for the players. The same words are never given twice.
class Notices {
 public:
  void Add(const std::string& text) {
    if (given_.insert(text).second) waiting_.push_back(text);
  }
  [[nodiscard]] std::vector<std::string> Take() { return std::exchange(waiting_, {}); }

 private:
  std::set<std::string> given_;
  std::vector<std::string> waiting_;
};

}  // namespace umpire::vision
