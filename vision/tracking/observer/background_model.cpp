#include "vision/tracking/observer/background_model.h"

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace umpire::vision {
namespace {

constexpr Seconds kSettles = 0.25_s;
// No arm is as still as this for so long. It is a book or a box, and part of the table from now on.
constexpr Seconds kBecomesScenery = 90_s;
constexpr float kLeastChange = 9;
constexpr int kStrayCells = 3;  // A video's coding alone changes this many now and then.
// The background is old, and the light drifts, so it takes this much more to stand out from it.
constexpr float kStandsOut = 1.3F;

// The median of a measure over a thin sample of the table's cells.
template <typename Measure>
std::optional<float> MedianOverTable(const TableGrid& grid, const Measure& measure) {
  std::vector<float> values;
  for (int y = 2; y < grid.All().height; y += 5) {
    for (int x = 2; x < grid.All().width; x += 5) {
      if (grid.OnTable()(y, x)) values.push_back(measure(cv::Point(x, y)));
    }
  }
  return values.empty() ? std::nullopt : std::optional(MedianOf(std::move(values)));
}

// Takes cells of one grid to the cells of another that show the same ground.
std::optional<cv::Mat> GroundWarp(const TableGrid& from, const TableGrid& to, const Table& table) {
  if (!from.HasCamera()) return std::nullopt;
  std::vector<cv::Point2f> before;
  std::vector<cv::Point2f> after;
  for (const auto& [across, up] :
       {std::pair{0.15, 0.15}, {0.85, 0.15}, {0.85, 0.85}, {0.15, 0.85}}) {
    const TablePoint point{table.width * across, table.depth * up};
    const auto was = from.Find(point);
    const auto is = to.Find(point);
    if (!was || !is) return std::nullopt;
    before.push_back(*was);
    after.push_back(*is);
  }
  return cv::getPerspectiveTransform(before, after);
}

bool IsLimb(const Blob& blob, const TableGrid& grid) {
  const bool has_outline =
      blob.new_edges * grid.CellSpan() > 80_mm && 2 * blob.new_edges > blob.lost_edges;
  return blob.comes_from_afar && blob.is_thick && blob.cells > grid.CellsIn(70_mm, 70_mm) &&
         (blob.moving > kStrayCells || has_outline);
}

}  // namespace

BackgroundModel::BackgroundModel(const Frame& first)
    : grid_(first.Size()),
      time_(first.Time()),
      now_(first.Thumbnail(grid_.Side())),
      background_(now_),
      at_last_move_(now_.clone()),
      searched_(now_.clone()),
      moved_at_(now_.size(), time_.value),
      limits_(now_.size(), kLeastChange),
      hands_(now_.size(), 0),
      last_motion_(time_) {}

void BackgroundModel::Aim(const calibration::Camera& camera, const Table& table) {
  TableGrid grid(camera, table);
  background_ = now_.clone();
  const auto warp = trusted_background_.empty() ? std::nullopt : GroundWarp(grid_, grid, table);
  if (warp) {
    // The old view is blurred by the warp, so it is kept only for what an arm may be hiding.
    cv::Mat3f carried = now_.clone();
    cv::warpPerspective(trusted_background_, carried, *warp, carried.size(), cv::INTER_LINEAR,
                        cv::BORDER_TRANSPARENT);
    cv::Mat1b hidden = ThickParts(ChangedCells(now_, carried, limits_, kStandsOut), grid);
    cv::dilate(hidden, hidden, cv::Mat(), {-1, -1}, static_cast<int>(50_mm / grid.CellSpan()));
    carried.copyTo(background_, hidden);
  }
  MarkTrusted();
  grid_ = std::move(grid);
  ForgetChanges();
  FindHands();
}

cv::Mat3f BackgroundModel::InUsualLight(const Frame& frame) const {
  cv::Mat3f raw = frame.Thumbnail(grid_.Side());
  const auto ratio = [&](cv::Point cell) { return LightRatio(raw(cell), background_(cell)); };
  raw /= std::clamp(MedianOverTable(grid_, ratio).value_or(1), 0.1F, 10.0F);
  return raw;
}

void BackgroundModel::SetLimits(const cv::Mat3f& previous) {
  const auto gap = [&](cv::Point cell) { return ColourGap(now_(cell), previous(cell)); };
  const float noise = MedianOverTable(grid_, gap).value_or(0);
  // Sharp edges shimmer with the video's coding and with the least shake of the camera.
  LocalContrast(now_).convertTo(limits_, CV_32F, 0.08, std::clamp(5 * noise, kLeastChange, 25.0F));
}

void BackgroundModel::NoteMotion() {
  const cv::Mat1b moved = ChangedCells(now_, at_last_move_, limits_);
  now_.copyTo(at_last_move_, moved);
  moved_at_.setTo(time_.value, moved);
  const int moving = cv::countNonZero(moved & grid_.Watched());
  if (moving > kStrayCells) last_motion_ = time_;
  moving_share_ = 1.0 * moving / std::max(1, cv::countNonZero(grid_.Watched()));
}

cv::Mat1b BackgroundModel::StillFor(Seconds time) const {
  return cv::Mat1b(moved_at_ <= (time_ - time).value);
}

void BackgroundModel::FindHands() {
  const cv::Mat1b changed = ChangedCells(now_, background_, limits_, kStandsOut);
  const cv::Mat1b moving(~StillFor(kSettles));
  cv::Mat1b accepted = StillFor(2 * kSettles);
  hands_ = 0;
  const Blobs blobs = FindBlobs(changed, now_, background_, moving, grid_);
  for (int label = 1; label < std::ssize(blobs.list); ++label) {
    const Blob& blob = blobs.list[label];
    const bool is_limb = IsLimb(blob, grid_);
    if (!is_limb && blob.moving == 0) continue;
    for (int y = blob.box.y; y < blob.box.br().y; ++y) {
      for (int x = blob.box.x; x < blob.box.br().x; ++x) {
        if (blobs.labels(y, x) != label || moved_at_(y, x) < (time_ - kBecomesScenery).value)
          continue;
        accepted(y, x) = 0;
        const bool solid = changed(y, x) && !IsRelit(now_(y, x), background_(y, x));
        if (solid && (is_limb || moving(y, x))) hands_(y, x) = grid_.OnTable()(y, x);
      }
    }
  }
  background_ = background_.clone();
  now_.copyTo(background_, accepted);
}

void BackgroundModel::See(const Frame& frame) {
  const cv::Mat3f previous = now_;
  time_ = frame.Time();
  now_ = InUsualLight(frame);
  SetLimits(previous);
  NoteMotion();
  FindHands();
}

bool BackgroundModel::WouldSeeChange(const Frame& frame) const {
  if (frame.Size() != grid_.Picture()) return true;
  return cv::countNonZero(ChangedCells(InUsualLight(frame), now_, limits_) & grid_.Watched()) >
         kStrayCells;
}

std::optional<CellColour> BackgroundModel::ColourAt(TablePoint ground) const {
  const std::optional<cv::Point2f> at = grid_.Find(ground);
  if (!at || !cv::Rect2f(0, 0, static_cast<float>(now_.cols - 1), static_cast<float>(now_.rows - 1))
                  .contains(*at)) {
    return std::nullopt;
  }
  const int x = static_cast<int>(at->x);
  const int y = static_cast<int>(at->y);
  const float right = at->x - static_cast<float>(x);
  const float down = at->y - static_cast<float>(y);
  const auto along = [&](int row) { return now_(row, x) * (1 - right) + now_(row, x + 1) * right; };
  return along(y) * (1 - down) + along(y + 1) * down;
}

Seconds BackgroundModel::MovedAt(cv::Rect cells) const {
  double latest = -1e9;
  for (int y = cells.y; y < cells.br().y; ++y) {
    for (int x = cells.x; x < cells.br().x; ++x) latest = std::max(latest, moved_at_(y, x));
  }
  return {latest};
}

std::vector<cv::Rect> BackgroundModel::TakeSettledChanges() {
  cv::Mat1b settled;
  cv::erode(StillFor(kSettles), settled, cv::Mat());
  settled &= ChangedCells(now_, searched_, limits_) & grid_.Watched();
  if (cv::countNonZero(settled) == 0) return {};
  now_.copyTo(searched_, settled);
  // A marker is black beside white, so there is none where the picture is smooth.
  constexpr float kMarkerContrast = 35;
  settled &= LocalContrast(now_) > kMarkerContrast;
  cv::dilate(settled, settled, cv::Mat(), {-1, -1}, 2);
  std::vector<cv::Rect> places;
  const Blobs blobs = FindBlobs(settled, now_, now_, {}, grid_);
  for (std::size_t i = 1; i < blobs.list.size(); ++i) places.push_back(blobs.list[i].box);
  return places;
}

Blobs BackgroundModel::ChangesSince(const cv::Mat3f& earlier, const cv::Mat1b& open) const {
  if (earlier.size() != now_.size()) return {};
  cv::Mat1b changed = ChangedCells(background_, earlier, limits_, kStandsOut);
  changed &= open;
  return FindBlobs(changed, background_, earlier, {}, grid_);
}

void BackgroundModel::Accept(cv::Rect cells, const cv::Mat1b& mask) {
  if (cells.empty()) return;
  background_ = background_.clone();
  now_(cells).copyTo(background_(cells), mask);
}

}  // namespace umpire::vision
