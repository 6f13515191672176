#include "app/subcommand.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "record/limits.h"
#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/words.h"

namespace umpire::app {
namespace {

template <typename Value>
std::optional<Value> Parse(const std::string& name, const std::optional<std::string>& text,
                           const char* wanted) {
  if (!text) return std::nullopt;
  Value value{};
  const char* last = text->data() + text->size();
  const auto [end, error] = std::from_chars(text->data(), last, value);
  if (error != std::errc() || end != last || !std::isfinite(value) || std::signbit(value)) {
    throw InputError(fmt::format("{}: cannot use '{}'. Give {}.", name, *text, wanted));
  }
  return value;
}

}  // namespace

std::optional<std::string> Arguments::Optional(const std::string& name) const {
  return Has(name) ? std::optional(One(name)) : std::nullopt;
}

std::optional<double> Arguments::Number(const std::string& name) const {
  return Parse<double>(name, Optional(name), "a number from 0 up, such as 12.5");
}

std::optional<unsigned long long> Arguments::WholeNumber(const std::string& name) const {
  return Parse<unsigned long long>(name, Optional(name), "a whole number, such as 7");
}

std::optional<Seconds> Arguments::Time(const std::string& name) const {
  try {
    return Has(name) ? std::optional(record::ParseTime(One(name))) : std::nullopt;
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

Parameter GameParameter() { return {.name = "GAME", .help = "The game file", .required = true}; }

Parameter JsonParameter() {
  return {.name = "--json", .help = "Print JSON, in millimetres", .takes = Takes::kNothing};
}

Parameter LensParameter() {
  return {.name = "--lens", .help = "A lens file from `umpire calibrate`", .value_name = "FILE"};
}

Parameter LensesParameter() {
  return {.name = "--lens",
          .help =
              "A lens file from `umpire calibrate`: one for all cameras, or one for each, with "
              "`none` for one without",
          .takes = Takes::kOneEachTime,
          .value_name = "FILE"};
}

std::vector<std::filesystem::path> LensFilesFor(const Arguments& arguments, std::size_t cameras) {
  if (cameras > record::limit::kCameras) {
    throw InputError(fmt::format("{} views were given, and {} is the most. Leave some out.",
                                 cameras, record::limit::kCameras));
  }
  std::vector<std::filesystem::path> files;
  for (const std::string& typed : arguments.All("--lens"))
    files.emplace_back(typed == "none" ? "" : typed);
  if (files.size() > 1 && files.size() != cameras) {
    throw InputError(
        fmt::format("--lens: {} were given, for {}. Give one for all, or one for each in their "
                    "order, with `none` for one without.",
                    files.size(), CountInWords(cameras, "view")));
  }
  files.resize(cameras, files.empty() ? "" : files.front());
  return files;
}

Parameter SeedParameter() {
  return {.name = "--seed", .help = "Roll the same dice on every run", .value_name = "N"};
}

void Warn(const std::string& text) { fmt::print(stderr, "warning: {}\n", text); }

std::size_t ChosenWord(const char* option, const std::string& typed,
                       const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (record::WordKey(typed) == record::WordKey(words[i])) return i;
  }
  throw InputError(fmt::format("{}: cannot use {}. {}", option, record::Quoted(typed),
                               record::Suggest(typed, words)));
}

}  // namespace umpire::app
