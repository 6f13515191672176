// What a player may give as a camera.
#pragma once

#include <string>

namespace umpire::vision {

struct LiveAddress {
  enum class Kind { kDevice, kStream, kFile };
  Kind kind = Kind::kFile;
  std::string target;  // The device, URL or path.
  std::string shown;   // The same with no password, for messages.
};

// Throws InputError for an empty address, and for a URL that no camera would have.
[[nodiscard]] LiveAddress ParseLiveAddress(const std::string& address);

}  // namespace umpire::vision
