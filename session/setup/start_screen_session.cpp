#include "session/setup/start_screen_session.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <memory>

#include "record/match.h"
#include "rules/vocabulary/overloaded.h"
#include "session/setup/edit/table_edits.h"
#include "vision/sources/recording.h"

namespace umpire::session {

StartScreenSession::StartScreenSession(SetupHost& host, ToStartScreen start)
    : host_(host), to_open_(std::move(start.open)) {
  reading_recent_.Start([this, &host]() -> Completion {
    std::vector<RecentFile> recent = ReadRecoveryCopies(host.recovery_folder);
    std::ranges::move(host.recent.Read(), std::back_inserter(recent));
    return [this, recent] { view_.recent = recent; };
  });
}

void StartScreenSession::Submit(const RequestOf<Body>& request) {
  if (!MaySetUp(request.by)) return;
  SetupHost* host = &host_;
  view_.error.clear();
  std::visit(
      Overloaded{
          [&](const request::SetUpNewGame& wanted) {
            SetUp({.game = NewGame()},
                  wanted.on_video ? CameraSetup{view_.video.string()} : LastLiveCamera());
          },
          [&](const request::OpenFile& wanted) {
            view_.match.reset();
            view_.video.clear();
            to_open_ = wanted.file;
          },
          [&](const request::OpenGameOfVideo& wanted) { to_open_ = wanted.game; },
          [&](const request::ResumeMatch& wanted) {
            GoToMatch([host, wanted] { return StartMatch(*host, wanted.match); });
          },
          [&](const request::ReplayMatch& wanted) {
            GoToMatch([host, wanted] {
              ToMatch replay{StartReplay(wanted.match.file, host->wake)};
              host->recent.Add(wanted.match);
              return replay;
            });
          },
          [&](request::WatchDemo) {
            GoToMatch(
                [host] { return ToMatch{StartPlay(host->demo(), host->wake), host->demo_notice}; });
          },
          [&](request::CancelOpening) {
            view_.match.reset();
            view_.video.clear();
          },
          [&](request::ListWebcams) { StartListingWebcams(listing_webcams_, view_.webcams); },
          [](request::DismissBanners) {}},
      request.what);
}

void StartScreenSession::Poll() {
  for (BackgroundTask* task : {&reading_recent_, &opening_, &listing_webcams_}) {
    task->Poll(view_.error);
  }
  if (view_.recent && !to_open_.empty() && !opening_.Busy()) Open(std::exchange(to_open_, {}));
}

StartView StartScreenSession::View() const {
  StartView view = view_;
  view.opening = opening_.Busy() || !to_open_.empty();
  return view;
}

void StartScreenSession::Open(const std::filesystem::path& file) {
  opening_.Start([this, file]() -> Completion {
    if (record::Match::IsMatch(file)) {
      return [this, file, title = record::Match::OpenReadOnly(file).CurrentGame().title] {
        view_.video.clear();
        view_.match = Remembered(file, RecentFile::Kind::kMatch);
        view_.match->title = title;
      };
    }
    if (vision::IsPhotoFile(file)) {
      return [this, photo = ToPhoto{file, vision::LoadPhoto(file)}] { next_ = photo; };
    }
    if (HasVideoOrPhotoExtension(file)) {
      static_cast<void>(vision::Recording({file}));  // Throws if it cannot be played.
      return [this, file] { view_.video = file; };
    }
    return [this, saved = OpenGame(file)] { TakeGame(saved); };
  });
}

void StartScreenSession::TakeGame(const SavedGame& saved) {
  RecentFile game = Remembered(saved.file, RecentFile::Kind::kGame);
  game.title = saved.game.title;
  if (game.kind == RecentFile::Kind::kRecoveryCopy) {
    next_ = ToSetup{.game = saved.game, .camera = LastLiveCamera(), .recovery_copy = saved.file};
  } else if (view_.video.empty()) {
    host_.executor([host = &host_, game] { host->recent.Add(game); });
    SetUp(saved, game.camera);
  } else {
    // A lens belongs to a camera, and the video may be from another.
    if (game.camera.address != view_.video) game.camera = {view_.video.string()};
    GoToMatch([host = &host_, game] { return StartMatch(*host, game); });
  }
}

void StartScreenSession::SetUp(const SavedGame& saved, const CameraSetup& camera) {
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  next_ =
      ToSetup{saved.game, saved, camera, host_.recovery_folder / (std::to_string(now) + ".yaml")};
}

void StartScreenSession::GoToMatch(std::function<ToMatch()> start) {
  view_.match.reset();
  opening_.Start([this, start = std::move(start)]() -> Completion {
    return [this, match = std::make_shared<ToMatch>(start())] { next_ = std::move(*match); };
  });
}

// A club seldom has two.
CameraSetup StartScreenSession::LastLiveCamera() const {
  for (const RecentFile& recent : view_.recent.value_or(std::vector<RecentFile>())) {
    if (IsLiveCamera(recent.camera.address)) return recent.camera;
  }
  return {};
}

RecentFile StartScreenSession::Remembered(const std::filesystem::path& file,
                                          RecentFile::Kind kind) const {
  const auto known = std::ranges::find(*view_.recent, file, &RecentFile::file);
  return known != view_.recent->end() ? *known : RecentFile{kind, file, "", LastLiveCamera()};
}

}  // namespace umpire::session
