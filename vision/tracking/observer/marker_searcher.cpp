#include "vision/tracking/observer/marker_searcher.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace umpire::vision {
namespace {

constexpr Seconds kBetweenChangeSearches{0.19};
constexpr Seconds kSearchAgainAfter{
    0.7};  // A video's coding takes a moment to sharpen what is new.
constexpr Seconds kBetweenFullSearches{30};
constexpr Seconds kAllHasSettled{0.3};

}  // namespace

// Returns whether there was any marker.
bool MarkerSearcher::Search(const FrameContext& context, cv::Rect cells) {
  if (cells.empty()) return false;
  const std::vector<Sighting> sightings =
      context.reader.Search(context.frame.Grey(), context.fitted, context.Grid().PixelsOf(cells));
  if (sightings.empty()) return false;
  pose_monitor_.Offer(sightings);
  for (PieceTrack& piece : pieces_) piece.Offer(context, sightings);
  return true;
}

bool MarkerSearcher::IsAnyMissing() const {
  return std::ranges::any_of(
      pieces_, [](const PieceTrack& piece) { return !piece.Place() && !piece.IsArriving(); });
}

void MarkerSearcher::SearchChanges(const FrameContext& context) {
  const Seconds now = context.Now();
  is_pursuing_ = false;
  for (const PieceTrack& piece : pieces_) {
    const std::optional<cv::Rect> cells = piece.Pursuit(context);
    if (!cells) continue;
    Search(context, *cells);
    is_pursuing_ = is_pursuing_ || piece.IsArriving();
  }
  for (; !second_searches_.empty() && second_searches_.front().due <= now;
       second_searches_.pop_front()) {
    Search(context, second_searches_.front().cells);
  }
  if (now < changes_searched_at_ + kBetweenChangeSearches) return;
  changes_searched_at_ = now;
  for (const cv::Rect cells : context.scene.TakeSettledChanges()) {
    if (!Search(context, cells) && cv::countNonZero(context.scene.Hands()(cells)) == 0 &&
        IsAnyMissing()) {
      second_searches_.push_back({cells, now + kSearchAgainAfter});
    }
  }
}

void MarkerSearcher::SearchAllIfDue(const FrameContext& context) {
  const Seconds now = context.Now();
  const Seconds last_motion = context.scene.LastMotion();
  const auto is_overdue_base = [&](const PieceTrack& piece) {
    return piece.Kind().ref && piece.IsOverdue(now);
  };
  const bool is_due =
      !all_searched_at_ || std::ranges::any_of(pieces_, is_overdue_base) ||
      (now >= *all_searched_at_ + kBetweenFullSearches && last_motion > *all_searched_at_ - 1_s &&
       now >= last_motion + kAllHasSettled && IsAnyMissing());
  if (!is_due) return;
  Search(context, context.Grid().All());
  all_searched_at_ = now;
}

void MarkerSearcher::StartAgain() {
  second_searches_.clear();
  all_searched_at_.reset();
}

bool MarkerSearcher::IsUpToDate(const BackgroundModel& scene) const {
  return changes_searched_at_ > scene.LastMotion() + kAllHasSettled;
}

}  // namespace umpire::vision
