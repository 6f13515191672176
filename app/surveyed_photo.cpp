#include "app/surveyed_photo.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "record/game_file.h"
#include "record/match.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

// Turns the lens with the photo. One that cannot be made to fit is passed on as it is, for the
// survey to set aside with a warning.
std::optional<calibration::Lens> LensForSurvey(const Arguments& arguments,
                                               const vision::Photo& photo) {
  if (!arguments.Has("--lens")) return std::nullopt;
  const calibration::Lens lens = calibration::ReadLens(arguments.One("--lens"));
  try {
    return FitLensToPicture(lens, photo.Shape());
  } catch (const InputError&) {
    return lens;
  }
}

}  // namespace

SurveyedPhoto SurveyPhoto(const Arguments& arguments) {
  SurveyedPhoto surveyed{record::ReadGame(arguments.One("GAME")),
                         vision::LoadPhoto(arguments.One("IMAGE"))};
  const std::optional<calibration::Lens> lens = LensForSurvey(arguments, surveyed.photo);
  cv::Mat grey;
  cv::cvtColor(surveyed.photo.pixels, grey, cv::COLOR_BGR2GRAY);
  try {
    surveyed.survey = vision::SurveyTable(ModelOf(surveyed.game), grey, lens);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", arguments.One("IMAGE"), error.what()));
  }
  return surveyed;
}

Parameter ImageParameter() {
  return {.name = "IMAGE", .help = "A photo: JPEG, PNG, WebP or HEIC", .required = true};
}

void ProtectInputs(const std::string& output, const std::vector<std::string>& inputs) {
  if (record::Match::IsMatch(output)) {
    throw InputError(output + ": this is a match, and would be lost. Write to another name.");
  }
  for (const std::string& input : inputs) {
    if (std::error_code ignored; std::filesystem::equivalent(output, input, ignored)) {
      throw InputError(fmt::format(
          "{}: this file is being read, and would be lost. Write to another name.", output));
    }
  }
}

void SavePictureOption(const Arguments& arguments, const cv::Mat& picture) {
  ProtectInputs(arguments.One("--picture"), arguments.All("IMAGE"));
  vision::SavePicture(picture, arguments.One("--picture"));
}

}  // namespace umpire::app
