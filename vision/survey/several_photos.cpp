#include "vision/survey/several_photos.h"

#include <fmt/format.h>

#include <algorithm>

#include "vision/survey/anchor_warnings.h"
#include "vision/survey/camera_warnings.h"
#include "vision/survey/exactness.h"
#include "vision/survey/landmarks.h"

namespace umpire::vision {
namespace {

// Those with enough anchors come first, and each then helps to find the others.
std::vector<Survey> SurveyEach(const TableModel& model, std::span<const SurveyPicture> pictures) {
  std::vector<Survey> surveys(pictures.size());
  std::map<MarkerId, PoseEstimate> known;
  for (std::size_t left = pictures.size(); left > 0;) {
    const std::vector<Anchor> landmarks = LandmarksAmong(known);
    const std::size_t before = left;
    std::optional<std::pair<std::size_t, SetupWarning>> refused;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      if (!surveys[i].views.empty()) continue;
      try {
        surveys[i] = SurveyTable(ModelForCamera(model, i), pictures[i].grey, pictures[i].lens,
                                 Effort::kThorough, landmarks);
        known.merge(PlacesOf(model, surveys[i]));
        --left;
      } catch (const SurveyRefused& refusal) {
        if (!refused) refused = {i, refusal.warning};
      }
    }
    if (left < before) continue;
    const SurveyPicture& picture = pictures[refused->first];
    SetupWarning why = ExplainUnreadAnchors(model, picture.grey).value_or(refused->second);
    if (!picture.name.empty()) why.text = picture.name + ": " + why.text;
    if (!landmarks.empty())
      why.text += " Four bases or cards that another picture also shows would serve as well.";
    throw SurveyRefused(why);
  }
  return surveys;
}

[[noreturn]] void RefuseAsDifferentTables(std::span<const SurveyPicture> pictures,
                                          const std::vector<std::size_t>& dissenters) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    if (dissenters.empty() || std::ranges::count(dissenters, i) > 0)
      names.push_back(pictures[i].name);
  }
  throw SurveyRefused(
      {SetupFault::kViewsDisagree,
       fmt::format("{}: the pieces are not in the same places as in the {}. Give pictures of one "
                   "table, taken while nothing moved.",
                   fmt::join(names, ", "), names.size() == 1 ? "others" : "other")});
}

// One picture's lack is no fault if another makes up for it.
bool IsMendedByOthers(const SetupWarning& warning, const JoinedViews& joined,
                      const Survey& survey) {
  using enum SetupFault;
  const auto is_shared = [&](MarkerId marker) { return joined.shared.contains(marker); };
  const auto is_placed = [&](MarkerId marker) { return joined.places.contains(marker); };
  switch (warning.fault) {
    case kTableOutOfView:
    case kAnchorsUnseen:
    case kUnevenGround:
      return true;
    case kCameraHeightNeeded:
      return joined.shared.size() >= 3;
    case kMarkerOffItsLevel:
    case kMarkerOffItsSize:
      return std::ranges::all_of(warning.markers, is_shared);
    case kMarkerInDoubt:
      return std::ranges::all_of(warning.markers, is_placed);
    case kOverexposed:
      return survey.missing.empty();
    default:
      return false;
  }
}

// What only one picture shows is left out, or is in doubt, just as it would be by that picture
// alone.
void KeepDoubtsOf(const TableModel& model, const Survey& alone, JoinedViews& joined) {
  const std::map<MarkerId, PoseEstimate> own = PlacesOf(model, alone);
  for (const auto& [piece, seen] : PiecesIn(model, alone.views)) {
    const auto place = joined.places.find(piece);
    if (place == joined.places.end()) continue;
    const bool is_shared = joined.shared.contains(piece);
    const auto is_off_size = [&](const SetupWarning& warning) {
      return warning.fault == SetupFault::kMarkerOffItsSize &&
             std::ranges::count(warning.markers, place->second.seen.marker) > 0;
    };
    if (!own.contains(piece)) {
      if (!is_shared) joined.places.erase(place);
    } else if (!is_shared && std::ranges::any_of(alone.warnings, is_off_size)) {
      place->second = own.at(piece);
      place->second.errors.reset();
    } else if (alone.has_false_statement) {
      const Millimetres apart = Distance(place->second.pose.at, own.at(piece).pose.at);
      place->second.plus_minus =
          std::max(place->second.plus_minus, own.at(piece).plus_minus + apart);
      place->second.errors.reset();
    }
  }
}

}  // namespace

TableModel ModelForCamera(TableModel model, std::size_t camera) {
  if (camera < model.camera_heights.size()) model.camera_height = model.camera_heights[camera];
  return model;
}

Survey SurveyPictures(const TableModel& model, std::span<const SurveyPicture> pictures) {
  const std::vector<Survey> surveys = SurveyEach(model, pictures);
  if (surveys.size() == 1) return surveys.front();
  Survey survey{.sightings = surveys.front().sightings};
  for (const Survey& alone : surveys) survey.views.push_back(alone.views.front());
  std::optional<JoinedViews> joined = JoinViews(model, survey.views);
  if (!joined || !joined->dissenters.empty())
    RefuseAsDifferentTables(pictures, joined ? joined->dissenters : std::vector<std::size_t>());

  for (std::size_t i = 0; i < surveys.size(); ++i) {
    survey.views[i].fitted = joined->cameras[i];
    KeepDoubtsOf(model, surveys[i], *joined);
  }
  survey.fitted = joined->cameras.front();
  survey.relief = joined->relief;
  survey.exactness = ExactnessOf(model, joined->cameras, survey.sightings);
  SetPlaces(model, joined->places, survey);
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    for (SetupWarning warning : surveys[i].warnings) {
      if (IsMendedByOthers(warning, *joined, survey)) continue;
      warning.text = pictures[i].name + ": " + warning.text;
      survey.warnings.push_back(std::move(warning));
    }
  }
  if (const auto unseen = OutOfView(model, joined->cameras)) survey.warnings.push_back(*unseen);
  for (const MarkerId marker : joined->disputed) {
    survey.warnings.push_back({SetupFault::kViewsDisagree,
                               NameOfMarker(model, marker) +
                                   " is not in the same place in each picture, so it was left "
                                   "out. Take them again while nothing moves.",
                               {marker}});
  }
  return survey;
}

}  // namespace umpire::vision
