// What the commands that take one photo have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/subcommand.h"
#include "rules/game/model/game.h"
#include "session/output_kinds.h"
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

// Where --picture says to draw, if it does. Throws InputError if that would lose another file.
[[nodiscard]] std::optional<session::PictureFile> PictureOption(const Arguments& arguments);

// The survey's warnings, worded for a terminal.
[[nodiscard]] std::vector<std::string> WarningsOf(const vision::Survey& survey);

}  // namespace umpire::app
