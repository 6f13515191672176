#include "app/setup_host.h"

#include "app/match_window.h"
#include "overlay/toolkit/job.h"
#include "overlay/toolkit/window.h"
#include "platform/desktop.h"
#include "platform/files.h"

namespace umpire::app {

session::SetupHost& TheSetupHost() {
  static session::SetupHost the_host{
      .executor = overlay::RunInBackground,
      .wake = overlay::WakeWindow,
      .recent = session::RecentFiles(platform::ConfigFolder() / "recent.json"),
      .games_folder = platform::GamesFolder(),
      .recovery_folder = platform::ConfigFolder() / "unsaved",
      .show_document = platform::OpenInViewer,
      .demo = DemoOptions,
      .demo_notice = kDemoNotice};
  return the_host;
}

}  // namespace umpire::app
