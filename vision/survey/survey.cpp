#include "vision/survey/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "calibration/family_search.h"
#include "rules/vocabulary/lengths.h"
#include "vision/markers/still_reading.h"
#include "vision/survey/anchor_warnings.h"
#include "vision/survey/camera_search.h"
#include "vision/survey/camera_warnings.h"
#include "vision/survey/exactness.h"
#include "vision/survey/marker_warnings.h"

namespace umpire::vision {
namespace {

using calibration::FittedCamera;

std::optional<calibration::Lens> LensForPicture(const std::optional<calibration::Lens>& lens,
                                                const cv::Mat& grey,
                                                std::vector<SetupWarning>& warnings) {
  if (!lens) return std::nullopt;
  try {
    return calibration::AdaptLensToPicture(*lens, {grey.cols, grey.rows});
  } catch (const InputError&) {
    warnings.push_back(
        {SetupFault::kLensDoesNotFit,
         fmt::format(
             "The lens file is for pictures of {} x {}, and this one has another shape, {} x {}. "
             "The lens was worked out from the markers instead. Take pictures of the file's shape, "
             "or calibrate the lens again.",
             lens->width, lens->height, grey.cols, grey.rows)});
    return std::nullopt;
  }
}

void PlaceBases(const TableModel& model, const std::vector<Sighting>& trusted, Survey& survey) {
  for (const UnitId unit : model.units.Ids()) {
    for (std::size_t index = 0; index < model.units[unit].bases.size(); ++index) {
      const Base& base = model.units[unit].bases[index];
      if (const auto place = LocateBase(base, survey.fitted, trusted)) {
        survey.bases.push_back({{unit, index}, *place});
        continue;
      }
      if (base.markers.empty()) continue;
      survey.missing.push_back(base.markers[0].id);
      const auto is_seen = [&](const BaseMarker& marker) {
        return std::ranges::binary_search(trusted, marker.id, {}, &Sighting::marker);
      };
      if (std::ranges::all_of(base.markers, is_seen)) {
        survey.warnings.push_back(
            {SetupFault::kMarkersDisagree,
             fmt::format(
                 "{} and its second marker put the base in different places, so it was left "
                 "out. Check where each is on the base, and that both face its front.",
                 DescribeMarker(model, base.markers[0].id)),
             {base.markers.front().id, base.markers.back().id}});
      }
    }
  }
}

void PlaceCards(const TableModel& model, const std::vector<Sighting>& trusted, Survey& survey) {
  const auto card = [&](std::optional<MarkerId> marker) -> std::optional<PoseEstimate> {
    const auto seen = std::ranges::find(trusted, marker, &Sighting::marker);
    if (seen == trusted.end()) return std::nullopt;
    return LocateMarker(survey.fitted, *seen);
  };
  for (const EntryId id : model.entry_points.Ids()) {
    const TableEntry& entry = model.entry_points[id];
    if (const auto place = card(entry.marker)) {
      survey.entry_points.push_back({id, OntoNearestEdge(model.table, place->pose.at), place});
    } else if (entry.at) {
      survey.entry_points.push_back({id, *entry.at});
    } else if (entry.marker) {
      survey.missing.push_back(*entry.marker);
    }
  }
  for (const Token& token : model.tokens) {
    if (const auto place = card(token.marker)) survey.tokens.push_back({token.marker, *place});
  }
}

}  // namespace

std::optional<SetupWarning> ExplainUnreadAnchors(const TableModel& model, const cv::Mat& grey) {
  std::set<MarkerId> ids;
  for (const Anchor& anchor : AnchorsOf(model.table)) ids.insert(anchor.marker);
  if (const auto family =
          FindOtherFamily(grey, calibration::MarkerFamily(model.marker_family), ids)) {
    return SetupWarning{
        .fault = SetupFault::kMarkerFamily,
        .text =
            fmt::format("the anchors in view are of the marker family {}, and the game's is {}. "
                        "Print the kit again, or change the game's family.",
                        family->Name(), model.marker_family),
        .correction = MarkerFamilyIs{std::string(family->Name())}};
  }
  if (AnchorsInView(MarkerReader(model), ~grey).size() < 3) return std::nullopt;
  return SetupWarning{SetupFault::kNoAnchors,
                      "the anchors are white on black. Print them black on white, and turn off any "
                      "negative effect in the camera."};
}

std::string NameOfMarker(const TableModel& model, MarkerId marker) {
  for (const TableUnit& unit : model.units) {
    for (std::size_t i = 0; i < unit.bases.size(); ++i) {
      if (std::ranges::count(unit.bases[i].markers, marker, &BaseMarker::id) == 0) continue;
      return unit.bases.size() == 1 ? unit.name : fmt::format("{}, base {}", unit.name, i + 1);
    }
  }
  for (const TableEntry& entry : model.entry_points) {
    if (entry.marker == marker) return entry.name;
  }
  for (const Token& token : model.tokens) {
    if (token.marker == marker) return token.name;
  }
  return fmt::format("Anchor {}", marker.value);
}

std::string SummaryOf(const TableModel& model, const Survey& survey) {
  std::size_t marked = 0;
  for (const TableUnit& unit : model.units) {
    for (const Base& base : unit.bases) marked += base.markers.empty() ? 0 : 1;
  }
  return fmt::format("Bases found: {} of {}. With this set-up, a gap of {} is good to about ± {}.",
                     survey.bases.size(), marked, FormatLength(model.typical_gap, model.display),
                     FormatLength(survey.exactness.typical_gap, model.display));
}

Survey SurveyTable(const TableModel& model, const cv::Mat& grey,
                   const std::optional<calibration::Lens>& lens, Effort effort) {
  const MarkerReader reader(model);
  Survey survey;
  const FoundCamera found = FindCamera(model, reader.Catalogue(), grey,
                                       LensForPicture(lens, grey, survey.warnings), effort);
  survey.fitted = found.diagnosis.fit.fitted;
  const StillReading still = ReadStill(reader, grey, survey.fitted, effort);
  survey.sightings = still.sightings;
  survey.exactness = ExactnessOf(model, survey.fitted, survey.sightings);
  for (const auto& warnings :
       {CameraWarnings(model, found, survey.exactness), AnchorWarnings(model, found)}) {
    survey.warnings.insert(survey.warnings.end(), warnings.begin(), warnings.end());
  }
  PlaceBases(model, still.trusted, survey);
  PlaceCards(model, still.trusted, survey);
  std::ranges::sort(survey.missing);
  std::ranges::copy(MarkerWarnings(model, still, survey.missing),
                    std::back_inserter(survey.warnings));
  return survey;
}

}  // namespace umpire::vision
