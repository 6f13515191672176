#include "vision/tracking/observer/anchor_tracker.h"

#include <algorithm>
#include <utility>

#include "calibration/marker_detection.h"
#include "vision/survey/survey.h"

namespace umpire::vision {
namespace {

constexpr Millimetres kLeastCameraMotion{0.15};
constexpr Millimetres kAnchorRoughness{0.04};  // What a reading's own sigma leaves out.
constexpr Millimetres kAnchorAstray{0.8};
constexpr Millimetres kAnchorShiftWorthTelling{3};
constexpr Millimetres kAnchorSearchReach{45};
constexpr double kLeastVisible = 0.9;
// The lens model's errors move with the picture, and so misplace things by this share of its
// motion.
constexpr double kLensErrorPerMotion = 0.003;
constexpr Millimetres kMostLensError{1};

}  // namespace

Millimetres ApparentMotion(const calibration::Camera& a, const calibration::Camera& b,
                           const Table& table) {
  Millimetres most;
  for (const double across : {0.03, 0.5, 0.97}) {
    for (const double up : {0.03, 0.5, 0.97}) {
      const TablePoint point{table.width * across, table.depth * up};
      const auto pixel = Project(a, point);
      if (!pixel || !InPicture(a.lens, *pixel)) continue;
      const auto seems = Locate(b, *pixel);
      most = std::max(most, seems ? Distance(*seems, point) : table.width);
    }
  }
  return most;
}

AnchorTracker::AnchorTracker(const MarkerReader& reader, const calibration::FittedCamera& surveyed,
                             const Frame& frame, const Table& table)
    : reader_(reader),
      table_(&table),
      fitted_(surveyed),
      surveyed_(surveyed.camera),
      reference_(surveyed.camera),
      alignment_{.camera = surveyed.camera},
      still_since_(frame.Time()),
      all_read_at_(frame.Time()),
      anchors_read_(surveyed.anchors.size()) {
  for (const Anchor& anchor : surveyed.anchors) {
    const Sighting expected{.marker = anchor.marker,
                            .pose = anchor.pose,
                            .height = calibration::kCardThickness,
                            .size = anchor.size,
                            .sigma = 0.15_mm};
    const std::optional<Sighting> seen = reader_.Reread(frame.Grey(), fitted_, expected);
    anchors_.push_back({.usual = seen && seen->visible > kLeastVisible ? *seen : expected});
    alignment_.inliers.push_back(anchor.marker);
  }
}

std::optional<AnchorMatch> AnchorTracker::Match(const KnownAnchor& anchor,
                                                const std::optional<Sighting>& seen) const {
  if (!seen || seen->visible < 0.55) return std::nullopt;
  const auto pixel = Project(fitted_.camera, seen->pose.at, seen->height);
  if (!pixel) return std::nullopt;
  // What hides or shades part of it pulls at its centre.
  const Millimetres roughness = seen->visible > kLeastVisible ? kAnchorRoughness : 0.4_mm;
  const Millimetres sigma{std::hypot(seen->sigma.value, anchor.usual.sigma.value, roughness.value)};
  return AnchorMatch{seen->marker, *pixel, anchor.usual.pose.at, sigma};
}

std::optional<AnchorMatch> AnchorTracker::Read(const KnownAnchor& anchor,
                                               const Frame& frame) const {
  std::optional<Sighting> seen = reader_.Reread(frame.Grey(), fitted_, anchor.usual);
  if (!seen && anchor.astray) seen = reader_.Reread(frame.Grey(), fitted_, *anchor.astray);
  return Match(anchor, seen);
}

std::optional<AnchorMatch> AnchorTracker::Search(const KnownAnchor& anchor,
                                                 const Frame& frame) const {
  const auto pixel = Project(fitted_.camera, anchor.usual.pose.at);
  const auto span = PixelSpan(fitted_.camera, anchor.usual.pose.at);
  if (!pixel || !span || !InPicture(fitted_.camera.lens, *pixel)) return std::nullopt;
  const int reach = cvCeil(kAnchorSearchReach / *span);
  const cv::Rect region(cvRound(pixel->u) - reach, cvRound(pixel->v) - reach, 2 * reach, 2 * reach);
  for (const Sighting& seen : reader_.Search(frame.Grey(), fitted_, region)) {
    if (seen.marker == anchor.usual.marker) return Match(anchor, seen);
  }
  return std::nullopt;
}

// Reading finds only what is within a few millimetres. If the camera may have gone further, the
// rest are searched for.
std::vector<AnchorMatch> AnchorTracker::ReadAll(const Frame& frame) const {
  std::vector<AnchorMatch> matches;
  std::vector<const KnownAnchor*> unread;
  Millimetres furthest;
  for (const KnownAnchor& anchor : anchors_) {
    if (const auto match = Read(anchor, frame)) {
      matches.push_back(*match);
      furthest =
          std::max(furthest, Length(ResidualOf(fitted_.camera, *match).value_or(TableVector{})));
    } else {
      unread.push_back(&anchor);
    }
  }
  const bool has_jumped = matches.size() < 2 || (matches.size() < 6 && furthest > 3_mm);
  if (!has_jumped || frame.Time() > all_read_at_ + 2_s) return matches;
  for (const KnownAnchor* anchor : unread) {
    if (const auto match = Search(*anchor, frame)) matches.push_back(*match);
  }
  return matches;
}

bool AnchorTracker::IsInPlace(const AnchorMatch& match) const {
  const std::optional<TableVector> residual = ResidualOf(fitted_.camera, match);
  return residual && Length(*residual) < std::max(kLeastCameraMotion, 2.5 * match.sigma);
}

// A camera that has been still needs only two anchors to show that it is, a different two each
// time.
bool AnchorTracker::SpotCheck(const Frame& frame) {
  if (frame.Time() < still_since_ + 0.5_s || frame.Time() > all_read_at_ + 1_s ||
      in_place_.size() < 2) {
    return false;
  }
  const std::size_t first = spot_checks_++;
  return std::ranges::all_of(std::array{first, first + 1}, [&](std::size_t turn) {
    const auto is_next = [&](const KnownAnchor& anchor) {
      return anchor.usual.marker == in_place_[turn % in_place_.size()];
    };
    const std::optional<AnchorMatch> match = Read(*std::ranges::find_if(anchors_, is_next), frame);
    return match && IsInPlace(*match);
  });
}

void AnchorTracker::Adopt(Alignment alignment, Seconds now) {
  const bool has_moved =
      ApparentMotion(fitted_.camera, alignment.camera, *table_) > kLeastCameraMotion;
  if (!has_moved && alignment.inliers.size() <= alignment_.inliers.size()) return;
  if (has_moved) still_since_ = now;
  alignment_ = std::move(alignment);
  fitted_.camera = alignment_.camera;
  from_survey_ = ApparentMotion(surveyed_, fitted_.camera, *table_);
}

bool AnchorTracker::Align(const Frame& frame) {
  if (frame.Size() != cv::Size(surveyed_.lens.width, surveyed_.lens.height)) return false;
  if (SpotCheck(frame)) return true;
  const Seconds now = frame.Time();
  const std::vector<AnchorMatch> matches = ReadAll(frame);
  anchors_read_ = matches.size();
  const auto is_in_place = [&](const AnchorMatch& match) { return IsInPlace(match); };
  const auto in_place = static_cast<std::size_t>(std::ranges::count_if(matches, is_in_place));
  const auto is_astray = [&](const AnchorMatch& match) {
    return Length(ResidualOf(fitted_.camera, match).value_or(TableVector{})) > kAnchorAstray;
  };
  // No motion of the camera leaves three anchors in place, so any that are far out have been
  // shifted.
  const auto astray = static_cast<std::size_t>(std::ranges::count_if(matches, is_astray));
  const bool is_still = in_place + astray == matches.size() && in_place >= 2 + astray;
  if (!is_still || in_place > alignment_.inliers.size()) {
    if (std::optional<Alignment> alignment = AlignOnAnchors(reference_, matches)) {
      Adopt(std::move(*alignment), now);
    } else if (in_place < 2 || 2 * in_place < matches.size()) {
      return false;
    }
  }
  all_read_at_ = now;
  in_place_.clear();
  for (const AnchorMatch& match : matches) {
    if (IsInPlace(match)) in_place_.push_back(match.marker);
  }
  if (now > still_since_ + 1_s && alignment_.inliers.size() + 1 >= anchors_.size())
    reference_ = fitted_.camera;
  if (in_place_.size() >= 3) RelearnStrays(frame, matches);
  return true;
}

bool AnchorTracker::Reacquire(const Frame& frame) {
  const auto refitted = RefitCamera(reader_, frame.Grey(), fitted_);
  if (!refitted) return false;
  AnchorTracker moved = *this;
  moved.reference_ = moved.fitted_.camera = refitted->camera;
  moved.alignment_ = {.camera = refitted->camera};
  moved.still_since_ = frame.Time();
  if (!moved.Align(frame)) return false;
  *this = std::move(moved);
  return true;
}

// The others fix the camera, so these have been shifted. They serve from where they now lie.
void AnchorTracker::RelearnStrays(const Frame& frame, std::span<const AnchorMatch> matches) {
  for (KnownAnchor& anchor : anchors_) {
    const auto match = std::ranges::find(matches, anchor.usual.marker, &AnchorMatch::marker);
    if (match == matches.end()) continue;
    const TableVector shift = ResidualOf(fitted_.camera, *match).value_or(TableVector{});
    Sighting expected = anchor.astray.value_or(anchor.usual);
    expected.pose.at = match->place + shift;
    const std::optional<Sighting> seen = Length(shift) > kAnchorAstray
                                             ? reader_.Reread(frame.Grey(), fitted_, expected)
                                             : std::nullopt;
    if (!seen || seen->visible < kLeastVisible) {
      anchor.astray.reset();
    } else if (!anchor.astray || Distance(anchor.astray->pose.at, seen->pose.at) > kAnchorAstray) {
      anchor.astray = seen;
      anchor.astray_since = frame.Time();
    } else if (frame.Time() >= anchor.astray_since + 1_s) {
      if (Length(shift) > kAnchorShiftWorthTelling) shifted_.push_back(seen->marker);
      anchor = {.usual = *seen};
      std::ranges::find(fitted_.anchors, seen->marker, &Anchor::marker)->pose = seen->pose;
    }
  }
}

void AnchorTracker::Offer(std::span<const Sighting> sightings) {
  for (KnownAnchor& anchor : anchors_) {
    const auto seen = std::ranges::find(sightings, anchor.usual.marker, &Sighting::marker);
    if (seen == sightings.end() || anchor.astray) continue;
    if (Distance(seen->pose.at, anchor.usual.pose.at) > kAnchorShiftWorthTelling) {
      anchor.astray = *seen;
      anchor.astray_since = all_read_at_;
    }
  }
}

Millimetres AnchorTracker::SigmaAt(TablePoint point) const {
  const Millimetres lens_error = std::min(kMostLensError, kLensErrorPerMotion * from_survey_);
  return Length({alignment_.SigmaAt(point), lens_error});
}

std::vector<MarkerId> AnchorTracker::TakeShiftedAnchors() { return std::exchange(shifted_, {}); }

}  // namespace umpire::vision
