#include "app/match_window.h"

#include "app/sample_files.h"
#include "app/system/system.h"
#include "overlay/frame/job.h"

namespace umpire::app {

std::unique_ptr<overlay::Screen> MatchScreenFor(std::unique_ptr<session::Session> session,
                                                MatchScreenOptions options) {
  // Closing a session waits for its camera and its disk work.
  const std::shared_ptr<session::Session> shared(session.release(), [](session::Session* done) {
    overlay::RunInBackground([done] { delete done; });
  });
  return overlay::MakeMatchScreen(
      {.view = [shared] { return shared->View(); },
       .submit = [shared](session::Request request) { shared->Submit(std::move(request)); }},
      std::move(options));
}

void ShowMatch(const std::function<std::unique_ptr<session::Session>()>& start,
               MatchScreenOptions options) {
  overlay::RequireDisplay();
  std::unique_ptr<session::Session> session = start();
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
