// The commands of `umpire`, each in a file of its own name.
#pragma once

#include <filesystem>

#include "app/subcommand.h"

namespace umpire::app {

[[nodiscard]] Subcommand DemoCommand();
[[nodiscard]] Subcommand CheckCommand();
[[nodiscard]] Subcommand SetsCommand();
[[nodiscard]] Subcommand ImportCommand();
[[nodiscard]] Subcommand MusterCommand();
[[nodiscard]] Subcommand PrintCommand();
[[nodiscard]] Subcommand CalibrateCommand();
[[nodiscard]] Subcommand LocateCommand();
[[nodiscard]] Subcommand MeasureCommand();
[[nodiscard]] Subcommand SheetCommand();
[[nodiscard]] Subcommand JudgeCommand();
[[nodiscard]] Subcommand AnalyseCommand();
[[nodiscard]] Subcommand PlayCommand();
[[nodiscard]] Subcommand CamerasCommand();
[[nodiscard]] Subcommand ReplayCommand();
[[nodiscard]] Subcommand LogCommand();
[[nodiscard]] Subcommand ReportCommand();
[[nodiscard]] Subcommand ExportCommand();

// What `umpire` does with no arguments.
void OpenStartScreen(const std::filesystem::path& file = {});

}  // namespace umpire::app
