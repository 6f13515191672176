// A search for markers costs far more than reading one where it lies, so it goes only round pieces
// that are on the move, where the picture has changed and settled, and now and then everywhere.
#include "vision/tracking/observer/camera_observer.h"

#include <algorithm>
#include <cassert>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "vision/tracking/observer/blobs.h"

namespace umpire::vision {
namespace {

constexpr Seconds kBetweenChangeSearches{0.19};
// A video's coding takes a moment to sharpen what is new, and noise spoils some readings.
constexpr Seconds kSearchAgainAfter{0.6};
constexpr int kRepeatSearches = 2;
constexpr Seconds kAllHasSettled{0.3};
constexpr Seconds kHandJustLeft{2};
constexpr Millimetres kPursuitReach{90};

// Boxes that hold the cells of `mask` in `box`, and little else. One box round a tape that lies
// aslant would take in much of the table.
std::vector<cv::Rect> BoxesRound(const cv::Mat1b& mask, cv::Rect box) {
  constexpr int kSmallBox = 16;
  std::vector<cv::Rect> boxes;
  for (std::vector<cv::Rect> open{box}; !open.empty();) {
    box = cv::boundingRect(mask(open.back())) + open.back().tl();
    open.pop_back();
    if (box.empty()) continue;
    if (std::max(box.width, box.height) <= kSmallBox ||
        2 * cv::countNonZero(mask(box)) > box.area()) {
      boxes.push_back(box);
    } else if (box.width > box.height) {
      open.emplace_back(box.x, box.y, box.width / 2, box.height);
      open.emplace_back(cv::Point(box.x + box.width / 2, box.y), box.br());
    } else {
      open.emplace_back(box.x, box.y, box.width, box.height / 2);
      open.emplace_back(cv::Point(box.x, box.y + box.height / 2), box.br());
    }
  }
  return boxes;
}

}  // namespace

CameraObserver::CameraObserver(const TableModel& model, std::span<const PieceSpec> specs,
                               const std::optional<calibration::Lens>& lens,
                               const ObserverOptions& options)
    : model_(model),
      options_(options),
      reader_(model),
      grid_(model.table),
      pose_(model, reader_, lens, options),
      pieces_(specs.begin(), specs.end()) {}

void CameraObserver::UpdateBackground(const Frame& frame) {
  RectifiedFrame rectified = Rectify(frame, pose_.Aligned().Fitted().camera, grid_);
  rectified.camera_moved = pose_.Aligned().StillSince() == frame.Time();
  if (background_) {
    background_->Update(std::move(rectified));
  } else {
    background_.emplace(grid_, rectified, options_.background);
    surveyed_at_ = frame.Time();
  }
  past_.Offer(frame.Time(), background_->Light());
}

void CameraObserver::ListPieces(FrameContext& context) const {
  context.pieces.clear();
  for (const PieceObserver& piece : pieces_) piece.AddRegions(context.Camera(), context.pieces);
}

bool CameraObserver::IsAnyUnread() const {
  return !std::ranges::all_of(pieces_, &PieceObserver::IsRead);
}

// Returns whether it found a piece that was unread.
bool CameraObserver::Search(const FrameContext& context, cv::Rect cells) {
  if (cells.empty()) return false;
  const std::vector<Sighting> sightings = reader_.Search(
      context.frame.Grey(), context.anchors.Fitted(), PixelsOf(cells, context.Camera(), grid_));
  if (sightings.empty()) return false;
  pose_.Offer(sightings);
  bool has_found = false;
  for (PieceObserver& piece : pieces_) has_found = piece.Offer(context, sightings) || has_found;
  return has_found;
}

void CameraObserver::SearchChanges(const FrameContext& context) {
  const Seconds now = context.Now();
  while (!repeat_searches_.empty() && repeat_searches_.front().due <= now) {
    const RepeatSearch search = repeat_searches_.front();
    repeat_searches_.pop_front();
    if (IsAnyUnread() && !Search(context, search.cells) && search.tries_left > 1)
      repeat_searches_.push_back({search.cells, now + kSearchAgainAfter, search.tries_left - 1});
  }
  if (changes_searched_at_ && now < *changes_searched_at_ + kBetweenChangeSearches) return;
  changes_searched_at_ = now;
  cv::Mat1b changes = background_->TakeSettledChanges();
  if (cv::countNonZero(changes) == 0) return;
  context.EraseReadPieces(changes, grid_.All());
  cv::dilate(changes, changes, cv::Mat(), {-1, -1}, 2);
  for (const Blob& blob : FindBlobs(changes, 1)) {
    const bool was_handled = blob.CountIn(background_->Hands()) == 0 &&
                             background_->TouchedAt(blob.box, blob.mask) > now - kHandJustLeft;
    for (const cv::Rect cells : BoxesRound(changes, blob.box)) {
      if (!Search(context, cells) && was_handled)
        repeat_searches_.push_back({cells, now + kSearchAgainAfter, kRepeatSearches});
    }
  }
}

// Often at first, since one frame's noise may hide a marker that the next shows.
bool CameraObserver::IsFullSearchDue(Seconds now, std::span<const Expectation> expected) const {
  if (!all_searched_at_ || std::ranges::any_of(expected, &Expectation::seems_gone)) return true;
  const Seconds pause =
      std::clamp(8 * (*all_searched_at_ - surveyed_at_), kAllHasSettled, options_.search_all_every);
  return now >= *all_searched_at_ + pause && IsAnyUnread();
}

std::optional<Observation> CameraObserver::Observe(const Frame& frame,
                                                   std::span<const Expectation> expected,
                                                   const calibration::Relief& relief) {
  assert(expected.size() == pieces_.size());
  const Seconds now = frame.Time();
  const bool is_quiet = background_ && now >= background_->LastMotion() + 1_s;
  if (!pose_.Align(frame, is_quiet)) return std::nullopt;
  Observation observation{.time = now, .resurvey = pose_.TakeResurvey()};
  if (observation.resurvey) {
    for (PieceObserver& piece : pieces_) piece.ForgetReadings();
    all_searched_at_.reset();
  }
  UpdateBackground(frame);

  FrameContext context{model_, options_,        reader_, grid_,
                       frame,  pose_.Aligned(), relief,  *background_};
  for (std::size_t i = 0; i < pieces_.size(); ++i) pieces_[i].Read(context, expected[i]);
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const std::optional<Place>& last = expected[i].arrival ? expected[i].arrival : expected[i].rest;
    if (expected[i].is_moving && last && !pieces_[i].IsRead())
      Search(context, grid_.CellsAround(last->pose.at, kPursuitReach));
  }
  ListPieces(context);
  SearchChanges(context);
  if (IsFullSearchDue(now, expected)) {
    Search(context, grid_.All());
    all_searched_at_ = now;
  }
  ListPieces(context);
  observation.pieces.reserve(pieces_.size());
  for (PieceObserver& piece : pieces_) observation.pieces.push_back(piece.Observe(context, past_));
  return observation;
}

bool CameraObserver::SeesChange(const Frame& frame) const {
  if (!background_) return true;
  AnchorTracker anchors = pose_.Aligned();
  if (!anchors.Align(frame)) return true;
  RectifiedFrame rectified = Rectify(frame, anchors.Fitted().camera, grid_);
  rectified.camera_moved = anchors.StillSince() == frame.Time();
  return background_->WouldSeeChange(std::move(rectified));
}

bool CameraObserver::IsUpToDate() const {
  return !pose_.IsLost() && changes_searched_at_ > background_->LastMotion() + kAllHasSettled;
}

}  // namespace umpire::vision
