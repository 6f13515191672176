#include "vision/sources/live_address.h"

#include <algorithm>
#include <cctype>

#include "rules/vocabulary/input_error.h"

namespace umpire::vision {
namespace {

// Cameras take passwords before the host, and also in the query.
std::string WithoutSecrets(std::string url, std::size_t host_at) {
  if (const std::size_t at = url.rfind('@'); at != std::string::npos && at >= host_at) {
    if (url.find('?') < at) return url.substr(0, host_at) + "…";  // Either may be in a password.
    url.erase(host_at, at + 1 - host_at);
  }
  return url.substr(0, url.find('?'));
}

}  // namespace

LiveAddress ParseLiveAddress(const std::string& address) {
  if (address.empty()) {
    throw InputError("No camera was named. `umpire cameras` lists those that are plugged in.");
  }
  if (std::ranges::all_of(address, [](unsigned char c) { return std::isdigit(c); })) {
    return {LiveAddress::Kind::kDevice, "/dev/video" + address, "camera " + address};
  }
  if (address.starts_with("/dev/video") || address.starts_with("/dev/v4l/")) {
    return {LiveAddress::Kind::kDevice, address, address};
  }
  const std::size_t scheme_end = address.find("://");
  if (scheme_end == std::string::npos) return {LiveAddress::Kind::kFile, address, address};

  std::string scheme = address.substr(0, scheme_end);
  for (char& c : scheme) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const std::string url = scheme + address.substr(scheme_end);
  const std::string shown = WithoutSecrets(url, scheme_end + 3);
  if (scheme != "http" && scheme != "https" && scheme != "rtsp" && scheme != "rtsps") {
    throw InputError(shown +
                     ": this is not a camera's address. Give the one that the phone's camera app "
                     "shows, which begins with http:// or rtsp://.");
  }
  return {LiveAddress::Kind::kStream, url, shown};
}

}  // namespace umpire::vision
