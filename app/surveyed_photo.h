// What the commands that take one photo have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/subcommand.h"
#include "rules/game/model/game.h"
#include "vision/stills/photo.h"
#include "vision/survey/survey.h"

namespace umpire::app {

struct SurveyedPhoto {
  Game game;
  vision::Photo photo;
  vision::Survey survey;
};

// Reads GAME, IMAGE and --lens, and surveys the table. The survey's warnings are left to the
// caller.
[[nodiscard]] SurveyedPhoto SurveyPhoto(const Arguments& arguments);

[[nodiscard]] Parameter ImageParameter();

// Throws InputError if writing `output` would replace one of `inputs`.
void ProtectInputs(const std::string& output, const std::vector<std::string>& inputs);

// Saves `picture` where --picture says, unless that is IMAGE itself.
void SavePictureOption(const Arguments& arguments, const cv::Mat& picture);

}  // namespace umpire::app
