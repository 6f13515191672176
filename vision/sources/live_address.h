// What a player may give as a camera.
#pragma once

#include <optional>
#include <string>

namespace umpire::vision {

struct LiveAddress {
  enum class Kind { kDevice, kStream, kFile };
  Kind kind = Kind::kFile;
  std::string target;  // The device, URL or path.
  std::string shown;   // The same with no password, for messages.
};

// The device or URL that `address` names, or nullopt if it can only be a file. With no scheme, a
// host and port or an IP address is a URL, unless there is a file of that name.
[[nodiscard]] std::optional<LiveAddress> AsCameraAddress(const std::string& address);

// The same, and a number is that camera. Throws InputError for an empty address, and for a URL that
// no camera would have.
[[nodiscard]] LiveAddress ParseLiveAddress(const std::string& address);

}  // namespace umpire::vision
