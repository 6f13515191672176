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

std::map<MarkerId, PoseEstimate> PlacesByOneCamera(const TableModel& model,
                                                   const std::vector<Sighting>& trusted,
                                                   Survey& survey) {
  std::map<MarkerId, PoseEstimate> places;
  const auto add = [&](MarkerId piece, PoseEstimate place, Millimetres tab_error) {
    if (!survey.has_false_statement) place.errors = ErrorsOf(place, survey.fitted, tab_error);
    places[piece] = place;
  };
  std::set<MarkerId> on_bases;
  const auto is_seen = [&](const BaseMarker& marker) {
    return std::ranges::binary_search(trusted, marker.id, {}, &Sighting::marker);
  };
  for (const TableUnit& unit : model.units) {
    for (const Base& base : unit.bases) {
      for (const BaseMarker& marker : base.markers) on_bases.insert(marker.id);
      if (const auto place = LocateBase(base, survey.fitted, trusted)) {
        add(base.markers[0].id, *place, base.tab_error.value_or(0_mm));
      } else if (!base.markers.empty() && std::ranges::all_of(base.markers, is_seen)) {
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
  for (const Sighting& seen : trusted) {
    if (!on_bases.contains(seen.marker)) add(seen.marker, LocateMarker(survey.fitted, seen), {});
  }
  return places;
}

CameraView ViewOf(const calibration::FitDiagnosis& diagnosis, const StillReading& still) {
  CameraView view{diagnosis.fit.fitted, diagnosis.evidence, still.shapes};
  view.evidence.shape_noise =
      EstimateShapeNoise(std::exchange(view.evidence.pieces, {}), view.fitted.camera);
  for (std::size_t i = 0; diagnosis.table_size_is_wrong && i < view.evidence.anchors.size(); ++i) {
    view.evidence.anchors[i].stated = view.fitted.anchors[i];
  }
  return view;
}

// Hills also bend the camera's first fit, so that is made again with them.
void MeasureHeights(const TableModel& model, const StillReading& still,
                    std::map<MarkerId, PoseEstimate>& places, Survey& survey) {
  if (!still.shows_uneven_ground || survey.has_false_statement) return;
  const std::optional<JoinedViews> joined = JoinViews(model, survey.views);
  if (!joined || joined->relief.IsFlat()) return;
  survey.views.front().fitted = survey.fitted = joined->cameras.front();
  survey.relief = joined->relief;
  for (auto& [piece, place] : places) {
    const auto measured = joined->places.find(piece);
    const auto is_misprint = [&](const DoubtedMarker& one) {
      return one.seen.marker == place.seen.marker && one.doubt == MarkerDoubt::kSlightlyOffSize;
    };
    if (measured == joined->places.end() || std::ranges::any_of(still.doubted, is_misprint)) {
      place.errors.reset();
    } else {
      place = measured->second;
    }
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
                   const std::optional<calibration::Lens>& lens, Effort effort,
                   std::span<const Anchor> landmarks) {
  const MarkerReader reader(model);
  Survey survey;
  const FoundCamera found =
      FindCamera(model, reader.Catalogue(), grey, LensForPicture(lens, grey, survey.warnings),
                 effort, landmarks);
  survey.fitted = found.diagnosis.fit.fitted;
  const StillReading still = ReadStill(reader, grey, survey.fitted, effort);
  survey.sightings = still.sightings;
  survey.exactness = ExactnessOf(model, {&survey.fitted, 1}, survey.sightings);
  for (const auto& warnings :
       {CameraWarnings(model, found, survey.exactness), AnchorWarnings(model, found)}) {
    survey.warnings.insert(survey.warnings.end(), warnings.begin(), warnings.end());
  }
  const calibration::FitDiagnosis& diagnosis = found.diagnosis;
  survey.has_false_statement = diagnosis.table_size_is_wrong || diagnosis.print_scale_is_wrong ||
                               (diagnosis.height_is_wrong && diagnosis.lens_may_be_wrong);
  survey.views = {ViewOf(diagnosis, still)};
  std::map<MarkerId, PoseEstimate> places = PlacesByOneCamera(model, still.trusted, survey);
  if (!found.is_by_landmarks) MeasureHeights(model, still, places, survey);
  SetPlaces(model, places, survey);
  std::ranges::copy(MarkerWarnings(model, still, survey.missing),
                    std::back_inserter(survey.warnings));
  return survey;
}

void SetPlaces(const TableModel& model, const std::map<MarkerId, PoseEstimate>& places,
               Survey& survey) {
  survey.bases.clear();
  survey.entry_points.clear();
  survey.tokens.clear();
  survey.missing.clear();
  for (const UnitId unit : model.units.Ids()) {
    for (std::size_t index = 0; index < model.units[unit].bases.size(); ++index) {
      const std::vector<BaseMarker>& markers = model.units[unit].bases[index].markers;
      if (markers.empty()) continue;
      const auto place = places.find(markers[0].id);
      place != places.end() ? survey.bases.push_back({{unit, index}, place->second})
                            : survey.missing.push_back(markers[0].id);
    }
  }
  for (const EntryId id : model.entry_points.Ids()) {
    const TableEntry& entry = model.entry_points[id];
    if (entry.marker && places.contains(*entry.marker)) {
      const PoseEstimate& card = places.at(*entry.marker);
      survey.entry_points.push_back({id, OntoNearestEdge(model.table, card.pose.at), card});
    } else if (entry.at) {
      survey.entry_points.push_back({id, *entry.at});
    } else if (entry.marker) {
      survey.missing.push_back(*entry.marker);
    }
  }
  for (const Token& token : model.tokens) {
    if (places.contains(token.marker))
      survey.tokens.push_back({token.marker, places.at(token.marker)});
  }
  std::ranges::sort(survey.missing);
}

std::map<MarkerId, PoseEstimate> PlacesOf(const TableModel& model, const Survey& survey) {
  std::map<MarkerId, PoseEstimate> places;
  for (const auto& [ref, place] : survey.bases)
    places[model.units[ref.unit].bases[ref.base].markers[0].id] = place;
  for (const LocatedEntry& entry : survey.entry_points) {
    if (entry.card) places[entry.card->seen.marker] = *entry.card;
  }
  for (const auto& [marker, place] : survey.tokens) places[marker] = place;
  return places;
}

}  // namespace umpire::vision
