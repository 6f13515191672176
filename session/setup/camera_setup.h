// Which camera watches the table, and through which lens.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "session/setup/background_task.h"
#include "vision/sources/cameras.h"

namespace umpire::session {

// It is no part of the game file, which may go to another club.
struct CameraSetup {
  std::string address;         // A device, a stream's URL or a video file. Empty for none.
  std::filesystem::path lens;  // A lens file. Empty for none.
  std::vector<std::string>
      further;  // The addresses of further cameras. One that is not chosen yet is empty.
  bool operator==(const CameraSetup&) const = default;

  // Of all that are chosen, or none if the first is not.
  [[nodiscard]] std::vector<std::string> Addresses() const;
};

enum class CameraKind { kNone, kWebcam, kStream, kVideoFile };

// By the form of the address alone.
[[nodiscard]] CameraKind KindOfCamera(const std::string& address);
[[nodiscard]] bool IsLiveCamera(const std::string& address);

[[nodiscard]] inline std::string NameOfCamera(std::size_t index) {
  return "Camera " + std::to_string(index + 1);
}
// For showing to players: "game.mp4". It never holds a stream's password.
[[nodiscard]] std::string DescribeCamera(const std::string& address);

// In lower case, each with its dot.
[[nodiscard]] std::vector<std::string> VideoExtensions();
[[nodiscard]] std::vector<std::string> VideoAndPhotoExtensions();
[[nodiscard]] bool HasVideoOrPhotoExtension(const std::filesystem::path& file);

// Has no value until they have been listed.
using Webcams = std::optional<std::vector<vision::CameraInfo>>;

// `webcams` must belong to the object that owns `task`.
void StartListingWebcams(BackgroundTask& task, Webcams& webcams);

}  // namespace umpire::session
