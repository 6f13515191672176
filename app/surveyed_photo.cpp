#include "app/surveyed_photo.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "calibration/lens_file.h"
#include "record/game_file.h"
#include "rules/vocabulary/input_error.h"
#include "vision/survey/several_photos.h"

namespace umpire::app {
namespace {

// Turns the lens with the photo. One that cannot be made to fit is passed on as it is, for the
// survey to set aside with a warning.
std::optional<calibration::Lens> LensForSurvey(const std::filesystem::path& file,
                                               const vision::Photo& photo) {
  if (file.empty()) return std::nullopt;
  const calibration::Lens lens = calibration::ReadLens(file);
  try {
    return AdaptLensToPicture(lens, photo.Shape());
  } catch (const InputError&) {
    return lens;
  }
}

}  // namespace

SurveyedPhoto SurveyPhotos(const Arguments& arguments, std::span<const std::string> files) {
  SurveyedPhoto surveyed{record::ReadGame(arguments.One("GAME"), Warn)};
  const std::vector<std::filesystem::path> lenses = LensFilesFor(arguments, files.size());
  std::vector<vision::SurveyPicture> pictures(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const vision::Photo& photo = surveyed.photos.emplace_back(vision::LoadPhoto(files[i]));
    pictures[i] = {.name = files[i], .lens = LensForSurvey(lenses[i], photo)};
    cv::cvtColor(photo.pixels, pictures[i].grey, cv::COLOR_BGR2GRAY);
  }
  try {
    surveyed.survey = SurveyPictures(ModelOf(surveyed.game), pictures);
  } catch (const vision::SurveyRefused& refusal) {
    throw InputError(WithFileHint(refusal.warning));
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
