#include "vision/sources/live_address.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <span>
#include <string_view>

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

bool IsNumber(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](unsigned char c) { return std::isdigit(c); });
}

// The scheme that a phone's app left off "192.168.0.7:8080/video", as a browser would supply it.
std::optional<std::string> MissingScheme(std::string_view address) {
  std::string_view host = address.substr(0, address.find('/'));
  host.remove_prefix(host.rfind('@') + 1);
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && colon > 0 && IsNumber(host.substr(colon + 1))) {
    return host.ends_with(":554") || host.ends_with(":8554") ? "rtsp" : "http";
  }
  const bool is_ipv4 = std::ranges::count(host, '.') == 3 &&
                       host.find_first_not_of("0123456789.") == std::string_view::npos;
  return is_ipv4 ? std::optional("http") : std::nullopt;
}

}  // namespace

std::optional<LiveAddress> AsCameraAddress(const std::string& address) {
  if (address.starts_with("/dev/video") || address.starts_with("/dev/v4l/")) {
    return LiveAddress{LiveAddress::Kind::kDevice, address, address};
  }
  std::error_code no_file;
  if (std::filesystem::exists(address, no_file)) return std::nullopt;
  std::string url = address;
  if (url.find("://") == std::string::npos) {
    const std::optional<std::string> scheme = MissingScheme(address);
    if (!scheme) return std::nullopt;
    url = *scheme + "://" + address;
  }
  const std::size_t scheme_end = url.find("://");
  for (char& c : std::span(url).first(scheme_end)) {
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return LiveAddress{LiveAddress::Kind::kStream, url, WithoutSecrets(url, scheme_end + 3)};
}

LiveAddress ParseLiveAddress(const std::string& address) {
  if (address.empty()) {
    throw InputError("No camera was named. `umpire cameras` lists those that are plugged in.");
  }
  if (IsNumber(address)) {
    return {LiveAddress::Kind::kDevice, address, "camera " + address};
  }
  const std::optional<LiveAddress> live = AsCameraAddress(address);
  if (!live) return {LiveAddress::Kind::kFile, address, address};
  const std::string scheme = live->target.substr(0, live->target.find(':'));
  if (live->kind == LiveAddress::Kind::kStream && scheme != "http" && scheme != "https" &&
      scheme != "rtsp" && scheme != "rtsps") {
    throw InputError(live->shown +
                     ": this is not a camera's address. Give the one that the phone's camera app "
                     "shows, which begins with http:// or rtsp://.");
  }
  return *live;
}

}  // namespace umpire::vision
