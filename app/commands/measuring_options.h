// What `measure` and `sheet` share: their options, and how they give a result.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/subcommand.h"
#include "vision/stills/evidence_picture.h"

namespace umpire::app {

[[nodiscard]] Parameter LimitParameter();
[[nodiscard]] Parameter DisplayParameter();
[[nodiscard]] Parameter EvidenceParameter();

// Throws InputError, naming the option, unless it is a length from 0 up.
[[nodiscard]] std::optional<Millimetres> LengthOption(const Arguments& arguments,
                                                      const std::string& name,
                                                      DisplayUnit bare = DisplayUnit::kMillimetres);

// What --limit and --display come to.
struct LimitAndUnit {
  std::optional<Millimetres> limit;
  DisplayUnit display = DisplayUnit::kMillimetres;  // That of --display, or else of --limit.
  DisplayUnit bare = DisplayUnit::kMillimetres;     // Of a number typed with no unit.
  std::vector<std::string> warnings;  // How such a number was taken, if it is in doubt.
};

// `usual` is the unit to answer in when neither option gives one.
[[nodiscard]] LimitAndUnit ReadLimitAndUnit(const Arguments& arguments, DisplayUnit usual);

// The two halves of "X,Y", "(X, Y)" or "X;Y"; the last allows decimal commas.
[[nodiscard]] std::optional<std::pair<std::string, std::string>> SplitPoint(std::string_view typed);

// To the hundredth of a millimetre.
[[nodiscard]] nlohmann::ordered_json PointJson(TablePoint point);

// The fields gap_mm, plus_minus_mm, from and to.
[[nodiscard]] nlohmann::ordered_json GapJson(const vision::Evidence& evidence);
void PrintJson(const nlohmann::ordered_json& json);

// The figure, and its limit and verdict if it has them.
void PrintEvidence(const vision::Evidence& evidence);

// With a note of which photo IMAGE is.
[[nodiscard]] cv::Mat DrawEvidenceOnImage(const std::filesystem::path& file,
                                          vision::Evidence evidence, const cv::Mat& photo,
                                          const calibration::Camera& camera);

}  // namespace umpire::app
