#include "app/setup_host.h"

#include "app/match_window.h"
#include "app/system/document_viewer.h"
#include "app/system/user_folders.h"
#include "overlay/toolkit/job.h"
#include "overlay/toolkit/window.h"

namespace umpire::app {

session::SetupHost& TheSetupHost() {
  static session::SetupHost the_host{.executor = overlay::RunInBackground,
                                     .wake = overlay::WakeWindow,
                                     .recent = session::RecentFiles(ConfigFolder() / "recent.json"),
                                     .games_folder = GamesFolder(),
                                     .recovery_folder = ConfigFolder() / "unsaved",
                                     .show_document = OpenInViewer,
                                     .demo = DemoOptions,
                                     .demo_notice = kDemoNotice};
  return the_host;
}

}  // namespace umpire::app
