#include "app/commands/measuring_options.h"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::app {
namespace {

constexpr Millimetres kLongestInInches{48};  // A bare limit up to this was likely not meant as mm.

DisplayUnit ParseDisplayOption(const std::string& typed) {
  const std::string word = record::WordKey(typed);
  if (word == "mm") return DisplayUnit::kMillimetres;
  if (word == "cm") return DisplayUnit::kCentimetres;
  if (word == "in") return DisplayUnit::kInches;
  throw InputError(
      fmt::format("--display: cannot use {}. Give mm, cm or in.", record::Quoted(typed)));
}

// The unit that suits a length which ParseLength has accepted. None for a bare number.
std::optional<DisplayUnit> UnitOfTypedLength(const std::string& typed) {
  if (record::ParseLength(typed) != record::ParseLength(typed, DisplayUnit::kInches))
    return std::nullopt;
  const std::string key = record::NameKey(typed);
  const auto has = [&](const char* part) { return key.find(part) != std::string::npos; };
  if (has("mm") || has("milli") || has("мм")) return DisplayUnit::kMillimetres;
  return has("m") || has("м") ? DisplayUnit::kCentimetres : DisplayUnit::kInches;
}

}  // namespace

Parameter LimitParameter() {
  return {.name = "--limit",
          .help = "Say whether the gap is within this, such as 30cm or 12in",
          .value_name = "LENGTH"};
}

Parameter DisplayParameter() {
  return {.name = "--display",
          .help = "Answer in mm, cm or in (default: the unit of --limit)",
          .value_name = "UNIT"};
}

Parameter EvidenceParameter() {
  return {.name = "--picture",
          .help = "Save a close-up that shows what was measured",
          .value_name = "FILE"};
}

std::optional<Millimetres> LengthOption(const Arguments& arguments, const std::string& name,
                                        DisplayUnit bare) {
  if (!arguments.Has(name)) return std::nullopt;
  try {
    const Millimetres length = record::ParseLength(arguments.One(name), bare);
    if (length < 0_mm) throw InputError("it cannot be negative. Give a length from 0 up.");
    return length;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

LimitAndUnit ReadLimitAndUnit(const Arguments& arguments, DisplayUnit usual) {
  LimitAndUnit read{.display = usual};
  const std::optional<std::string> display = arguments.Optional("--display");
  if (display) read.display = read.bare = ParseDisplayOption(*display);
  read.limit = LengthOption(arguments, "--limit", read.bare);
  if (!read.limit || *read.limit == 0_mm) return read;
  const std::string& typed = arguments.One("--limit");
  if (const std::optional<DisplayUnit> unit = UnitOfTypedLength(typed)) {
    if (!display) read.display = *unit;
  } else if (read.display != DisplayUnit::kMillimetres ||
             (!display && *read.limit <= kLongestInInches)) {
    read.warnings.push_back(fmt::format(
        "--limit {0} has no unit, and is taken as {1}. To be sure, write {0}mm, {0}cm or {0}in.",
        typed, FormatLength(*read.limit, read.bare)));
  }
  return read;
}

std::optional<std::pair<std::string, std::string>> SplitPoint(std::string_view typed) {
  if ((typed.starts_with('(') && typed.ends_with(')')) ||
      (typed.starts_with('[') && typed.ends_with(']'))) {
    typed = typed.substr(1, typed.size() - 2);
  }
  const char between = typed.find(';') != std::string_view::npos ? ';' : ',';
  const std::size_t at = typed.find(between);
  if (at == std::string_view::npos || at != typed.rfind(between)) return std::nullopt;
  return std::pair(std::string(typed.substr(0, at)), std::string(typed.substr(at + 1)));
}

nlohmann::ordered_json PointJson(TablePoint point) {
  // Adding zero turns -0 into 0.
  return {std::round(point.x.value * 100) / 100 + 0.0, std::round(point.y.value * 100) / 100 + 0.0};
}

nlohmann::ordered_json GapJson(const vision::Evidence& evidence) {
  return {{"gap_mm", evidence.length.value},
          {"plus_minus_mm", evidence.plus_minus.value},
          {"from", PointJson(evidence.from.at)},
          {"to", PointJson(evidence.to.at)}};
}

void PrintJson(const nlohmann::ordered_json& json) {
  fmt::print("{}\n", json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

void PrintEvidence(const vision::Evidence& evidence) {
  fmt::print("{} to {}: {}\n", evidence.from_name, evidence.to_name,
             FormatMeasurement(evidence.length, evidence.plus_minus, evidence.display));
  if (!evidence.limit) return;
  fmt::print("{}. The limit is {}: {}.\n", VerdictOf(evidence),
             FormatLength(evidence.limit->length, evidence.display), evidence.limit->source);
}

cv::Mat DrawEvidenceOnImage(const std::filesystem::path& file, vision::Evidence evidence,
                            const cv::Mat& photo, const calibration::Camera& camera) {
  evidence.notes.push_back(
      fmt::format("Photo: {}, {} × {} pixels.", file.filename().string(), photo.cols, photo.rows));
  return DrawEvidence(evidence, photo, camera);
}

}  // namespace umpire::app
