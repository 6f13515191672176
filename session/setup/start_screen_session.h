// What lies behind the start screen: the recent files, and opening a file of any kind.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "session/setup/next_screen.h"
#include "session/setup/shared_requests.h"

namespace umpire::session {

struct StartView {
  std::optional<std::vector<RecentFile>> recent;  // Newest first, once the list has been read.
  bool opening = false;
  std::optional<RecentFile> match;  // One that waits for the player to resume it or replay it.
  std::filesystem::path video;      // One that waits for its game.
  Webcams webcams;
  std::string error;
};

namespace request {

struct SetUpNewGame {
  bool on_video = false;  // On the picture of the video that waits.
};
// Referees the video that waits.
struct OpenGameOfVideo {
  std::filesystem::path game;
};
struct ResumeMatch {
  RecentFile match;
};
struct ReplayMatch {
  RecentFile match;
};
struct WatchDemo {};
// Lets go of the match or the video that waits.
struct CancelOpening {};

}  // namespace request

using StartRequestBody =
    std::variant<request::SetUpNewGame, request::OpenFile, request::OpenGameOfVideo,
                 request::ResumeMatch, request::ReplayMatch, request::WatchDemo,
                 request::CancelOpening, request::ListWebcams, request::DismissBanners>;

// Used as SetupHost describes.
class StartScreenSession {
 public:
  using Body = StartRequestBody;

  StartScreenSession(SetupHost& host, ToStartScreen start);

  void Submit(const RequestOf<Body>& request);
  void Poll();
  [[nodiscard]] StartView View() const;
  [[nodiscard]] std::optional<NextScreen> TakeNextScreen() { return std::exchange(next_, {}); }

 private:
  void Open(const std::filesystem::path& file);
  void TakeGame(const SavedGame& saved);
  void SetUp(const SavedGame& saved, const CameraSetup& camera);
  void GoToMatch(std::function<ToMatch()> start);
  [[nodiscard]] CameraSetup LastLiveCamera() const;
  [[nodiscard]] RecentFile Remembered(const std::filesystem::path& file,
                                      RecentFile::Kind kind) const;

  SetupHost& host_;
  StartView view_;
  std::filesystem::path to_open_;  // As soon as the recent files are known.
  std::optional<NextScreen> next_;
  BackgroundTask reading_recent_{host_.executor}, opening_{host_.executor};
  BackgroundTask listing_webcams_{host_.executor};
};

}  // namespace umpire::session
