#include <fmt/core.h>

#include "app/analysis.h"
#include "app/commands/commands.h"
#include "app/match_window.h"

namespace umpire::app {
namespace {

void RunDemo(const Arguments& arguments) {
  session::PlayOptions options = DemoOptions();
  options.print = true;
  options.json = arguments.Has("--json");
  if (overlay::HasDisplay()) {
    return ShowMatch([&] { return session::StartPlay(options, overlay::WakeWindow); },
                     {kDemoNotice});
  }
  fmt::print(stderr, "{} There is no display to show it on, so here are its rulings.\n",
             kDemoNotice);
  Analyse(options.match, {{options.cameras.front()}}, options.json);
}

}  // namespace

Subcommand DemoCommand() {
  return {.name = "demo",
          .summary = "Watch a rendered sample game being umpired",
          .example = "umpire demo",
          .parameters = {JsonParameter()},
          .run = RunDemo};
}

}  // namespace umpire::app
