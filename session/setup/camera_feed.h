#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "calibration/lens.h"
#include "session/picture.h"
#include "session/setup/camera_setup.h"
#include "session/setup/edit/edit_history.h"
#include "vision/sources/frame.h"
#include "vision/survey/survey.h"

namespace umpire::session {

// What one picture showed of the table.
struct SurveyAttempt {
  std::optional<vision::Survey> survey;
  std::vector<vision::SetupWarning> warnings;  // The survey's; or why there is none.
  std::vector<vision::AnchorInView> anchors;   // Only when there is none.
  std::vector<vision::Sighting> unlisted;      // Markers for bases, that are on no unit.
  Millimetres advised_marker_size;             // By the survey, or else by the picture's size.
};

struct CameraFeedView {
  // Its `colour` is empty until there is one, and its `camera` null until the anchors are read.
  Picture picture;
  std::vector<cv::Mat> further;  // The pictures of the further cameras that are chosen.
  Picture stitched;  // With those, all of them squared to the table as they were last surveyed.
  std::optional<Seconds> duration;               // Of a video file. A camera has none.
  Seconds moment;                                // At which a video file stands.
  std::shared_ptr<const SurveyAttempt> attempt;  // The latest. Null before the first.
  std::string status;                            // Why there is no picture, or no new one.
  std::string lens_error;

  // To lay under a map.
  [[nodiscard]] const Picture& OfTable() const { return stitched.squared ? stitched : picture; }
};

// The picture while a game is set up, and a survey of it that keeps up with the game. A camera is
// shown live, and a video file stands still at a chosen moment. No call waits.
class CameraFeed {
 public:
  explicit CameraFeed(const Executor& executor) : executor_(executor) {}
  ~CameraFeed() { Close(); }
  CameraFeed(const CameraFeed&) = delete;
  CameraFeed& operator=(const CameraFeed&) = delete;

  // Call it for as long as the picture is wanted.
  void Poll(const CameraSetup& camera, const EditHistory::Version& game);
  // Lets go of the camera, until the next Poll.
  void Close();
  void Seek(Seconds moment) { view_.moment = moment; }
  [[nodiscard]] const CameraFeedView& View() const { return view_; }

 private:
  class Source;

  using Frames = std::vector<std::optional<vision::Frame>>;  // One for each source.
  void Open(const std::vector<std::string>& addresses);
  void ShowFrames(const Frames& frames, const std::vector<cv::Mat>& colours);
  void ReadLens(const std::filesystem::path& file);
  void Fetch();
  void Survey(const EditHistory::Version& game);

  const Executor& executor_;
  CameraFeedView view_;
  std::vector<std::string> addresses_;
  std::filesystem::path lens_file_;
  std::shared_ptr<std::deque<Source>> sources_;
  std::optional<calibration::Lens> lens_;
  std::optional<Seconds> fetched_moment_;
  Frames frames_;
  EditHistory::Version surveyed_game_;
  Seconds surveyed_time_;
  BackgroundTask fetching_{executor_}, surveying_{executor_}, reading_lens_{executor_};
};

}  // namespace umpire::session
