#pragma once

#include <optional>
#include <string>

#include "overlay/toolkit/file_chooser.h"
#include "session/setup/camera_setup.h"

namespace umpire::overlay::setup {

// The fields in which a player chooses a webcam, a phone's stream, a video file, or none.
class CameraPicker {
 public:
  struct Picked {
    std::string address;         // As it was given, unless the player has changed it.
    bool wants_webcams = false;  // They are to be listed afresh.
  };

  [[nodiscard]] Picked Draw(const std::string& address, const session::Webcams& webcams);

  // Whether its own dialog is in front.
  [[nodiscard]] bool IsChoosing() const { return chooser_.IsOpen(); }

 private:
  void DrawStream(std::string& address);
  void DrawFile(std::string& address);

  std::optional<session::CameraKind> kind_;  // At first, that of the address given.
  std::string typed_stream_;
  FileChooser chooser_;
};

}  // namespace umpire::overlay::setup
