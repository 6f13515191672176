#pragma once

#include <string>
#include <vector>

#include "overlay/frame/file_chooser.h"
#include "overlay/setup/errand.h"
#include "vision/sources/cameras.h"

namespace umpire::overlay::setup {

// Whether an address names a video file, by its form alone.
[[nodiscard]] bool NamesAFile(const std::string& camera);

// For showing to players: "game.mp4". It never holds a stream's password.
[[nodiscard]] std::string DescribeCamera(const std::string& camera);

// The endings that a file chooser offers.
[[nodiscard]] std::vector<std::string> VideoEndings();
[[nodiscard]] std::vector<std::string> VideoAndPhotoEndings();

// The fields in which a player chooses a camera, a phone's stream, a video file, or none.
class CameraPicker {
 public:
  void Draw(Window& window, std::string& camera);

  // Whether its own dialog is in front.
  [[nodiscard]] bool IsChoosing() const { return chooser_.IsOpen(); }

 private:
  enum class Kind { kNone, kDevice, kStream, kFile };

  void Follow(const std::string& camera);
  void ListDevices();
  void DrawDevices(std::string& camera);
  void DrawStream(std::string& camera);
  void DrawFile(std::string& camera);

  bool begun_ = false;
  Kind kind_ = Kind::kNone;
  std::vector<vision::CameraInfo> devices_;
  std::string stream_;
  Errand listing_;
  FileChooser chooser_;
};

}  // namespace umpire::overlay::setup
