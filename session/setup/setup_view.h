// What the window reads of a game that is being set up, and what it may ask.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "calibration/kit/kit.h"
#include "session/setup/camera_feed.h"
#include "session/setup/edit/game_edit.h"
#include "session/setup/lens_calibration.h"
#include "session/setup/shared_requests.h"

namespace umpire::session {

// The kit that was last saved as a PDF.
struct SavedKit {
  std::filesystem::path file;  // Empty if none was.
  int pages = 0, label_pages = 0, cuts = 0;
  std::vector<std::string> warnings;
  bool outdated = false;  // Markers have changed since.
};

struct SetupView {
  std::shared_ptr<const Game> game;
  bool uncommitted = false;  // The last edits are not yet a step to undo.
  bool can_undo = false, can_redo = false;
  // Why the game cannot be saved; and if it can, what may spoil its play.
  std::vector<std::string> errors, warnings;

  std::filesystem::path file;    // Empty if it was never saved.
  std::filesystem::path folder;  // Where its files go.
  bool unsaved = false;
  bool saving_drops_comments = false;

  CameraSetup camera;
  Webcams webcams;
  CameraFeedView feed;
  LensCalibrationView lens;
  SavedKit kit;
  std::set<MarkerId> already_printed;  // They came with an army file, and are as they came.

  bool working = false;  // An army list is being read, the kit made, or the like.
  bool locked = false;   // It is being saved or its match started, and edits are not taken.
  std::string error_banner, import_banner, saved_banner;
};

namespace request {

// clang-format off
struct CommitEdits {};
struct UndoEdit {};
struct RedoEdit {};
struct ImportArmy { std::filesystem::path file; Owner owner; };

struct SaveArmy { std::filesystem::path file; Owner owner; };
// With no file, it goes beside the game's, and is opened to print.
struct SaveKit { std::filesystem::path file; calibration::KitOptions options; };
struct ShowKit {};

struct ChooseCamera { std::string address; };
struct ChooseFurtherCameras { std::vector<std::string> addresses; };
struct RunCamera { bool on = true; };  // While it is off, the last picture and survey stay.
struct SeekVideo { Seconds moment; };
struct UseLens { std::filesystem::path file; };  // Empty for none.
struct WatchBoard { bool on = true; };
struct AddBoardViews { std::filesystem::path file; };
struct FitLens {};
struct ForgetBoardViews {};

struct SaveGame { std::filesystem::path file; };  // Empty for its own file, or else a new one.
struct SaveAndPlay { bool record_video = false; };
struct LeaveSetup { bool save = true; bool exit = false; };
// clang-format on

}  // namespace request

using SetupRequestBody =
    std::variant<GameEdit, request::CommitEdits, request::UndoEdit, request::RedoEdit,
                 request::ImportArmy, request::SaveArmy, request::SaveKit, request::ShowKit,
                 request::ListWebcams, request::ChooseCamera, request::ChooseFurtherCameras,
                 request::RunCamera, request::SeekVideo, request::UseLens, request::WatchBoard,
                 request::AddBoardViews, request::FitLens, request::ForgetBoardViews,
                 request::SaveGame, request::SaveAndPlay, request::LeaveSetup,
                 request::DismissBanners>;

}  // namespace umpire::session
