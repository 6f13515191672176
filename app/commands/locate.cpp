#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>

#include "app/commands/commands.h"
#include "app/commands/measuring_options.h"
#include "app/surveyed_photo.h"
#include "rules/vocabulary/lengths.h"
#include "vision/survey/survey_picture.h"

namespace umpire::app {
namespace {

using vision::Survey;
using LocateJson = nlohmann::ordered_json;

// Adding zero turns -0 into 0.
double ToHundredths(double value) { return std::round(value * 100) / 100 + 0.0; }

double BoundJson(Millimetres plus_minus) { return std::ceil(plus_minus.value * 100) / 100; }

LocateJson BasesJson(const Game& game, const Survey& survey) {
  auto bases = LocateJson::array();
  for (const auto& [ref, place] : survey.bases) {
    const Unit& unit = game.units[ref.unit];
    bases.push_back(
        {{"unit", unit.name},
         {"base", ref.base + 1},
         {"marker", unit.bases[ref.base].markers.front().id.value},
         {"at", PointJson(place.pose.at)},
         {"facing", Bearing({ToHundredths(place.pose.facing.value)}).value},
         {"plus_minus_mm", BoundJson(place.plus_minus)},
         {"ground_mm",
          ToHundredths(std::max(0., (place.seen.height - unit.bases[ref.base].height).value))}});
  }
  return bases;
}

LocateJson SurveyJson(const Game& game, const Survey& survey) {
  LocateJson json{{"bases", BasesJson(game, survey)}};
  for (const char* list : {"entry_points", "tokens", "missing", "warnings"})
    json[list] = LocateJson::array();
  for (const auto& [entry, at, card] : survey.entry_points) {
    json["entry_points"].push_back({{"name", game.entry_points[entry].name},
                                    {"at", PointJson(at)},
                                    {"plus_minus_mm", card ? BoundJson(card->plus_minus) : 0.0}});
  }
  for (const auto& [marker, place] : survey.tokens) {
    json["tokens"].push_back({{"marker", marker.value},
                              {"at", PointJson(place.pose.at)},
                              {"plus_minus_mm", BoundJson(place.plus_minus)}});
  }
  for (const MarkerId marker : survey.missing) json["missing"].push_back(marker.value);
  json["warnings"] = WarningsOf(survey);
  return json;
}

// "(900.2, 199.8) ± 0.6 mm".
std::string PlaceText(const Game& game, TablePoint at, Millimetres plus_minus) {
  const auto number = [&](Millimetres length) {
    const std::string text = FormatMeasurement(length, plus_minus, game.display);
    return text.substr(0, text.find(' '));
  };
  const std::string whole = FormatMeasurement(at.x, plus_minus, game.display);
  return fmt::format("({}, {}){}", number(at.x), number(at.y), whole.substr(whole.find(' ')));
}

void PrintMissing(const TableModel& model, const Survey& survey) {
  if (survey.missing.empty()) return;
  std::string names;
  for (const MarkerId marker : survey.missing) {
    names += fmt::format("{}{} (marker {})", names.empty() ? "" : ", ",
                         vision::NameOfMarker(model, marker), marker.value);
  }
  fmt::print("\nNot found: {}.\n", names);
}

void PrintSurvey(const Game& game, const Survey& survey) {
  const TableModel model = ModelOf(game);
  struct Row {
    std::string name, place;
  };
  std::vector<Row> rows;
  rows.reserve(survey.bases.size());
  for (const auto& [ref, place] : survey.bases) {
    rows.push_back(
        {vision::NameOfMarker(model, place.seen.marker),
         fmt::format("{}, facing {:.0f}°", PlaceText(game, place.pose.at, place.plus_minus),
                     Bearing({std::round(place.pose.facing.value)}).value)});
  }
  for (const auto& [entry, at, card] : survey.entry_points) {
    rows.push_back(
        {game.entry_points[entry].name, card ? PlaceText(game, at, card->plus_minus)
                                             : FormatPoint(at, game.display) + ", as typed"});
  }
  for (const auto& [marker, place] : survey.tokens) {
    rows.push_back(
        {vision::NameOfMarker(model, marker), PlaceText(game, place.pose.at, place.plus_minus)});
  }
  constexpr std::size_t kWidestColumn = 30;
  std::size_t width = 0;
  for (const Row& row : rows) width = std::min(kWidestColumn, std::max(width, row.name.size()));
  for (const Row& row : rows) fmt::print("{:{}}  {}\n", row.name, width, row.place);
  PrintMissing(model, survey);
  fmt::print("\n{}\n", vision::SummaryOf(model, survey));
}

// One above another, at the first one's width.
cv::Mat DrawOnEachPhoto(const TableModel& model, Survey survey,
                        const std::vector<vision::Photo>& photos) {
  std::vector<cv::Mat> drawn;
  for (std::size_t i = 0; i < photos.size(); ++i) {
    survey.fitted = survey.views[i].fitted;
    cv::Mat& picture = drawn.emplace_back(DrawSurvey(model, survey, photos[i].pixels));
    cv::resize(picture, picture,
               {drawn.front().cols, picture.rows * drawn.front().cols / picture.cols}, 0, 0,
               cv::INTER_AREA);
  }
  cv::Mat all;
  cv::vconcat(drawn, all);
  return all;
}

void RunLocate(const Arguments& arguments) {
  const std::optional<session::PictureFile> picture = PictureOption(arguments);
  const auto [game, photos, survey] = SurveyPhotos(arguments, arguments.All("IMAGE"));
  for (const std::string& warning : WarningsOf(survey)) Warn(warning);
  if (picture) picture->Save(DrawOnEachPhoto(ModelOf(game), survey, photos));
  if (arguments.Has("--json")) {
    fmt::print("{}\n", SurveyJson(game, survey).dump());
  } else {
    PrintSurvey(game, survey);
  }
}

}  // namespace

Subcommand LocateCommand() {
  return {
      .name = "locate",
      .summary = "Say where every base and entry point is in a photo",
      .example =
          "umpire locate samples/table/game.yaml samples/table/photo.jpg --picture found.png",
      .parameters = {GameParameter(),
                     {.name = "IMAGE",
                      .help =
                          "A photo from each camera, or several from one: JPEG, PNG, WebP or HEIC",
                      .takes = Takes::kSeveral,
                      .required = true},
                     LensesParameter(),
                     {.name = "--picture",
                      .help = "Also save the photo with what was found drawn on it",
                      .value_name = "FILE"},
                     JsonParameter()},
      .run = RunLocate};
}

}  // namespace umpire::app
