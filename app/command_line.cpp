#include "app/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "app/commands/commands.h"
#include "platform/process.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

constexpr int kBadInput = 2;

std::vector<Subcommand> AllCommands() {
  return {DemoCommand(),  CheckCommand(),     SetsCommand(),   ImportCommand(),  MusterCommand(),
          PrintCommand(), CalibrateCommand(), LocateCommand(), MeasureCommand(), SheetCommand(),
          JudgeCommand(), AnalyseCommand(),   PlayCommand(),   CamerasCommand(), ReplayCommand(),
          LogCommand(),   ReportCommand(),    ExportCommand()};
}

std::string LastName(const Parameter& parameter) {
  return parameter.name.substr(parameter.name.rfind(',') + 1);
}

void Declare(CLI::App& program, const Subcommand& command) {
  CLI::App* parser = program.add_subcommand(command.name, command.summary)->group("Commands");
  for (const Parameter& parameter : command.parameters) {
    if (parameter.takes == Takes::kNothing) {
      parser->add_flag(parameter.name, parameter.help);
      continue;
    }
    CLI::Option* option = parser->add_option(parameter.name)->description(parameter.help);
    option->required(parameter.required)->type_name(parameter.value_name);
    if (parameter.takes == Takes::kSeveral) option->expected(1, -1)->allow_extra_args();
    if (parameter.takes == Takes::kOneEachTime) option->take_all();
  }
}

Arguments Collect(const CLI::App& parser, const Subcommand& command) {
  std::map<std::string, std::vector<std::string>> given;
  for (const Parameter& parameter : command.parameters) {
    given[LastName(parameter)] = parser.get_option(LastName(parameter))->results();
  }
  return Arguments(std::move(given));
}

void RequireCommand(const std::string& word, const std::vector<Subcommand>& commands) {
  std::vector<std::string> names;
  for (const Subcommand& command : commands) {
    if (command.name == word) return;
    names.push_back(command.name);
  }
  throw InputError(fmt::format("umpire: there is no command {}. {}", record::Quoted(word),
                               record::Suggest(word, names)));
}

// Not as CLI11's footer, whose lines it breaks from version 2.5 on.
void PrintExamples(const CLI::App& program, const std::vector<Subcommand>& commands) {
  const bool of_all = program.get_subcommands().empty();
  fmt::print("{}:\n", of_all ? "Examples" : "Example");
  for (const Subcommand& command : commands) {
    if (of_all || program.got_subcommand(command.name)) fmt::print("  {}\n", command.example);
  }
}

// As a desktop gives one on a double click. No command's name has a full stop.
bool IsFileToOpen(const std::filesystem::path& word) {
  std::error_code not_there;
  return word.has_extension() && is_regular_file(word, not_there);
}

void Dispatch(int argc, const char* const* argv) {
  const std::vector<Subcommand> commands = AllCommands();
  if (argc == 2 && IsFileToOpen(argv[1])) return OpenStartScreen(argv[1]);
  if (argc > 1 && argv[1][0] != '-') RequireCommand(argv[1], commands);
  CLI::App program(
      "Umpire watches a wargame through a camera and rules on it.\n"
      "With no command, it opens the start screen, and any file that is named.",
      "umpire");
  program.set_version_flag("--version", "umpire " UMPIRE_VERSION);
  program.allow_windows_style_options(false);  // A path may begin with a slash.
  program.require_subcommand(0, 1);
  for (const Subcommand& command : commands) Declare(program, command);

  try {
    program.parse(argc, argv);
  } catch (const CLI::CallForHelp& help) {
    program.exit(help);
    return PrintExamples(program, commands);
  } catch (const CLI::Success& version) {
    program.exit(version);
    return;
  } catch (const CLI::ParseError& error) {
    const auto chosen = program.get_subcommands();
    throw InputError(fmt::format("{}. `umpire {}--help` shows what to type.", error.what(),
                                 chosen.empty() ? "" : chosen.front()->get_name() + " "));
  }
  for (const Subcommand& command : commands) {
    if (program.got_subcommand(command.name)) {
      command.run(Collect(*program.get_subcommand(command.name), command));
      return;
    }
  }
  OpenStartScreen();
}

}  // namespace

int RunCommandLine(int argc, const char* const* argv) {
  try {
    platform::PrepareProcess();
    Dispatch(argc, argv);
    if (std::fflush(stdout) != 0) throw std::runtime_error("The results could not be written.");
    return EXIT_SUCCESS;
  } catch (const InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return kBadInput;
  } catch (const std::exception& error) {
    fmt::print(stderr, "umpire: {}\n", error.what());
    return EXIT_FAILURE;
  }
}

}  // namespace umpire::app
