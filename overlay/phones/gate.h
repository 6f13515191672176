// Decides which requests are answered at all, from their first lines alone.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "rules/vocabulary/units.h"

namespace umpire::overlay::phones {

// 128 random bits, in hexadecimal.
[[nodiscard]] std::string RandomToken();

struct RequestHead {
  std::string method, path;
  std::string from, to;  // The addresses of the connection's two ends.
  std::string host;
  std::optional<std::string> origin, content_length;
  bool is_encoded = false;  // It has a transfer or content encoding, or asks for a range.
};

struct Refusal {
  int status = 0;
  std::string text;
};

// Any thread may use it.
class Gate {
 public:
  // `host` is as the address to open has it.
  Gate(std::string host, int port) : host_(std::move(host)), port_(port) {}

  // Everything is served under this path, which is the secret: "/0123…/".
  [[nodiscard]] const std::string& Prefix() const { return prefix_; }
  // `now` is on any steady clock.
  [[nodiscard]] std::optional<Refusal> Check(const RequestHead& head, Seconds now);

 private:
  struct Allowance {
    double requests = 0;
    Seconds at;
  };
  [[nodiscard]] bool IsWithinRate(const std::string& from, Seconds now);
  [[nodiscard]] bool HasSecret(const std::string& path) const;
  [[nodiscard]] bool IsOwnHost(const RequestHead& head) const;

  std::string host_;
  int port_;
  std::string prefix_ = "/" + RandomToken() + "/";
  std::mutex mutex_;
  std::map<std::string, Allowance> allowances_;
};

}  // namespace umpire::overlay::phones
