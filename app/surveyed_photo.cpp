#include "app/surveyed_photo.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "calibration/lens_file.h"
#include "record/game_file.h"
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
    return AdaptLensToPicture(lens, photo.Shape());
  } catch (const InputError&) {
    return lens;
  }
}

}  // namespace

SurveyedPhoto SurveyPhoto(const Arguments& arguments) {
  SurveyedPhoto surveyed{record::ReadGame(arguments.One("GAME"), Warn),
                         vision::LoadPhoto(arguments.One("IMAGE"))};
  const std::optional<calibration::Lens> lens = LensForSurvey(arguments, surveyed.photo);
  cv::Mat grey;
  cv::cvtColor(surveyed.photo.pixels, grey, cv::COLOR_BGR2GRAY);
  const TableModel model = ModelOf(surveyed.game);
  try {
    surveyed.survey = vision::SurveyTable(model, grey, lens);
  } catch (const vision::SurveyRefused& refusal) {
    const auto why = vision::ExplainUnreadAnchors(model, grey).value_or(refusal.warning);
    throw InputError(fmt::format("{}: {}", arguments.One("IMAGE"), WithFileHint(why)));
  }
  return surveyed;
}

Parameter ImageParameter() {
  return {.name = "IMAGE", .help = "A photo: JPEG, PNG, WebP or HEIC", .required = true};
}

std::optional<session::PictureFile> PictureOption(const Arguments& arguments) {
  if (!arguments.Has("--picture")) return std::nullopt;
  return session::PictureFile(arguments.One("--picture"), arguments.All("IMAGE"));
}

std::vector<std::string> WarningsOf(const vision::Survey& survey) {
  std::vector<std::string> warnings;
  warnings.reserve(survey.warnings.size());
  for (const vision::SetupWarning& warning : survey.warnings)
    warnings.push_back(WithFileHint(warning));
  return warnings;
}

}  // namespace umpire::app
