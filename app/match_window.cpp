#include "app/match_window.h"

#include "app/sample_files.h"
#include "app/setup_host.h"
#include "app/subcommand.h"
#include "app/system/document_viewer.h"
#include "app/system/sleep_inhibitor.h"
#include "app/system/this_process.h"
#include "overlay/setup/photo/photo_screen.h"
#include "overlay/toolkit/job.h"

namespace umpire::app {

std::unique_ptr<overlay::Screen> MatchScreenFor(std::unique_ptr<session::Session> session,
                                                MatchScreenOptions options) {
  // Play by baton touches no key, so the desktop would think that nobody is there.
  std::shared_ptr<SleepInhibitor> awake;
  if (session->SnapshotFor(session::kSharedScreen).view.kind == session::SessionKind::kLive) {
    awake = std::make_shared<SleepInhibitor>("A game is being followed");
  }
  // Closing a session waits for its camera and its disk work. If rulings were lost, the window
  // ends by throwing that.
  const auto close = [awake](session::Session* done) {
    overlay::RunInBackground([done, awake] { std::unique_ptr<session::Session>(done)->Close(); });
  };
  options.show_document = OpenInViewer;
  options.open_photo = [](const std::filesystem::path& file, const Game& game,
                          const std::function<void()>& back) {
    return overlay::setup::MakePhotoScreen(
        TheSetupHost(), {.file = file, .game = std::make_shared<const Game>(game)},
        [back](overlay::Window&, const session::NextScreen&) { back(); });
  };
  return overlay::MakeMatchScreen({session.release(), close}, std::move(options));
}

void ShowMatch(const std::function<std::unique_ptr<session::Session>()>& start,
               MatchScreenOptions options) {
  overlay::RequireDisplay();
  std::unique_ptr<session::Session> session = start();
  const std::string read_only = session->SnapshotFor(session::kSharedScreen).view.read_only_because;
  if (!read_only.empty()) Warn(read_only);
  CatchInterrupts();
  overlay::Window window("Umpire");
  window.Run(MatchScreenFor(std::move(session), std::move(options)), Interrupted);
}

session::PlayOptions DemoOptions() {
  const std::filesystem::path folder = DemoFolder();
  return {.match = {.game = folder / "game.yaml", .seed = 1},
          .camera = (folder / "game.mp4").string()};
}

}  // namespace umpire::app
