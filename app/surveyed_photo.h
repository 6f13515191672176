// What the commands that take photos have in common.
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
  std::vector<vision::Photo> photos;
  vision::Survey survey;
};

// Reads GAME, the photos and --lens, and surveys the table. The survey's warnings are left to the
// caller.
[[nodiscard]] SurveyedPhoto SurveyPhotos(const Arguments& arguments,
                                         std::span<const std::string> files);

[[nodiscard]] Parameter ImageParameter();

// Where --picture says to draw, if it does. Throws InputError if that would lose another file.
[[nodiscard]] std::optional<session::PictureFile> PictureOption(const Arguments& arguments);

// The survey's warnings, worded for a terminal.
[[nodiscard]] std::vector<std::string> WarningsOf(const vision::Survey& survey);

}  // namespace umpire::app
