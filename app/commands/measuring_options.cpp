#include "app/commands/measuring_options.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/surveyed_photo.h"
#include "record/numbers.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::app {

Parameter LimitParameter() {
  return {.name = "--limit",
          .help = "Say whether the gap is within this, such as 30cm or 12in",
          .value_name = "LENGTH"};
}

Parameter EvidenceParameter() {
  return {.name = "--picture",
          .help = "Save a close-up that shows what was measured",
          .value_name = "FILE"};
}

std::optional<Millimetres> LengthOption(const Arguments& arguments, const std::string& name) {
  if (!arguments.Has(name)) return std::nullopt;
  try {
    const Millimetres length = record::ParseLength(arguments.One(name));
    if (length < 0_mm) throw InputError("it cannot be negative. Give a length from 0 up.");
    return length;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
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

void SaveEvidence(const Arguments& arguments, vision::Evidence evidence, const cv::Mat& photo,
                  const calibration::Camera& camera) {
  if (!arguments.Has("--picture")) return;
  evidence.notes.push_back(fmt::format(
      "Photo: {}, {} × {} pixels.",
      std::filesystem::path(arguments.One("IMAGE")).filename().string(), photo.cols, photo.rows));
  SavePictureOption(arguments, DrawEvidence(evidence, photo, camera));
}

}  // namespace umpire::app
