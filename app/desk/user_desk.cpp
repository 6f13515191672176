#include "app/desk/user_desk.h"

#include "app/desk/recent_files.h"
#include "app/desk/user_system.h"
#include "app/match_window.h"
#include "overlay/setup/start_screen.h"

namespace umpire::app {
namespace {

std::filesystem::path RecentList() { return ConfigFolder() / "recent.json"; }

}  // namespace

overlay::setup::Shelf UserDesk::Look() {
  overlay::setup::Shelf shelf{.games = GamesFolder(), .unsaved = ConfigFolder() / "unsaved"};
  shelf.recent = ReadUnsavedGames(shelf.unsaved);
  const std::scoped_lock lock(list_mutex_);
  for (RecentFile& recent : ReadRecentFiles(RecentList()))
    shelf.recent.push_back(std::move(recent));
  return shelf;
}

void UserDesk::Remember(const RecentFile& file) {
  const std::scoped_lock lock(list_mutex_);
  AddRecentFile(RecentList(), file);
}

UserDesk::Then UserDesk::Play(const overlay::setup::Sitting& sitting) {
  RecentFile match = sitting.what;
  session::PlayOptions options{
      .match = {.game = match.file}, .camera = match.rig.camera, .record = sitting.record};
  // A match that is resumed has its lens in it.
  if (match.kind == overlay::setup::FileKind::kGame) {
    match.kind = overlay::setup::FileKind::kMatch;
    match.file = options.match.match = session::NewMatchPath(sitting.what.file);
    if (!options.camera.empty()) options.match.lens = match.rig.lens;
  }
  std::unique_ptr<session::Session> session = session::StartPlay(options, overlay::WakeWindow);
  if (match != sitting.what) Remember(sitting.what);
  Remember(match);
  return ShowSession(std::move(session), sitting.notice);
}

UserDesk::Then UserDesk::Replay(const RecentFile& match) {
  std::unique_ptr<session::Session> session = session::StartReplay(match.file, overlay::WakeWindow);
  Remember(match);
  return ShowSession(std::move(session), "");
}

UserDesk::Then UserDesk::Demo() {
  return ShowSession(session::StartPlay(DemoOptions(), overlay::WakeWindow), kDemoNotice);
}

void UserDesk::ShowDocument(const std::filesystem::path& file) { OpenInViewer(file); }

UserDesk::Then UserDesk::ShowSession(std::unique_ptr<session::Session> session,
                                     const std::string& notice) {
  const auto back = [this](overlay::Window& window) {
    window.Show(overlay::setup::MakeStartScreen(*this));
  };
  // A std::function must be copyable.
  const auto held = std::make_shared<std::unique_ptr<session::Session>>(std::move(session));
  return [held, notice, back](overlay::Window& window) {
    window.Show(MatchScreenFor(std::move(*held), {.notice = notice, .leave = back}));
  };
}

}  // namespace umpire::app
