// Everything that one picture says about a table: the camera, the pieces, and what is amiss.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <vector>

#include "calibration/fitted_camera.h"
#include "rules/table/table_model.h"
#include "vision/markers/marker_reader.h"
#include "vision/markers/pose_estimate.h"
#include "vision/survey/joined_views.h"
#include "vision/survey/refit.h"
#include "vision/survey/setup_warning.h"

namespace umpire::vision {

struct LocatedEntry {
  EntryId entry;
  TablePoint at;                     // On the table's edge.
  std::optional<PoseEstimate> card;  // None for an entry point whose place is typed.
};

struct LocatedToken {
  MarkerId marker;
  PoseEstimate place;
};

constexpr int kSpotsAcross = 12, kSpotsUp = 8;

struct SpotExactness {
  TablePoint at;
  std::size_t cameras = 0;  // That see it.
  Millimetres gap_bound;
};

// How exact this set-up is, worked out for bases all over the table, whether any is there or not.
struct Exactness {
  Millimetres typical_gap, worst_gap;   // 95% bounds on a gap of one Critical Distance.
  calibration::Pixels smallest_marker;  // The side of the smallest base marker, where least.
  Millimetres advised_marker_size;      // The least that this camera reads with ease.
  std::vector<SpotExactness> spots;     // An even grid over the table.
};

struct Survey {
  calibration::FittedCamera fitted;        // Its `anchors` are those that were seen.
  std::vector<Sighting> sightings;         // Of every kind of marker, in order of id.
  std::vector<LocatedBase> bases;          // In the order of the game file.
  std::vector<LocatedEntry> entry_points;  // Those typed, and those whose card was read.
  std::vector<LocatedToken> tokens;
  std::vector<MarkerId> missing;  // Of the bases and entry points that could not be placed.
  std::vector<SetupWarning> warnings;
  Exactness exactness;
  calibration::Relief relief;  // Empty for one picture of level ground.

  // One for each picture. `fitted` and `sightings` are of the first.
  std::vector<CameraView> views;
  bool has_false_statement = false;  // Of the table, the print, the lens or the camera's height.
};

// Surveys an 8-bit grey picture. Without a `lens`, one is fitted from the markers. A lens for
// another resolution is scaled; one for another shape of picture is set aside, with a warning.
//
// `landmarks` are markers whose places another camera has found, for a picture with too few
// anchors.
//
// Throws InputError, saying which anchors were seen and what to do, unless four well-spread ones
// are. With `Effort::kQuick` that takes some tens of milliseconds, so it may be tried on frame
// after frame. The message names no file: the caller puts the picture's name before it.
[[nodiscard]] Survey SurveyTable(const TableModel& model, const cv::Mat& grey,
                                 const std::optional<calibration::Lens>& lens = std::nullopt,
                                 Effort effort = Effort::kThorough,
                                 std::span<const Anchor> landmarks = {});

// After a refusal: whether the anchors are there, but of another family or printed as negatives.
// It takes some tenths of a second.
[[nodiscard]] std::optional<SetupWarning> ExplainUnreadAnchors(const TableModel& model,
                                                               const cv::Mat& grey);

// What a marker stands for: "Hussars", "Hussars, base 2", "South road", "Baton", "Anchor 3".
[[nodiscard]] std::string NameOfMarker(const TableModel& model, MarkerId marker);

// How many bases were found and how exact the set-up is, in two sentences.
[[nodiscard]] std::string SummaryOf(const TableModel& model, const Survey& survey);

// Puts these, each by its first marker, in place of the survey's bases and cards.
void SetPlaces(const TableModel& model, const std::map<MarkerId, PoseEstimate>& places,
               Survey& survey);
[[nodiscard]] std::map<MarkerId, PoseEstimate> PlacesOf(const TableModel& model,
                                                        const Survey& survey);

}  // namespace umpire::vision
