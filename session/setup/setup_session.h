#pragma once

#include <map>
#include <optional>
#include <utility>

#include "session/setup/game_saver.h"
#include "session/setup/next_screen.h"
#include "session/setup/setup_view.h"

namespace umpire::session {

// A game that is being set up, with its camera, lens and kit. Used as SetupHost describes. An edit
// shows in the very next view; a request that is refused or fails becomes the error banner.
class SetupSession {
 public:
  using Body = SetupRequestBody;

  SetupSession(SetupHost& host, ToSetup start);

  void Submit(const RequestOf<Body>& request);
  void Poll();
  [[nodiscard]] SetupView View() const;
  [[nodiscard]] std::optional<NextScreen> TakeNextScreen() { return std::exchange(next_, {}); }

 private:
  [[nodiscard]] bool IsLocked() const { return saver_.Busy() || starting_.Busy() || over_; }
  void Edit(const GameEdit& change);
  void Validate();
  void ImportArmy(const request::ImportArmy& wanted);
  void SaveArmy(const request::SaveArmy& wanted);
  void SizeMarkersForCamera();
  void SaveKit(const request::SaveKit& wanted);
  void ChooseCamera(const std::string& address);
  void UseLens(const std::filesystem::path& file);
  void Save(const std::filesystem::path& file, const Completion& then);
  void StartPlaying(bool record_video);
  void Leave(const request::LeaveSetup& wanted);
  void StartWork(std::function<Completion()> work);

  SetupHost& host_;
  SetupView view_;  // Only the parts that none of the members below holds.
  EditHistory history_;
  GameSaver saver_;
  CameraFeed feed_{host_.executor};
  LensCalibration lens_{host_.executor};
  bool camera_runs_ = false, over_ = false, markers_are_sized_ = false;
  std::map<MarkerId, Base> brought_;  // Each marker that an army file brought, with its base.
  EditHistory::Version validated_, game_of_kit_;
  std::optional<NextScreen> next_;
  BackgroundTask validating_{host_.executor}, working_{host_.executor};
  BackgroundTask listing_webcams_{host_.executor}, starting_{host_.executor};
};

}  // namespace umpire::session
