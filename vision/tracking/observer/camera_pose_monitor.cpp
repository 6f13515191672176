#include "vision/tracking/observer/camera_pose_monitor.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/vocabulary/input_error.h"
#include "vision/survey/survey.h"

namespace umpire::vision {
namespace {

constexpr Millimetres kLeastAnchorShift{0.35};
constexpr Millimetres kAnchorShiftWorthTelling{3};
constexpr Millimetres kRefitSlack{0.8};
constexpr Seconds kSurveyAnewAfter{3};

bool AreInOnePlace(const Sighting& a, const Sighting& b) {
  return Distance(a.pose.at, b.pose.at) <=
         std::max(kLeastAnchorShift, 4 * Length({a.sigma, b.sigma}));
}

// The most that any part of the table would seem to move, from one camera to the other.
Millimetres Disagreement(const calibration::Camera& a, const calibration::Camera& b,
                         const Table& table) {
  Millimetres most;
  for (const double across : {0.03, 0.5, 0.97}) {
    for (const double up : {0.03, 0.5, 0.97}) {
      const TablePoint point{table.width * across, table.depth * up};
      const auto pixel = calibration::Project(a, point);
      const auto seems = pixel ? calibration::Locate(b, *pixel) : std::nullopt;
      most = std::max(most, seems ? Distance(*seems, point) : table.width);
    }
  }
  return most;
}

}  // namespace

int CameraPoseMonitor::Count(WatchedAnchor::State state) const {
  return static_cast<int>(std::ranges::count(anchors_, state, &WatchedAnchor::state));
}

void CameraPoseMonitor::ReadAnchors(const Frame& frame, const BackgroundModel& scene) {
  using enum WatchedAnchor::State;
  const Seconds now = frame.Time();
  // A small knock may stir only some of them, so one in doubt has them all read.
  const bool read_all = Count(kShifted) > 0 || !trusted_;
  for (WatchedAnchor& anchor : anchors_) {
    const Seconds stirred =
        scene.MovedAt(scene.Grid().CellsAround(anchor.latest.pose.at, anchor.latest.size));
    if (!read_all && anchor.read_at >= stirred + 0.3_s && now < anchor.read_at + 4_s) continue;
    const std::optional<Sighting> seen = reader_.Reread(frame.Grey(), *fitted_, anchor.latest);
    auto state = kUnread;
    if (seen && seen->visible > 0.9)
      state = AreInOnePlace(*seen, anchor.usual) ? kSteady : kShifted;
    if (state != anchor.state || (seen && !AreInOnePlace(*seen, anchor.latest)))
      anchor.state_since = now;
    if (state != kUnread) anchor.latest = *seen;
    anchor.state = state;
    anchor.read_at = now;
  }
}

// The camera is known not to have moved, so these anchors have. They serve from where they now lie.
void CameraPoseMonitor::AcceptShiftedAnchors(Seconds now, Seconds after) {
  for (WatchedAnchor& anchor : anchors_) {
    if (anchor.state != WatchedAnchor::State::kShifted || now < anchor.state_since + after)
      continue;
    if (Distance(anchor.usual.pose.at, anchor.latest.pose.at) > kAnchorShiftWorthTelling) {
      notices_.Add(
          fmt::format("Anchor {} has been shifted. That does no harm to this game, but put it "
                      "back and tape it down before the next.",
                      anchor.usual.marker.value));
    }
    anchor.usual = anchor.latest;
    anchor.state = WatchedAnchor::State::kSteady;
    const auto known = std::ranges::find(fitted_->anchors, anchor.usual.marker, &Anchor::marker);
    if (known != fitted_->anchors.end()) known->pose = anchor.usual.pose;
  }
}

void CameraPoseMonitor::Offer(std::span<const Sighting> sightings) {
  const std::vector<Anchor> laid = AnchorsOf(model_.table);
  for (const Sighting& seen : sightings) {
    if (std::ranges::count(laid, seen.marker, &Anchor::marker) == 0) continue;
    const auto watched = std::ranges::find(anchors_, seen.marker,
                                           [](const WatchedAnchor& a) { return a.usual.marker; });
    if (watched != anchors_.end() && watched->state == WatchedAnchor::State::kUnread) {
      watched->latest = seen;
      watched->read_at = Seconds{-1e9};
    }
    if (std::ranges::count(known_anchors_, seen.marker) == 0) {
      known_anchors_.push_back(seen.marker);
      has_new_anchor_ = true;
    }
  }
}

bool CameraPoseMonitor::IsTimeToTry(Seconds now, const BackgroundModel& scene) const {
  const Seconds waited = now - tried_at_.value_or(doubted_since_.value_or(now));
  const bool has_changed = !tried_at_ || scene.LastMotion() + 0.2_s > *tried_at_;
  if (!has_changed) return waited >= kSurveyAnewAfter;
  // An arm may keep moving, but while the whole picture does, so does the camera.
  if (now >= scene.LastMotion() + 0.2_s) return waited >= 0.2_s;
  return waited >= (scene.MovingShare() < 0.05 ? 0.6_s : 2_s);
}

bool CameraPoseMonitor::NeedsFrames(const BackgroundModel& scene) const {
  return !trusted_ && (!tried_at_ || scene.LastMotion() + 0.2_s > *tried_at_);
}

void CameraPoseMonitor::Adopt(const Frame& frame, calibration::FittedCamera fitted) {
  fitted_ = std::move(fitted);
  shared_ = std::make_shared<const calibration::Camera>(fitted_->camera);
  since_ = frame.Time();
  anchors_.clear();
  for (const Anchor& anchor : fitted_->anchors) {
    const Sighting expected{.marker = anchor.marker,
                            .pose = anchor.pose,
                            .height = 0.3_mm,
                            .size = anchor.size,
                            .sigma = 0.15_mm};
    const std::optional<Sighting> seen = reader_.Reread(frame.Grey(), *fitted_, expected);
    const bool is_clear = seen && seen->visible > 0.9;
    const Sighting usual = is_clear ? *seen : expected;
    anchors_.push_back({usual, usual,
                        is_clear ? WatchedAnchor::State::kSteady : WatchedAnchor::State::kUnread,
                        since_, since_});
    if (std::ranges::count(known_anchors_, anchor.marker) == 0)
      known_anchors_.push_back(anchor.marker);
  }
  trusted_ = true;
}

std::optional<CameraPoseMonitor::Change> CameraPoseMonitor::Refit(const Frame& frame) {
  std::optional<calibration::FittedCamera> fitted = RefitCamera(reader_, frame.Grey(), *fitted_);
  if (!fitted) return std::nullopt;
  if (Disagreement(fitted_->camera, fitted->camera, model_.table) < kLeastAnchorShift / 2 &&
      Count(WatchedAnchor::State::kSteady) >= 2) {
    AcceptShiftedAnchors(frame.Time(), 0_s);
    trusted_ = true;
    return std::nullopt;
  }
  // An anchor that is covered just now is still there.
  for (const Anchor& anchor : fitted_->anchors) {
    if (std::ranges::count(fitted->anchors, anchor.marker, &Anchor::marker) == 0)
      fitted->anchors.push_back(anchor);
  }
  Adopt(frame, std::move(*fitted));
  return Change{kRefitSlack};
}

std::optional<CameraPoseMonitor::Change> CameraPoseMonitor::SurveyAnew(const Frame& frame) {
  try {
    const Survey survey = SurveyTable(model_, frame.Grey(), lens_);
    survey_warnings_.clear();
    for (const SetupWarning& warning : survey.warnings) survey_warnings_.push_back(warning.text);
    Adopt(frame, survey.fitted);
    // Another lens model puts everything a little differently.
    return Change{std::clamp(2 * survey.exactness.worst_gap, 2_mm, 6_mm)};
  } catch (const InputError& error) {
    if (!confirmed_) trouble_ = error.what();
    return std::nullopt;
  }
}

void CameraPoseMonitor::Confirm() {
  confirmed_ = true;
  for (const std::string& warning : survey_warnings_) notices_.Add(warning);
}

std::optional<CameraPoseMonitor::Change> CameraPoseMonitor::Check(const Frame& frame,
                                                                  const BackgroundModel& scene) {
  using enum WatchedAnchor::State;
  const Seconds now = frame.Time();
  const bool fits_picture = fitted_ && scene.Grid().HasCamera();
  if (fits_picture) ReadAnchors(frame, scene);
  const int steady = fits_picture ? Count(kSteady) : 0;
  trusted_ = Count(kShifted) == 0 ? steady >= 2 : Count(kShifted) == 1 && steady >= 3;

  std::optional<Change> change;
  if (trusted_) {
    AcceptShiftedAnchors(now, 1_s);
    // An anchor that was covered at first makes for a better fit.
    if (has_new_anchor_ && steady == std::ssize(anchors_) && now >= scene.LastMotion() + 0.3_s) {
      has_new_anchor_ = false;
      change = SurveyAnew(frame);
    }
  } else {
    doubted_since_ = doubted_since_.value_or(now);
    if (IsTimeToTry(now, scene)) {
      tried_at_ = now;
      const bool keeps_lens = fits_picture && confirmed_;
      if (keeps_lens) change = Refit(frame);
      if (!trusted_ && (!keeps_lens || now >= *doubted_since_ + kSurveyAnewAfter))
        change = SurveyAnew(frame);
    }
  }
  if (trusted_) {
    tried_at_.reset();
    doubted_since_.reset();
    trouble_.clear();
  } else if (confirmed_ && now >= *doubted_since_ + 2_s) {
    trouble_ =
        "The anchors cannot be seen. Check the light, uncover them, or aim the camera at the table "
        "again.";
  }
  return change;
}

}  // namespace umpire::vision
