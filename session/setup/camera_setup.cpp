#include "session/setup/camera_setup.h"

#include <algorithm>

#include "record/words.h"

namespace umpire::session {

std::vector<std::string> CameraSetup::Addresses() const {
  if (address.empty()) return {};
  std::vector<std::string> all{address};
  for (const std::string& other : further) {
    if (!other.empty() && std::ranges::count(all, other) == 0) all.push_back(other);
  }
  return all;
}

CameraKind KindOfCamera(const std::string& address) {
  if (address.empty()) return CameraKind::kNone;
  if (address.find("://") != std::string::npos) return CameraKind::kStream;
  const bool is_file =
      !address.starts_with("/dev/") && std::filesystem::path(address).is_absolute();
  return is_file ? CameraKind::kVideoFile : CameraKind::kWebcam;
}

bool IsLiveCamera(const std::string& address) {
  const CameraKind kind = KindOfCamera(address);
  return kind == CameraKind::kWebcam || kind == CameraKind::kStream;
}

std::string DescribeCamera(const std::string& address) {
  const CameraKind kind = KindOfCamera(address);
  if (kind == CameraKind::kNone) return "None: the map on the screen is the table";
  if (kind == CameraKind::kStream) return "A stream from a phone or a network camera";
  return kind == CameraKind::kWebcam ? address : std::filesystem::path(address).filename().string();
}

std::vector<std::string> VideoExtensions() {
  return {".mp4", ".mov", ".mkv", ".m4v", ".avi", ".webm", ".mts", ".ts", ".mpg", ".wmv", ".3gp"};
}

std::vector<std::string> VideoAndPhotoExtensions() {
  std::vector<std::string> extensions = VideoExtensions();
  extensions.insert(extensions.end(), {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"});
  return extensions;
}

bool HasVideoOrPhotoExtension(const std::filesystem::path& file) {
  const std::string extension = record::LowerCase(file.extension().string());
  return std::ranges::count(VideoAndPhotoExtensions(), extension) > 0;
}

void StartListingWebcams(BackgroundTask& task, Webcams& webcams) {
  webcams.reset();
  task.Start([&webcams]() -> Completion {
    return [&webcams, found = platform::ListCameras()] { webcams = found; };
  });
}

}  // namespace umpire::session
