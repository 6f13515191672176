// A picture with its truth: a folder that holds photo.jpg (or photo-1.jpg and so on), game.yaml,
// truth.json, and perhaps lens.yaml, as samples/table does.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>
#include <set>

#include "calibration/lens_file.h"
#include "record/game_file.h"
#include "tests/support/paths.h"
#include "vision/stills/photo.h"
#include "vision/survey/several_photos.h"

namespace umpire::test {

struct TrueBase {
  Pose pose;
  double visible = 1;  // The share of its marker that nothing hides.
};

struct Scene {
  std::string name;
  TableModel model;
  cv::Mat grey;  // The first of `pictures`.
  std::vector<vision::SurveyPicture> pictures;
  std::optional<calibration::Lens> lens;
  std::map<MarkerId, TrueBase> truth;
};

inline Scene ReadScene(const std::filesystem::path& folder) {
  Scene scene{.name = std::filesystem::canonical(folder).filename().string(),
              .model = ModelOf(record::ReadGame(folder / "game.yaml"))};
  if (exists(folder / "lens.yaml")) scene.lens = calibration::ReadLens(folder / "lens.yaml");
  for (const std::filesystem::path& file :
       std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
    if (!file.filename().string().starts_with("photo")) continue;
    scene.pictures.push_back({.name = file, .lens = scene.lens});
    cv::cvtColor(vision::LoadPhoto(file).pixels, scene.pictures.back().grey, cv::COLOR_BGR2GRAY);
  }
  scene.grey = scene.pictures.at(0).grey;
  const auto truth = nlohmann::json::parse(ReadWhole(folder / "truth.json"));
  for (const auto& base : truth.at("bases")) {
    const TablePoint at{{base.at("at").at(0).get<double>()}, {base.at("at").at(1).get<double>()}};
    scene.truth[{base.at("marker").get<int>()}] = {{at, {base.at("facing").get<double>()}},
                                                   base.at("visible").get<double>()};
  }
  return scene;
}

// The folders on the command line, or else the sample.
inline std::vector<std::filesystem::path> SceneFolders(int argc, char** argv) {
  if (argc < 2) return {SourcePath("samples/table")};
  return {argv + 1, argv + argc};
}

// The value that this share of them do not pass; 0 if there are none.
inline double Percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size())));
  return values[std::max<std::size_t>(rank, 1) - 1];
}

}  // namespace umpire::test
