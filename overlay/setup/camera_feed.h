#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "calibration/lens.h"
#include "overlay/setup/desk.h"
#include "session/picture.h"
#include "session/setup/edit/edit_history.h"
#include "vision/survey/survey.h"

namespace umpire::vision {
class Frame;
}

namespace umpire::overlay::setup {

// What one picture showed of the table.
struct TableLook {
  std::vector<vision::AnchorInView> anchors;
  std::optional<vision::Survey> survey;
  std::string trouble;  // Why there is no survey.
};

// The picture while a game is set up, and a survey of it that keeps up with the game. A camera is
// shown live, and a video file stands still at a chosen moment. No call waits.
class CameraFeed {
 public:
  CameraFeed() = default;
  ~CameraFeed() { Close(); }
  CameraFeed(const CameraFeed&) = delete;
  CameraFeed& operator=(const CameraFeed&) = delete;

  // Call it each frame in which the picture is wanted.
  void Update(Window& window, const Rig& rig, const Draft& draft);
  // Lets go of the camera, until the next Update.
  void Close();

  // Its `colour` is empty until there is one, and its `camera` null until the anchors are read.
  [[nodiscard]] const session::Picture& GetPicture() const { return picture_; }
  [[nodiscard]] const std::shared_ptr<const vision::Frame>& GetFrame() const { return frame_; }
  [[nodiscard]] const std::optional<TableLook>& Look() const { return look_; }
  // Why there is no picture, or no new one; else empty.
  [[nodiscard]] std::string Status() const;
  [[nodiscard]] const std::string& LensError() const { return reading_lens_.Error(); }

  // A video file's length; nullopt for a camera.
  [[nodiscard]] std::optional<Seconds> Duration() const { return duration_; }
  Seconds moment;  // Of a video file.

 private:
  class Source;

  void Open(const std::string& camera);
  void ReadLens(const std::filesystem::path& file);
  void Fetch();
  void Survey(const Draft& draft);

  Rig rig_;
  std::shared_ptr<Source> source_;
  std::optional<calibration::Lens> lens_;
  std::optional<Seconds> duration_, fetched_moment_;
  std::string status_;
  std::shared_ptr<const vision::Frame> frame_;
  session::Picture picture_;
  std::optional<TableLook> look_;
  std::size_t surveyed_version_ = 0;
  Seconds surveyed_time_;
  Errand fetching_, surveying_, reading_lens_;
};

}  // namespace umpire::overlay::setup
