#include "vision/survey/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "calibration/family_search.h"
#include "rules/vocabulary/lengths.h"
#include "vision/markers/views.h"
#include "vision/survey/anchor_warnings.h"
#include "vision/survey/camera_search.h"
#include "vision/survey/camera_warnings.h"
#include "vision/survey/exactness.h"

namespace umpire::vision {
namespace {

using calibration::FittedCamera;

std::optional<calibration::Lens> LensForPicture(const std::optional<calibration::Lens>& lens,
                                                const cv::Mat& grey,
                                                std::vector<SetupWarning>& warnings) {
  if (!lens) return std::nullopt;
  try {
    return calibration::FitLensToPicture(*lens, {grey.cols, grey.rows});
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

// "Marker 21 (Hussars)".
std::string Describe(const TableModel& model, MarkerId marker) {
  return fmt::format("Marker {} ({})", marker.value, NameOfMarker(model, marker));
}

std::string Near(const TableModel& model, TablePoint point) {
  return FormatPoint({{std::round(point.x.value)}, {std::round(point.y.value)}}, model.display);
}

// The sightings that a piece may be placed by. The others are warned of.
std::vector<Sighting> Trusted(const TableModel& model, const MarkerReader::Knowledge& known,
                              Survey& survey) {
  std::vector<Sighting> trusted;
  const std::vector<Sighting>& all = survey.sightings;
  for (auto first = all.begin(); first != all.end();) {
    const auto end = std::ranges::upper_bound(all, first->marker, {}, &Sighting::marker);
    if (end - first > 1) {
      survey.warnings.push_back(
          {SetupFault::kMarkerTwice,
           fmt::format("{} is seen in two places, near {} and {}. Take the spare copy out of view, "
                       "or give it an id "
                       "of its own.",
                       Describe(model, first->marker), Near(model, first[0].pose.at),
                       Near(model, first[1].pose.at)),
           {first->marker}});
    } else if (SeemsLifted(*first) || SeemsSunken(*first)) {
      if (known.markers.at(first->marker).role != MarkerRole::kAnchor) {
        survey.warnings.push_back(
            {SetupFault::kMarkerOffItsLevel,
             fmt::format(
                 "{} near {} looks about {} {} than the ground there, so it was left out. Put it "
                 "down, or check its size, and the hills' outlines and heights.",
                 Describe(model, first->marker), Near(model, first->pose.at),
                 FormatLength({5 * std::round(Abs(first->lift).value / 5)}, model.display),
                 first->lift > 0_mm ? "higher" : "lower"),
             {first->marker}});
      }
    } else {
      trusted.push_back(*first);
    }
    first = end;
  }
  return trusted;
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
                 Describe(model, base.markers[0].id)),
             {base.markers.front().id, base.markers.back().id}});
      }
    }
  }
}

void PlaceCards(const TableModel& model, const std::vector<Sighting>& trusted, Survey& survey) {
  const auto card = [&](std::optional<MarkerId> marker) -> std::optional<Located> {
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
                   const std::optional<calibration::Lens>& lens) {
  const MarkerReader reader(model);
  Survey survey;
  const FoundCamera found =
      FindCamera(model, reader.Known(), grey, LensForPicture(lens, grey, survey.warnings));
  survey.fitted = found.diagnosis.fit.fitted;
  survey.sightings = reader.Search(grey, survey.fitted);
  survey.exactness = ExactnessOf(model, survey.fitted, survey.sightings);
  for (const auto& warnings :
       {CameraWarnings(model, found, survey.exactness), AnchorWarnings(model, found)}) {
    survey.warnings.insert(survey.warnings.end(), warnings.begin(), warnings.end());
  }
  const std::vector<Sighting> trusted = Trusted(model, reader.Known(), survey);
  PlaceBases(model, trusted, survey);
  PlaceCards(model, trusted, survey);
  std::ranges::sort(survey.missing);
  return survey;
}

}  // namespace umpire::vision
