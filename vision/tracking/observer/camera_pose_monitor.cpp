#include "vision/tracking/observer/camera_pose_monitor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <opencv2/core.hpp>
#include <utility>

#include "rules/vocabulary/input_error.h"
#include "vision/survey/survey.h"

namespace umpire::vision {
namespace {

constexpr Seconds kLongestBetweenTries{0.6};
constexpr Seconds kKeepsLensFor{3};
// A survey this far from where the camera first comes to rest had the wrong height.
constexpr Millimetres kStillBeingAimed{40};

}  // namespace

const AnchorTracker& CameraPoseMonitor::Aligned() const {
  assert(anchors_);
  return *anchors_;
}

bool CameraPoseMonitor::Survey(const Frame& frame, std::size_t fewest_anchors) {
  try {
    const vision::Survey survey =
        SurveyTable(model_, frame.Grey(), lens_, Effort::kThorough, landmarks_);
    if (survey.fitted.anchors.size() < fewest_anchors) return false;
    if (survey.fitted.anchors.size() < 2) {
      throw InputError(
          "It needs two anchors in view, to tell when it has been knocked. Aim it again.");
    }
    evidence_ = survey.views.front().evidence;
    if (anchors_) {
      resurvey_ = {std::clamp(2 * survey.exactness.worst_gap, 2_mm, 6_mm), lost_since_.has_value()};
    }
    anchors_.emplace(reader_, survey.fitted, frame, model_.table);
    for (const Anchor& anchor : survey.fitted.anchors) anchors_ever_seen_.insert(anchor.marker);
    survey_warnings_.clear();
    for (const SetupWarning& warning : survey.warnings) {
      const bool is_of_coverage = warning.fault == SetupFault::kTableOutOfView ||
                                  warning.fault == SetupFault::kAnchorsUnseen;
      if (warning.fault == SetupFault::kUnevenGround ||
          (options_.is_one_of_several && is_of_coverage))
        continue;
      survey_warnings_.push_back(warning.text);
    }
    has_stood_still_ = false;
    Publish(frame.Time(), true);
    return true;
  } catch (const InputError& error) {
    if (!anchors_) trouble_ = error.what();
    return false;
  }
}

// Searches of the whole picture are dear, so they grow rarer while the camera stays lost.
bool CameraPoseMonitor::Recover(const Frame& frame) {
  const Seconds now = frame.Time();
  if (!lost_since_) lost_since_ = now;
  const Seconds lost_for = now - *lost_since_;
  if (tried_at_ && now < *tried_at_ + std::min(lost_for / 3, kLongestBetweenTries)) return false;
  tried_at_ = now;
  if (!anchors_) return Survey(frame, 0);
  const calibration::Lens& lens = anchors_->Fitted().camera.lens;
  const bool lens_fits = frame.Size() == cv::Size(lens.width, lens.height);
  if (lens_fits && anchors_->Reacquire(frame)) return true;
  return (!lens_fits || lost_for >= kKeepsLensFor) && Survey(frame, 0);
}

bool CameraPoseMonitor::Align(const Frame& frame, bool is_quiet) {
  const Seconds now = frame.Time();
  if (!(anchors_ && anchors_->Align(frame)) && !Recover(frame)) {
    if (anchors_ && now >= *lost_since_ + options_.lost_is_told_after) trouble_ = WhyLost(frame);
    return false;
  }
  lost_since_.reset();
  tried_at_.reset();
  trouble_.clear();
  const std::size_t known = anchors_->Fitted().anchors.size();
  if (!has_stood_still_ && now >= anchors_->StillSince() + 1_s) {
    has_stood_still_ = true;
    if (anchors_->MotionSinceSurvey() > kStillBeingAimed && Survey(frame, 0)) return true;
  }
  // An anchor that was covered at first makes for a better fit.
  if (has_new_anchor_ && is_quiet && anchors_->AnchorsRead() == known) {
    has_new_anchor_ = false;
    if (Survey(frame, known + 1)) return true;
  }
  Publish(now, false);
  return true;
}

void CameraPoseMonitor::Publish(Seconds now, bool at_once) {
  const calibration::Camera& camera = anchors_->Fitted().camera;
  if (!at_once) {
    const bool is_still = now >= anchors_->StillSince() + 0.3_s;
    if (now < published_at_ + (is_still ? 1_s : 3_s) ||
        ApparentMotion(*published_, camera, model_.table) < (is_still ? 0.35_mm : 5_mm)) {
      return;
    }
  }
  published_ = std::make_shared<const calibration::Camera>(camera);
  published_at_ = now;
}

void CameraPoseMonitor::Offer(std::span<const Sighting> sightings) {
  anchors_->Offer(sightings);
  for (const Anchor& anchor : AnchorsOf(model_.table)) {
    if (std::ranges::count(sightings, anchor.marker, &Sighting::marker) > 0 &&
        anchors_ever_seen_.insert(anchor.marker).second) {
      has_new_anchor_ = true;
    }
  }
}

std::string CameraPoseMonitor::WhyLost(const Frame& frame) const {
  const double brightness = cv::mean(frame.Thumbnail(kLargestThumbnailSide))[0];
  if (brightness < 25) return "It is too dark to see the anchors. Put more light on the table.";
  if (brightness > 215) {
    return "The picture is too bright to show the anchors. Shade the table, or turn the camera's "
           "exposure down.";
  }
  if (const std::size_t read = anchors_->AnchorsRead(); read > 0 && read < 3) {
    return fmt::format(
        "Only {} of the anchors can be seen, and three are needed. Uncover the others.",
        read == 1 ? "one" : "two");
  }
  if (anchors_->AnchorsRead() > 0)
    return "The anchors no longer lie as they did. Smooth the cloth, and put them back.";
  return "The anchors cannot be seen. Uncover them, check the focus, or aim the camera at the "
         "table "
         "again.";
}

std::optional<Resurvey> CameraPoseMonitor::TakeResurvey() {
  return std::exchange(resurvey_, std::nullopt);
}

std::vector<std::string> CameraPoseMonitor::TakeWarnings() {
  std::vector<std::string> warnings = std::exchange(survey_warnings_, {});
  // Each survey finds the same faults of the set-up.
  std::erase_if(warnings, [&](const auto& text) { return !warnings_given_.insert(text).second; });
  if (!anchors_) return warnings;
  for (const MarkerId anchor : anchors_->TakeShiftedAnchors()) {
    warnings.push_back(
        fmt::format("Anchor {} has been shifted. That does no harm to this game, but put it back "
                    "and tape it down before the next.",
                    anchor.value));
  }
  return warnings;
}

}  // namespace umpire::vision
