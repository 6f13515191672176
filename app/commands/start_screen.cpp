#include "overlay/setup/start_screen.h"

#include <utility>

#include "app/commands/commands.h"
#include "app/match_window.h"
#include "app/setup_host.h"
#include "overlay/setup/photo/photo_screen.h"
#include "overlay/setup/setup_screen.h"
#include "overlay/toolkit/job.h"
#include "platform/process.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire::app {
namespace {

using overlay::Window;

// Null for the exit.
std::unique_ptr<overlay::Screen> MakeScreen(session::SetupHost& host, session::NextScreen next) {
  using namespace overlay::setup;
  const Navigate navigate = [&host](Window& window, session::NextScreen after) {
    std::unique_ptr<overlay::Screen> screen = MakeScreen(host, std::move(after));
    screen ? window.Show(std::move(screen)) : window.Close();
  };
  const auto leave = [navigate](Window& window) { navigate(window, session::ToStartScreen{}); };
  const Overloaded make{
      [&](session::ToStartScreen& to) { return MakeStartScreen(host, std::move(to), navigate); },
      [&](session::ToSetup& to) { return MakeSetupScreen(host, std::move(to), navigate); },
      [&](session::ToPhoto& to) { return MakePhotoScreen(host, std::move(to), navigate); },
      [&](session::ToMatch& to) {
        return MatchScreenFor(std::move(to.session), {.notice = to.notice, .leave = leave});
      },
      [](session::ToExit) { return std::unique_ptr<overlay::Screen>(); }};
  return std::visit(make, next);
}

}  // namespace

void OpenStartScreen(const std::filesystem::path& file) {
  Window window("Umpire");
  platform::CatchInterrupts();
  window.Run(
      MakeScreen(TheSetupHost(), session::ToStartScreen{file.empty() ? file : absolute(file)}),
      platform::Interrupted);
}

}  // namespace umpire::app
