#include "vision/tracking/searcher.h"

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
bool Searcher::Search(const Glance& glance, cv::Rect cells) {
  if (cells.empty()) return false;
  const std::vector<Sighting> sightings =
      glance.reader.Search(glance.frame.Grey(), glance.fitted, glance.Grid().PixelsOf(cells));
  if (sightings.empty()) return false;
  keeper_.Offer(sightings);
  for (Piece& piece : pieces_) piece.Offer(glance, sightings);
  return true;
}

bool Searcher::IsAnyMissing() const {
  return std::ranges::any_of(
      pieces_, [](const Piece& piece) { return !piece.Place() && !piece.IsArriving(); });
}

void Searcher::SearchChanges(const Glance& glance) {
  const Seconds now = glance.Now();
  is_pursuing_ = false;
  for (const Piece& piece : pieces_) {
    const std::optional<cv::Rect> cells = piece.Pursuit(glance);
    if (!cells) continue;
    Search(glance, *cells);
    is_pursuing_ = is_pursuing_ || piece.IsArriving();
  }
  for (; !second_searches_.empty() && second_searches_.front().due <= now;
       second_searches_.pop_front()) {
    Search(glance, second_searches_.front().cells);
  }
  if (now < changes_searched_at_ + kBetweenChangeSearches) return;
  changes_searched_at_ = now;
  for (const cv::Rect cells : glance.scene.TakeSettledChanges()) {
    if (!Search(glance, cells) && cv::countNonZero(glance.scene.Hands()(cells)) == 0 &&
        IsAnyMissing()) {
      second_searches_.push_back({cells, now + kSearchAgainAfter});
    }
  }
}

void Searcher::SearchAllIfDue(const Glance& glance) {
  const Seconds now = glance.Now();
  const Seconds last_motion = glance.scene.LastMotion();
  const auto is_overdue_base = [&](const Piece& piece) {
    return piece.Kind().ref && piece.IsOverdue(now);
  };
  const bool is_due =
      !all_searched_at_ || std::ranges::any_of(pieces_, is_overdue_base) ||
      (now >= *all_searched_at_ + kBetweenFullSearches && last_motion > *all_searched_at_ - 1_s &&
       now >= last_motion + kAllHasSettled && IsAnyMissing());
  if (!is_due) return;
  Search(glance, glance.Grid().All());
  all_searched_at_ = now;
}

void Searcher::StartAgain() {
  second_searches_.clear();
  all_searched_at_.reset();
}

bool Searcher::IsUpToDate(const Scene& scene) const {
  return changes_searched_at_ > scene.LastMotion() + kAllHasSettled;
}

}  // namespace umpire::vision
