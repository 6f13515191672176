#include "overlay/phones/gate.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <random>

#include "overlay/phones/limits.h"

namespace umpire::overlay::phones {

std::string RandomToken() {
  std::random_device source;
  std::string token;
  for (int word = 0; word < 4; ++word) token += fmt::format("{:08x}", source());
  return token;
}

bool Gate::IsWithinRate(const std::string& from, Seconds now) {
  constexpr std::size_t kMostAddresses = 1024;
  const std::scoped_lock lock(mutex_);
  if (allowances_.size() >= kMostAddresses) allowances_.clear();
  Allowance& left = allowances_.try_emplace(from, Allowance{kRequestBurst, now}).first->second;
  left = {std::min(kRequestBurst, left.requests + (now - left.at).value * kRequestsASecond), now};
  if (left.requests < 1) return false;
  --left.requests;
  return true;
}

// It takes the same time however much of a guess is right.
bool Gate::HasSecret(const std::string& path) const {
  if (path.size() < prefix_.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < prefix_.size(); ++i) difference |= path[i] ^ prefix_[i];
  return difference == 0;
}

// Any other name may be a stranger's site, which has been pointed at this computer.
bool Gate::IsOwnHost(const RequestHead& head) const {
  const auto is = [&](const std::string& name) {
    return head.host == fmt::format("{}:{}", name, port_) || (port_ == 80 && head.host == name);
  };
  return is(host_) || is(head.to) || (head.to == "127.0.0.1" && is("localhost"));
}

std::optional<Refusal> Gate::Check(const RequestHead& head, Seconds now) {
  if (!IsWithinRate(head.from, now)) return Refusal{429, "Too many requests. Wait a moment."};
  if (!HasSecret(head.path)) return Refusal{404, "Not found. Scan the code on the laptop."};
  const bool is_post = head.method == "POST";
  const bool is_own_origin = head.origin ? *head.origin == "http://" + head.host : !is_post;
  if (!IsOwnHost(head) || !is_own_origin)
    return Refusal{403, "Open the address that the laptop shows."};
  if (!is_post && head.method != "GET") return Refusal{405, "Only GET and POST are answered."};
  if (head.is_encoded) return Refusal{415, "Send it whole and plain."};
  if (!is_post) return std::nullopt;
  std::size_t bytes = 0;
  const std::string length = head.content_length.value_or("");
  const auto [end, error] = std::from_chars(length.data(), length.data() + length.size(), bytes);
  if (error != std::errc() || end != length.data() + length.size())
    return Refusal{411, "Say how long it is."};
  if (head.path == prefix_ + "photo") {
    if (bytes > kMostPhotoBytes)
      return Refusal{413, "A photo may have 25 MB at most. Take a smaller one."};
  } else if (bytes > kMostTapBytes) {
    return Refusal{413, "That is too long."};
  }
  return std::nullopt;
}

}  // namespace umpire::overlay::phones
