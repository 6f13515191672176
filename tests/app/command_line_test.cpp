#include <gmock/gmock.h>

#include <sstream>

#include "tests/support/process.h"

namespace umpire::test {
namespace {

// The indented lines under a heading of --help.
std::vector<std::string> HelpSection(const std::string& help, const std::string& heading) {
  std::istringstream lines(help.substr(help.find(heading)));
  std::vector<std::string> section;
  std::string line;
  std::getline(lines, line);
  while (std::getline(lines, line) && line.starts_with("  ")) section.push_back(line.substr(2));
  return section;
}

TEST(CommandLine, GivesItsVersion) {
  const Finished run = RunUmpire({"--version"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::MatchesRegex("umpire [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

// The manual's own test runs each line of that page.
TEST(CommandLine, HasAnExampleOfEachCommandThatTheManualRepeats) {
  const std::string manual = ReadWhole(SourcePath("docs/commands.md"));
  const std::string help = RunUmpire({"--help"}).out;
  const std::vector<std::string> examples = HelpSection(help, "Examples:");
  ASSERT_EQ(examples.size(), 18U);
  for (const std::string& example : examples) {
    std::string program;
    std::string command;
    std::istringstream(example) >> program >> command;
    EXPECT_THAT(RunUmpire({command, "--help"}).out, testing::HasSubstr(example));
    EXPECT_TRUE(manual.find("\n" + example + "  ") != std::string::npos) << example;
  }
}

TEST(CommandLine, AnswersAMistakeWithStatusTwoAndWhereToLook) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"analyze"}, "analyse"},
      {{"judge"}, "umpire judge --help"},
      {{"check", "game.yaml", "--colour"}, "--colour"},
      {{"analyse", "a.yaml", "b.mp4", "--start", "soon"}, "--start: cannot use 'soon'"},
      {{"analyse", "a.yaml", "b.mp4", "--sequence", "loose"}, "baton or free"},
  };
  for (const auto& [arguments, remedy] : mistakes) {
    const Finished run = RunUmpire(arguments);
    EXPECT_EQ(run.status, 2) << remedy;
    EXPECT_THAT(run.err, testing::HasSubstr(remedy));
    EXPECT_EQ(run.out, "");
  }
}

}  // namespace
}  // namespace umpire::test
