// How a command describes itself. CLI11 is slow to compile, so only command_line.cpp sees it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/vocabulary/units.h"

namespace umpire::app {

enum class Takes { kNothing, kOne, kSeveral, kOneEachTime };

struct Parameter {
  std::string name;  // "GAME" is given by position; "--lens" and "-o,--output" by name.
  std::string help;
  Takes takes = Takes::kOne;
  bool required = false;
  std::string value_name;  // What --help calls an option's value: "FILE".
};

// What was typed, under each parameter's last name: "GAME", "--output".
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> given)
      : given_(std::move(given)) {}

  [[nodiscard]] bool Has(const std::string& name) const { return !All(name).empty(); }
  [[nodiscard]] const std::vector<std::string>& All(const std::string& name) const {
    return given_.at(name);
  }
  // For a required parameter.
  [[nodiscard]] const std::string& One(const std::string& name) const { return All(name).at(0); }
  [[nodiscard]] std::optional<std::string> Optional(const std::string& name) const;

  // These throw InputError for anything but a finite number, or a whole one, from 0 up.
  [[nodiscard]] std::optional<double> Number(const std::string& name) const;
  [[nodiscard]] std::optional<unsigned long long> WholeNumber(const std::string& name) const;
  [[nodiscard]] std::optional<Seconds> Time(const std::string& name) const;  // As 90 or 1:30.

 private:
  std::map<std::string, std::vector<std::string>> given_;
};

struct Subcommand {
  std::string name;
  std::string summary;
  std::string example;  // A whole command line.
  std::vector<Parameter> parameters;
  // Returning is exit status 0, throwing InputError is 2, and throwing anything else is 1.
  std::function<void(const Arguments&)> run;
};

// Parameters that several commands share.
[[nodiscard]] Parameter GameParameter();
[[nodiscard]] Parameter JsonParameter();
[[nodiscard]] Parameter LensParameter();
[[nodiscard]] Parameter LensesParameter();
[[nodiscard]] Parameter SeedParameter();

// One for each of so many cameras, from --lens; empty for one with none. Throws InputError if they
// are too many, or the lens files are neither one for all nor one for each.
[[nodiscard]] std::vector<std::filesystem::path> LensFilesFor(const Arguments& arguments,
                                                              std::size_t cameras);

// The place of `typed` among the words that `option` takes. Throws InputError if it is none.
[[nodiscard]] std::size_t ChosenWord(const char* option, const std::string& typed,
                                     const std::vector<std::string>& words);

// Writes "warning: TEXT" to standard error.
void Warn(const std::string& text);

}  // namespace umpire::app
