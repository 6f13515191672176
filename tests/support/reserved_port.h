// A loopback port for a server that a test starts.
#pragma once

#include <memory>
#include <string>

namespace umpire::test {

// It is not given to any other test, even while no server listens on it.
class ReservedPort {
 public:
  ReservedPort();

  [[nodiscard]] const std::string& Number() const { return number_; }
  [[nodiscard]] std::string Url(const std::string& scheme) const {
    return scheme + "://127.0.0.1:" + number_ + "/table";
  }

 private:
  std::shared_ptr<void> holder_;
  std::string number_;
};

}  // namespace umpire::test
