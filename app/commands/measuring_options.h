// What `measure` and `sheet` share: their options, and how they give a result.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <utility>

#include "app/subcommand.h"
#include "vision/stills/evidence.h"

namespace umpire::app {

[[nodiscard]] Parameter LimitParameter();
[[nodiscard]] Parameter EvidenceParameter();

// Throws InputError, naming the option, unless it is a length from 0 up.
[[nodiscard]] std::optional<Millimetres> LengthOption(const Arguments& arguments,
                                                      const std::string& name);

// The two halves of "X,Y", "(X, Y)" or "X;Y"; the last allows decimal commas.
[[nodiscard]] std::optional<std::pair<std::string, std::string>> SplitPoint(std::string_view typed);

// To the hundredth of a millimetre.
[[nodiscard]] nlohmann::ordered_json PointJson(TablePoint point);

// The fields gap_mm, plus_minus_mm, from and to.
[[nodiscard]] nlohmann::ordered_json GapJson(const vision::Evidence& evidence);
void PrintJson(const nlohmann::ordered_json& json);

// The figure, and its limit and verdict if it has them.
void PrintEvidence(const vision::Evidence& evidence);

// Draws and saves the evidence, if --picture asks for it.
void SaveEvidence(const Arguments& arguments, vision::Evidence evidence, const cv::Mat& photo,
                  const calibration::Camera& camera);

}  // namespace umpire::app
