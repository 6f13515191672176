// What the tests of record/ share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <string>

#include "record/game_file.h"
#include "rules/vocabulary/input_error.h"
#include "tests/support/paths.h"

namespace umpire::record {

inline std::string TestData(const std::string& name) {
  return test::ReadWhole(test::SourcePath("tests/record/data/" + name));
}

inline Game GameWithEveryKey() { return ParseGame(TestData("game.yaml"), "game.yaml"); }

// The message of the InputError that `work` throws.
inline std::string Refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

inline std::string GameRefusal(const std::string& text) {
  return Refusal([&] { static_cast<void>(ParseGame(text, "g")); });
}

inline testing::AssertionResult Says(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text.substr(0, 2000);
}

inline testing::AssertionResult IsOneFault(const std::string& message, const std::string& part) {
  if (std::ranges::count(message, '\n') == 0) return Says(message, part);
  return testing::AssertionFailure() << "more than one fault:\n" << message;
}

inline std::string Repeated(const std::string& text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

// Every game file that the project ships.
inline std::vector<std::filesystem::path> SampleGames() {
  std::vector<std::filesystem::path> games{test::SourcePath("tests/record/data/game.yaml")};
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(test::SourcePath("samples"))) {
    if (entry.path().filename() == "game.yaml") games.push_back(entry.path());
  }
  return games;
}

}  // namespace umpire::record
